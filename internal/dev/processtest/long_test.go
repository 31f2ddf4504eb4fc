package processtest

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/sower/sower/record"
)

// longGame has no capture, so every one of its positions could recur.
const (
	longGame  = "testdata/5000-moves.ogn"
	longMoves = 5000
)

func TestALongGameIsImportedPlayedOnAndExported(t *testing.T) {
	dir := t.TempDir()
	file, err := os.ReadFile(longGame)
	check(t, err)
	output(t, sower(t, dir, "import", longGame))
	if regexp.MustCompile(`\[GameId .*\n`).ReplaceAllString(output(t, sower(t, dir, "export")), "") != string(file) {
		t.Error("the export differs from the import")
	}

	s := serve(t, dir)
	var list struct{ Games []game }
	s.must("GET api/games", "", &list)
	g, status, err := s.play(s.read(list.Games[0].ID), 0)
	if err != nil || status != http.StatusOK || len(g.Moves) != longMoves+1 {
		t.Fatalf("a further move got the status %d (%v), and left %d", status, err, len(g.Moves))
	}
	var hint struct{ Move string }
	s.must("POST api/hint", `{"game": "`+g.ID+`", "milliseconds": 50}`, &hint)
	if len(hint.Move) != 1 || !strings.Contains(g.View.Legal, hint.Move) {
		t.Errorf("the hint is %q, of %s", hint.Move, g.View.Legal)
	}
	exported, err := record.NewReader(strings.NewReader(output(t, sower(t, dir, "export", g.ID)))).Read()
	check(t, err)
	if got := len(exported.Game().Moves()); got != longMoves+1 {
		t.Errorf("%d moves were exported", got)
	}
}

func TestALongGameIsReviewedWithinTheMemoryGiven(t *testing.T) {
	command := sower(t, t.TempDir(), "review", longGame, "--time", "1s", "--memory", "128MiB", "--json")
	var review struct{ Moves []struct{ Best string } }
	check(t, json.Unmarshal([]byte(output(t, command)), &review))
	if len(review.Moves) != longMoves || review.Moves[longMoves-1].Best == "" {
		t.Errorf("%d moves were reviewed", len(review.Moves))
	}
	if peak := peakMemory(command.ProcessState); peak > 128<<20 {
		t.Errorf("the review took %d MiB", peak>>20)
	}
}
