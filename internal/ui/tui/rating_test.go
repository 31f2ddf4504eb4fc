package tui

import (
	"io"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/game"
)

func TestTheOpponentFollowsTheRatingUntilOneIsChosen(t *testing.T) {
	config := newTable(t, "oware", human, "easy").Config
	config.Setup.FitOpponent = true
	s, err := newSession(t.Context(), config)
	if err != nil || s.saved.North.Player != "bot1" {
		t.Fatalf("a newcomer meets %+v (%v)", s.saved.North, err)
	}
	if _, _, err = s.play(s.game.Legal()[0]); err == nil {
		err = s.apply(game.Resign("north"))
	}
	if err != nil || !strings.HasPrefix(s.ratingNews, "Your rating: 8") || !strings.HasSuffix(s.ratingNews, "Rabbit (bot2).") {
		t.Fatalf("after a win: %q (%v)", s.ratingNews, err)
	}

	var out strings.Builder
	if err := Converse(t.Context(), config, strings.NewReader("harder\n1\nresign\n"), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"North (Rabbit)", "North (Frog)", "Your rating: ", "(-"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
