// Tiebreakcheck compares Sower's standings with those of FIDE's checker, on random events. It exits
// with status 1 if any differ. docs/reference/events.md has the figures.
//
//	tiebreakcheck [flags] GENERATOR CHECKER
//
// GENERATOR is the command of bbpPairings, and CHECKER that of TieBreakServer's tiebreakchecker.py.
// Each is split at its spaces.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
)

// specifiers are the checker's names for the tie-breaks.
var specifiers = map[pairing.TieBreak]string{
	pairing.BuchholzCut1: "BH/C1", pairing.Buchholz: "BH", pairing.SonnebornBerger: "SB", pairing.DirectEncounter: "DE", pairing.Wins: "WIN",
}

type comparison struct {
	generator, checker []string
	dir                string
	random             *rand.Rand

	events, rows, differing, byEncounter, unpairable int
}

func main() {
	swiss := flag.Int("events", 1000, "how many Swiss events to compare")
	roundRobins := flag.Int("round-robins", 100, "how many round robins to compare")
	seed := flag.Uint64("seed", 1, "the seed of the events")
	flag.Parse()
	log.SetFlags(0)
	c := &comparison{generator: strings.Fields(flag.Arg(0)), checker: strings.Fields(flag.Arg(1)), random: rand.New(rand.NewPCG(*seed, 0))}
	if flag.NArg() != 2 || len(c.generator) == 0 || len(c.checker) == 0 {
		log.Print("usage: tiebreakcheck [flags] GENERATOR CHECKER")
		os.Exit(2)
	}
	if err := c.run(context.Background(), *swiss, *roundRobins); err != nil {
		log.Print(err)
		os.Exit(2)
	}
	fmt.Printf("%d events with %d players, %d of them placed by direct encounter: %d events differ\n", c.events, c.rows, c.byEncounter, c.differing)
	fmt.Printf("%d more were drawn that the generator could not pair\n", c.unpairable)
	if c.differing > 0 {
		os.Exit(1)
	}
}

func (c *comparison) run(ctx context.Context, swiss, roundRobins int) (err error) {
	if c.dir, err = os.MkdirTemp("", "tiebreakcheck"); err != nil {
		return err
	}
	defer os.RemoveAll(c.dir)
	for c.events < swiss+roundRobins {
		generate := c.swiss
		if c.events >= swiss {
			generate = c.roundRobin
		}
		text, err := generate(ctx)
		if err == nil {
			err = c.compare(ctx, text)
		}
		if err != nil {
			return fmt.Errorf("event %d: %w", c.events+1, err)
		}
		c.events++
	}
	return nil
}

// compare ranks a file with both programs. Every other event has its tie-breaks in a random order,
// and every third is ranked after an earlier round than its last.
func (c *comparison) compare(ctx context.Context, text []byte) error {
	t, err := trf.Read(bytes.NewReader(text))
	if err != nil {
		return err
	}
	order, rounds := pairing.DefaultTieBreaks(pairing.Swiss), t.PairedRounds()
	if c.events%2 == 1 {
		c.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	if c.events%3 == 2 && rounds > 2 {
		rounds = 2 + c.random.IntN(rounds-2)
		for i := range t.Players {
			t.Players[i].Results = t.Players[i].Results[:rounds]
		}
	}
	theirs, err := c.check(ctx, text, t, order)
	if err != nil {
		return err
	}
	same := len(theirs) == len(t.Players)
	for _, row := range pairing.Standings(t, order) {
		ours := []float64{float64(row.Number), float64(row.Rank), row.Points}
		for _, tieBreak := range order {
			ours = append(ours, row.Value(tieBreak))
		}
		if same && !slices.Equal(ours, theirs[row.Number]) {
			same = false
			fmt.Printf("event %d, round %d: number, rank, points and %v are %v, but %v in the checker\n", c.events+1, rounds, order, ours, theirs[row.Number])
		}
		if c.rows++; row.DirectEncounter > 0 {
			c.byEncounter++
		}
	}
	if !same {
		c.differing++
	}
	return nil
}

// check returns the checker's rows by starting number.
func (c *comparison) check(ctx context.Context, text []byte, t *pairing.Tournament, order []pairing.TieBreak) (map[int][]float64, error) {
	path := filepath.Join(c.dir, "checked.trf")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return nil, err
	}
	system := "-s"
	if t.System == pairing.RoundRobin {
		system = "-p"
	}
	args := []string{"-i", path, "-f", "TRF", "-b", "utf-8", "-d", "T", "-n", strconv.Itoa(t.PairedRounds()), system, "-t", "PTS"}
	for _, tieBreak := range order {
		args = append(args, specifiers[tieBreak])
	}
	output, err := runCommand(ctx, c.checker, args...)
	if err != nil {
		return nil, err
	}
	rows := map[int][]float64{}
	_, body, _ := strings.Cut(output, "\n")
	for line := range strings.Lines(body) {
		var row []float64
		for field := range strings.FieldsSeq(line) {
			value, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return nil, fmt.Errorf("the checker printed %q", line)
			}
			row = append(row, value)
		}
		if len(row) > 0 {
			rows[int(row[0])] = row
		}
	}
	return rows, nil
}

func runCommand(ctx context.Context, command []string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], args)...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", strings.Join(command, " "), err, output)
	}
	return string(output), nil
}
