package analysis

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// winsWithin reports whether the side to move can force a win in so many moves of its own.
func winsWithin(game *mancala.Game, moves int) bool {
	return moves > 0 && slices.ContainsFunc(game.Legal(), func(move mancala.Move) bool { return moveWinsWithin(game, move, moves) })
}

func moveWinsWithin(game *mancala.Game, move mancala.Move, moves int) bool {
	_ = game.Play(move)
	defer game.Undo()
	if game.Over() {
		return string(game.Winner()) == move.Side().String()
	}
	return moves > 1 && !slices.ContainsFunc(game.Legal(), func(reply mancala.Move) bool {
		_ = game.Play(reply)
		defer game.Undo()
		return !winsWithin(game, moves-1)
	})
}

// finishedFourRowGame is a random game that somebody has won.
func finishedFourRowGame(t *testing.T, random testkit.Random, rules string) *mancala.Game {
	t.Helper()
	for {
		game := testkit.Game(t, rules, "start")
		if random.PlayOn(game, 60); game.Over() && len(game.Moves()) > 8 {
			return game
		}
	}
}

var marginField = regexp.MustCompile(`"(seeds|lower|upper)":`)

func TestAFourRowAnalysisFindsWinsAndGivesNoMargin(t *testing.T) {
	random, analyst := testkit.NewRandom(t, 3), newAnalyst(t)
	for round := range 12 {
		game := finishedFourRowGame(t, random, []string{"bao", "kujifunza"}[round%2])
		over, err := analyst.Analyse(t.Context(), game, ample, func(Evaluation) {})
		if err != nil || *over.Value.Chance != 0 || over.Value.Outcome != "loss" {
			t.Fatalf("the end of a game is worth %+v (%v)", over.Value, err)
		}
		for range 1 + round%3 {
			game.Undo()
		}
		a, err := analyst.Analyse(t.Context(), game, 20*time.Millisecond, func(Evaluation) {})
		must(t, err)
		text, err := json.Marshal(a)
		if must(t, err); marginField.Match(text) || len(a.Moves) != len(game.Legal()) {
			t.Fatalf("got %s", text)
		}
		for i, move := range game.Legal() {
			value := a.Moves[i].Value
			isWrong := func(moves int) bool {
				return moveWinsWithin(game, move, moves) != (value.WinIn > 0 && value.WinIn <= moves)
			}
			if slices.ContainsFunc([]int{1, 2, 3}, isWrong) || (value.Certainty == Exact) != (*value.Chance%100 == 0) {
				t.Errorf("%s: %s is worth %+v", game.Position(), move, value)
			}
		}
	}
}

func TestAFourRowHintNamesTheWin(t *testing.T) {
	game := finishedFourRowGame(t, testkit.NewRandom(t, 4), "bao")
	game.Undo()
	analyst := newAnalyst(t)
	hint, err := analyst.Hint(t.Context(), i18n.English, game, ample)
	if want := "Play " + hint.Move + ", and you win in 1 move. With best play you win in 1 move."; err != nil || hint.Text != want {
		t.Errorf("got %+v (%v)", hint, err)
	}
	for side, want := range map[mancala.Side]bool{game.Position().Turn(): false, game.Position().Turn().Other(): true} {
		if accepts, err := analyst.AcceptsStop(t.Context(), game, side, ample); err != nil || accepts != want {
			t.Errorf("%s accepts a draw: %v (%v)", side, accepts, err)
		}
	}
}

func TestAFourRowReviewIsTrueAndSurvivesBeingStored(t *testing.T) {
	random, analyst, wins := testkit.NewRandom(t, 5), newAnalyst(t), 0
	for round := range 6 {
		game := finishedFourRowGame(t, random, []string{"bao", "kujifunza"}[round%2])
		r := reviewByNodes(t, analyst, game, 100)
		text := encoded(t, r)
		stored := decoded(t, text)
		if marginField.Match(text) || !stored.Restore(i18n.English, game) || !bytes.Equal(encoded(t, stored), text) {
			t.Fatalf("the review was stored as %s", text)
		}
		if last := r.Advantage[len(r.Moves)]; last.WinIn != 0 || (*last.Chance == 100) != (game.Winner() == mancala.SouthWins) {
			t.Errorf("%s won, and the last value is %+v", game.Winner(), last)
		}
		for i, j := range r.Moves {
			if j.Reason == nil || j.Reason.Kind != reasons.AllowsWin && j.Reason.Kind != reasons.MissesForcedWin {
				continue
			}
			line, _ := mancala.ParseMoves(j.Reason.Line)
			at := testkit.GameFrom(t, game.Rules(), game.History()[i])
			if j.Reason.Kind == reasons.AllowsWin {
				testkit.Play(t, at, line[0])
				line = line[1:]
			}
			if moves := (len(line) + 1) / 2; moves < 4 && !moveWinsWithin(at, line[0], moves) {
				t.Errorf("%s: the win is not forced: %+v", game.History()[i], j.Reason)
			}
			wins++
		}

		found := record.New(game)
		must(t, r.Annotate(i18n.English, found))
		once := written(t, found)
		must(t, stored.Annotate(i18n.English, found))
		if written(t, found) != once || strings.Contains(once, "it loses") || len(LossesOf(found)) != len(strings.Fields(r.LossesText())) {
			t.Errorf("the notes are\n%s", written(t, found))
		}
	}
	if wins == 0 {
		t.Error("no reason was a win")
	}
}

func TestAReviewOfTheWrongFamilyIsRefused(t *testing.T) {
	for _, rules := range []string{"bao", "kalah"} {
		game := randomGame(t, rules, 6)
		r := reviewByNodes(t, newAnalyst(t), game, 10)
		if r.Advantage[1].Chance = nil; rules == "kalah" {
			r.Advantage[1].Chance = new(50)
		}
		if r.Restore(i18n.English, game) {
			t.Errorf("a review of %s was accepted with %+v", rules, r.Advantage[1])
		}
	}
}
