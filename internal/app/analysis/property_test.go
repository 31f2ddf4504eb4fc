package analysis

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestViewsOfRandomGamesAreTrue(t *testing.T) {
	random := testkit.NewRandom(t, 3)
	for i := range 90 {
		lang := i18n.Languages()[i%len(i18n.Languages())]
		game := random.Game(random.Rules(mancala.MaxPits), 1+random.IntN(80))
		before := NamedView(lang, Names{}, game)
		for moves := 0; !game.Over(); moves++ {
			if moves < 25 {
				testkit.Play(t, game, random.Move(game))
			} else if err := game.Agree(); err != nil {
				t.Fatal(err)
			}
			after := NamedView(lang, Names{}, game)
			checkTexts(t, after)
			if !reflect.DeepEqual(after.Last.Before, before.Board) || !reflect.DeepEqual(replay(t, after.Last), counts(after.Board)) {
				t.Fatalf("%s: %+v does not lead from %s to %s", after.Rules, after.Last, before.Position, after.Position)
			}
			if after.Last.Move != "" {
				checkPreview(t, before, after)
			}
			before = after
		}
	}
}

// counts returns the seeds at every spot. A reserve is at its side's store.
func counts(board Board) map[string]int {
	seeds := map[string]int{}
	for _, side := range sides {
		row := board.row(side)
		seeds[side.String()] = row.Store + row.Reserve
		for pit, count := range row.Pits {
			if len(row.Pits) == mancala.FourRowPits {
				seeds[mancala.NewFourRowMove(side, pit, mancala.Left, false).String()[:2]] = count
			} else {
				seeds[mancala.NewMove(side, pit).String()] = count
			}
		}
	}
	return seeds
}

// replay applies events as docs/reference/http-api.md tells a client to.
func replay(t *testing.T, step *Step) map[string]int {
	t.Helper()
	seeds := counts(step.Before)
	for _, event := range step.Events {
		switch {
		case event.Board != nil:
			seeds = counts(*event.Board)
		case event.Kind == mancala.FromReserve:
			seeds[step.Side]--
			seeds[event.At]++
		case event.Seeds > 0 && event.Seeds != seeds[event.At] && event.Kind != mancala.Tax:
			t.Fatalf("%+v finds %d seeds", event, seeds[event.At])
		default:
			seeds[event.At] -= event.Seeds
		}
		for _, drop := range event.Drops {
			seeds[drop]++
		}
		if event.To != "" {
			seeds[event.To] += event.Seeds
		}
	}
	return seeds
}

// checkPreview holds what was foretold of a move against what it did.
func checkPreview(t *testing.T, before, after View) {
	t.Helper()
	step := after.Last
	got := before.Previews[step.Move]
	want := Preview{
		Captures: []string{},
		Extra:    after.Turn == step.Side && after.Ending == "",
		Text:     got.Text,
	}
	// After a lap, a handful comes to its own pit or to one that it has sown.
	first := append([]string{step.Move}, step.Events[0].Drops...)
	for _, event := range step.Events[1:] {
		if event.Kind != mancala.Four && event.Kind != SowOn {
			break
		}
		first = append(first, event.Drops...)
	}
	if first[1] == step.Move && len(first) > 2 { // the first seed was kept
		first = first[1:]
	}
	lap := len(slices.Compact(slices.Sorted(slices.Values(first)))) < len(first)
	if lap != slices.ContainsFunc(step.Cues, func(cue Cue) bool { return cue.Kind == "lap" }) {
		t.Fatalf("%s %s %s: the cues are %+v", before.Rules, before.Position, step.Move, step.Cues)
	}
	for _, event := range step.Events {
		if len(event.Drops) > 0 {
			want.Lands = event.Drops[len(event.Drops)-1]
		}
		if event.Kind == mancala.Capture || event.Kind == mancala.Claim {
			want.Claims = event.Kind == mancala.Claim
			want.Captures, want.Takes = append(want.Captures, event.At), want.Takes+event.Seeds
		}
		explained := slices.ContainsFunc(step.Cues, func(cue Cue) bool { return cue.Kind == event.Kind })
		if !explained && event.Kind != mancala.Lift && event.Kind != SowOn {
			t.Fatalf("%s %s %s: no cue explains %+v", before.Rules, before.Position, step.Move, event)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s %s %s\nforetold %+v\nhappened %+v", before.Rules, before.Position, step.Move, got, want)
	}
}

var unworded = regexp.MustCompile(`\{\w+\}|\b(cue|preview|illegal|forced|side)\.\w|"text":""|null`)

func checkTexts(t *testing.T, view View) {
	t.Helper()
	text, err := json.Marshal(view)
	if err != nil || unworded.Match(text) {
		t.Fatalf("%q in %s (%v)", unworded.Find(text), text, err)
	}
	for pit, preview := range view.Previews {
		if (preview.Illegal == "") != (slices.Contains(mancala.SplitMoves(view.Legal), pit) || len(preview.Moves) > 0) {
			t.Fatalf("%s %s: %s is previewed as %+v", view.Rules, view.Position, pit, preview)
		}
	}
}
