package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
)

// errNoPairing is the peer's exit status 1.
var errNoPairing = errors.New("the other program found no valid pairing")

// peer is the other program.
type peer struct {
	command []string
	dir     string // for the files that it reads and writes
}

// run gives the peer an input file, and returns its output file and the time that it took.
func (p peer) run(input []byte, args func(in, out string) []string) ([]byte, time.Duration, error) {
	in, out := filepath.Join(p.dir, "in"), filepath.Join(p.dir, "out")
	if err := errors.Join(os.WriteFile(in, input, 0o600), os.RemoveAll(out)); err != nil {
		return nil, 0, err
	}
	cmd := exec.Command(p.command[0], slices.Concat(p.command[1:], []string{"--dutch"}, args(in, out))...)
	start := time.Now()
	message, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if cmd.ProcessState.ExitCode() == 1 {
		return nil, 0, errNoPairing
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w: %s", p.command[0], err, bytes.TrimSpace(message))
	}
	output, err := os.ReadFile(out)
	return output, elapsed, err
}

// generate has the peer play a random event.
func (p peer) generate(config string, seed uint64) (*pairing.Tournament, error) {
	output, _, err := p.run([]byte(config), func(in, out string) []string {
		return []string{"-g", in, "-o", out, "-s", strconv.FormatUint(seed, 10)}
	})
	if err != nil {
		return nil, err
	}
	return trf.Read(bytes.NewReader(output))
}

// pair has the peer pair the next round.
func (p peer) pair(t *pairing.Tournament) (pairing.Round, time.Duration, error) {
	var round pairing.Round
	var input bytes.Buffer
	if err := trf.Write(&input, t); err != nil {
		return round, 0, err
	}
	output, elapsed, err := p.run(input.Bytes(), func(in, out string) []string { return []string{in, "-p", out} })
	if err != nil {
		return round, 0, err
	}
	// The output is the number of boards, and then the two players of each. A bye is against 0.
	fields := strings.Fields(string(output))
	for i := 1; i+1 < len(fields); i += 2 {
		var pair pairing.Pair
		if _, err := fmt.Sscan(fields[i]+" "+fields[i+1], &pair.South, &pair.North); err != nil {
			return round, 0, fmt.Errorf("reading the other program's pairs: %w", err)
		}
		if pair.North == 0 {
			round.Bye = pair.South
		} else {
			round.Pairs = append(round.Pairs, pair)
		}
	}
	return round, elapsed, nil
}

// difference describes how our pairing differs from the peer's, or returns "".
func difference(ours, theirs pairing.Round) string {
	for i := range min(len(ours.Pairs), len(theirs.Pairs)) {
		if ours.Pairs[i] != theirs.Pairs[i] {
			return fmt.Sprintf("board %d is %v, and theirs is %v", i+1, ours.Pairs[i], theirs.Pairs[i])
		}
	}
	switch {
	case len(ours.Pairs) != len(theirs.Pairs):
		return fmt.Sprintf("%d boards, and they have %d", len(ours.Pairs), len(theirs.Pairs))
	case ours.Bye != theirs.Bye:
		return fmt.Sprintf("the bye is %d, and theirs is %d", ours.Bye, theirs.Bye)
	case len(ours.Relaxed) > 0:
		return fmt.Sprintf("the same pairs are said to break %v", ours.Relaxed)
	}
	return ""
}
