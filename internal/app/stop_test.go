package app_test

import (
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/mancala"
)

func TestTheComputerStopsOnlyIfPlayIsWorthNoMore(t *testing.T) {
	const northFinishes = "4-4-4-4-4-4-0-0-0-0-0-1-0-23-N" // its last seed goes to its store
	l := open(t)
	for _, level := range []string{"random", "easy", "expert"} {
		for _, c := range []struct {
			rules, position string
			agrees          bool
		}{
			{"mangala", "4-4-4-4-4-4-0-0-0-0-0-1-0-23-S", false},
			{"mangala", northFinishes, false},
			{"mangala:leftovers=nobody", northFinishes, false},
			{"mangala:leftovers=owner", northFinishes, true},
			{"mangala:leftovers=opponent", northFinishes, true},
			{"oware", "1-0-0-0-0-0-1-0-0-0-0-0-23-23-S", true},
		} {
			g, err := l.Play.Start(t.Context(), owner, play.StartRequest{Rules: c.rules, Position: c.position, South: person, North: model.Seat{Player: level}})
			check(t, err)
			if _, err = l.Play.Apply(t.Context(), owner, g.Ref(), game.Agree()); !c.agrees {
				wantCode(t, err, "offer-refused")
			}
			if view := l.get(g.ID).View; (view.Ending == mancala.Agreement) != c.agrees {
				t.Errorf("%s %s against %s: the ending is %q (%v)", c.rules, c.position, level, view.Ending, err)
			}
		}
	}
}
