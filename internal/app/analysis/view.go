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
	Previews map[string]Preview `json:"previews"` // by the pit's letter
	Threats  []Threat           `json:"threats"`
	Decided  string             `json:"decided" enum:"south,north,"`
	Ending   mancala.Ending     `json:"ending" enum:",aborted"`
	Winner   mancala.Winner     `json:"winner" enum:""`
	Last     *Step              `json:"last"`
	// Notation is the moves so far in the landing notation, under rules that have it.
	Notation []string `json:"notation,omitzero"`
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
		Previews: make(map[string]Preview, 2*position.Pits()),
		Threats:  threatsIn(game),
		Ending:   game.Ending(),
		Winner:   game.Winner(),
		Last:     lastStep(lang, names, game),
	}
	scratch := game.Clone()
	for _, side := range sides {
		for pit := range position.Pits() {
			move := mancala.NewMove(side, pit)
			view.Previews[move.String()] = previewOn(lang, scratch, move)
		}
	}
	if game.Rules().LandingNotation() {
		view.Notation = game.Notation()
	}
	if side, ok := decidedFor(game); ok {
		view.Decided = side.String()
	}
	return view
}

// Board is the seeds of a position.
type Board struct {
	South Row `json:"south"`
	North Row `json:"north"`
}

// Row is one side's pits, in sowing order, and its store.
type Row struct {
	Pits  []int `json:"pits"`
	Store int   `json:"store"`
	// Claimed is the letter of the pit of this row that the other side has claimed, if any.
	Claimed string `json:"claimed,omitempty"`
}

// BoardOf returns the seeds of a position.
func BoardOf(position mancala.Position) Board {
	row := func(side mancala.Side) Row {
		r := Row{Pits: make([]int, position.Pits()), Store: position.Store(side)}
		for pit := range r.Pits {
			if r.Pits[pit] = position.Seeds(side, pit); position.Claimed(side, pit) {
				r.Claimed = mancala.NewMove(side, pit).String()
			}
		}
		return r
	}
	return Board{South: row(mancala.South), North: row(mancala.North)}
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
