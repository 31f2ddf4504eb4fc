// Package analysis explains games to players: what each move would do, which pits
// are in danger and why the last move did what it did; and, through an [Analyst],
// what each move is worth, which to play and where a game went wrong. Its values
// are the expert's alpha-beta estimates, clamped to the solver's proven bounds.
//
// Its types marshal to the JSON of docs/reference/http-api.md. It compiles for GOOS=js, so
// it must not import net/http, os/exec or SQLite.
package analysis

import (
	"cmp"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var sides = [...]mancala.Side{mancala.South, mancala.North}

// View is everything needed to draw one moment of a game.
type View struct {
	Rules    string             `json:"rules"`
	Position string             `json:"position"`
	Board    Board              `json:"board"`
	Turn     string             `json:"turn" enum:"south,north"`
	Legal    string             `json:"legal"`
	Previews map[string]Preview `json:"previews"` // by the pit's name and, with four rows, also by the move
	Threats  []Threat           `json:"threats"`
	Decided  string             `json:"decided" enum:"south,north,"`
	Ending   mancala.Ending     `json:"ending" enum:",aborted"`
	Winner   mancala.Winner     `json:"winner" enum:""`
	Last     *Step              `json:"last"`
	// Notation is the moves so far in the landing notation, under rules that have it.
	Notation []string `json:"notation,omitzero"`
	// Forced says which rules limit the choice of a move now, in a four-row game.
	Forced string `json:"forced,omitzero"`
}

// Names are what sentences call the players, by side. An empty one stands for the side's own name.
type Names [2]string

func (n Names) of(lang i18n.Language, side mancala.Side) i18n.Values {
	return i18n.Values{"name": cmp.Or(n[side], lang.Text("side."+side.String()))}
}

// NamedView describes a game as it stands. Its sentences use the players' names.
func NamedView(lang i18n.Language, names Names, game *mancala.Game) View {
	position := game.Position()
	view := View{
		Rules:    game.Rules().String(),
		Position: position.String(),
		Board:    BoardOf(position),
		Turn:     position.Turn().String(),
		Legal:    mancala.FormatMoves(game.Legal()),
		Previews: previewsIn(lang, game),
		Threats:  threatsIn(game),
		Ending:   game.Ending(),
		Winner:   game.Winner(),
		Last:     lastStep(lang, names, game),
	}
	if position.FourRows() {
		view.Forced = whyForced(lang, game, view.Previews)
	}
	if game.Rules().LandingNotation() {
		view.Notation = game.Notation()
	}
	if side, ok := decidedFor(game); ok {
		view.Decided = side.String()
	}
	return view
}

// decidedFor returns the side whose store holds more than half of the seeds, if there
// is one and play goes on.
func decidedFor(game *mancala.Game) (mancala.Side, bool) {
	side, ok := majorityHolder(game.Position())
	return side, ok && !game.Over()
}

func majorityHolder(position mancala.Position) (mancala.Side, bool) {
	for _, side := range sides {
		if 2*position.Store(side) > position.Total() {
			return side, true
		}
	}
	return mancala.South, false
}
