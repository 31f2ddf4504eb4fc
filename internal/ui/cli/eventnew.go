package cli

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func (p *program) eventPlayersCommand() *cobra.Command {
	var asJSON *bool
	command := p.eventSubcommand("players FILE", "Show how a list of players is read", func(ctx context.Context, file eventFile, _ []string) error {
		entrants, err := file.players(ctx)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return p.printJSON(map[string]any{"players": entrants})
		}
		return p.printEntrants(entrants)
	})
	asJSON = addJSONFlag(command)
	return command
}

func (p *program) printEntrants(entrants []pairing.Entrant) error {
	rows := [][]string{p.eventHeadings("number", "name", "rating", "club", "group", "sex")}
	for i, entrant := range entrants {
		rating := ""
		if entrant.Rating > 0 {
			rating = strconv.Itoa(entrant.Rating)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), entrant.Name, rating, entrant.Club, entrant.Group, entrant.Sex})
	}
	return p.printLines(alignColumns(rows, 1, 3, 4, 5)...)
}

func (p *program) eventHeadings(columns ...string) (headings []string) {
	for _, column := range columns {
		headings = append(headings, p.lang.Text("terminal.event."+column))
	}
	return headings
}

func (p *program) eventNewCommand() *cobra.Command {
	t := &pairing.Tournament{System: pairing.Swiss}
	var out, firstSide string
	var roundRobin bool
	command := p.eventSubcommand("new PLAYERS", "Start a tournament from a list of players", func(ctx context.Context, file eventFile, _ []string) error {
		if out == "" || t.Rounds == 0 && !roundRobin {
			return badInput(i18n.NewError("trf-usage", i18n.Values{"usage": "sower event new PLAYERS --out FILE --rounds N"}))
		}
		if roundRobin {
			t.System = pairing.RoundRobin
		}
		if firstSide == mancala.North.String() {
			t.FirstSide = mancala.North
		}
		entrants, err := file.players(ctx)
		if err != nil {
			return err
		}
		slices.SortStableFunc(entrants, func(a, b pairing.Entrant) int {
			if a.Rating != b.Rating {
				return b.Rating - a.Rating
			}
			return cmp.Compare(i18n.Fold(a.Name), i18n.Fold(b.Name))
		})
		for _, entrant := range entrants {
			t.Players = append(t.Players, pairing.Player{Entrant: entrant})
		}
		if t.Rounds == 0 {
			t.Rounds = pairing.CycleRounds(len(entrants))
		}
		if err := p.createEvent(out, t); err != nil || out == "-" {
			return err
		}
		return p.printEntrants(entrants)
	})
	command.Flags().StringVar(&out, "out", "", "write the tournament to `FILE`, which must not exist yet")
	command.Flags().StringVar(&t.Name, "name", "", "the tournament's `NAME`")
	command.Flags().BoolVar(&roundRobin, "round-robin", false, "let all play all, in place of a Swiss")
	numberFlag(command, &t.Rounds, "rounds", 1, pairing.MaxRounds, "play `N` rounds (default for a round robin: one cycle)")
	choiceFlag(command, &firstSide, "first-side", []string{mancala.South.String(), mancala.North.String()}, "the top seed's `SIDE` in the first round (default: south)")
	return command
}

// createEvent writes a new file, and warns of a number of rounds that does not suit the players.
func (p *program) createEvent(path string, t *pairing.Tournament) error {
	var text bytes.Buffer
	if err := trf.Write(&text, t); err != nil {
		return badInput(err)
	}
	if path == "-" {
		if _, err := text.WriteTo(p.stdout); err != nil {
			return err
		}
	} else if _, err := os.Lstat(path); err == nil {
		return badInput(unwritable(path, fs.ErrExist))
	} else if err := disk.Save(path, text.Bytes()); err != nil {
		return badInput(unwritable(path, err))
	}
	players := len(t.Players)
	if safe := pairing.SafeRounds(players); t.System == pairing.Swiss && t.Rounds > safe {
		p.warn(i18n.NewError("trf-many-rounds", i18n.Values{"max": safe}))
	}
	if cycle := pairing.CycleRounds(players); t.System == pairing.RoundRobin && cycle > 0 && t.Rounds%cycle != 0 {
		p.warn(i18n.NewError("trf-part-cycle", i18n.Values{"rounds": cycle}))
	}
	return nil
}
