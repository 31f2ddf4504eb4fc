package game

import (
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// timeLayout is how the API writes a time, in UTC.
const timeLayout = "2006-01-02T15:04:05.000Z"

// Heading is what both a game and a list say of it.
type Heading struct {
	ID       string       `json:"id"`
	Kind     model.Kind   `json:"kind"`
	Revision int64        `json:"revision"`
	Updated  string       `json:"updated"`
	Rules    string       `json:"rules"`
	South    model.Seat   `json:"south"`
	North    model.Seat   `json:"north"`
	Origin   model.Origin `json:"origin"`
}

// NewHeading returns the heading of a game with some rules, as it came into a library.
func NewHeading(header *model.Header, rules string, origin model.Origin) Heading {
	return Heading{
		header.ID, header.Kind, header.Revision, header.Updated.UTC().Format(timeLayout), rules,
		header.Seats[mancala.South].Public(), header.Seats[mancala.North].Public(), origin,
	}
}

// Seat returns who plays a side.
func (h Heading) Seat(side mancala.Side) model.Seat { return [2]model.Seat{h.South, h.North}[side] }

// Ref names this revision of the game.
func (h Heading) Ref() Ref { return Ref{ID: h.ID, Revision: h.Revision} }

// Snapshot is a game as a caller sees it, with all that is needed to draw it and to offer what comes next.
type Snapshot struct {
	Heading
	// Source is the game that an analysis was made from, or "".
	Source  string `json:"source"`
	Start   string `json:"start"`
	Moves   string `json:"moves"`
	CanUndo bool   `json:"canUndo"`
	CanRedo bool   `json:"canRedo"`
	// These say that the game is a record from elsewhere, so an undo, or any change, should be made in a copy.
	CopyOnUndo   bool `json:"copyOnUndo"`
	CopyOnChange bool `json:"copyOnChange"`
	// Resigner is the person's side, or the side to move if both or neither are people.
	Resigner string `json:"resigner" enum:"south,north"`
	// ComputerToMove says that one of Sower's levels has the move.
	ComputerToMove bool `json:"computerToMove"`
	// Opponent is the weakest level that has moved against a person, "mixed" if that cannot be said,
	// or "" unless a person plays the computer.
	Opponent string `json:"opponent"`
	// Shuffled says that the seeds were spread at random.
	Shuffled bool          `json:"shuffled"`
	View     analysis.View `json:"view"`
	// Match and Swap are there only for a game that has them.
	Match *MatchStatus `json:"match,omitempty"`
	Swap  *SwapStatus  `json:"swap,omitempty"`
	// Live is there only for a game between friends, and Invitation only for who may pass it on.
	Live       *LiveStatus `json:"live,omitempty"`
	Invitation string      `json:"invitation,omitempty"`

	board *mancala.Game
}

// Board returns the moves played and the position reached. It must not be changed.
func (s *Snapshot) Board() *mancala.Game { return s.board }

// StaleError is a [model.ErrStale] that carries the game as it is now.
type StaleError struct{ Current *Snapshot }

func (*StaleError) Error() string { return model.ErrStale.Error() }
func (*StaleError) Unwrap() error { return model.ErrStale }

// View describes the board in a language.
func (s *State) View(lang i18n.Language) analysis.View {
	view := analysis.NamedView(lang, NamesOf(lang, s.Seats), s.Board)
	if s.aborted {
		view.Ending, view.Legal = model.Aborted, ""
	}
	return view
}

// Snapshot returns the game with its [State.View], as it came into a library.
func (s *State) Snapshot(view analysis.View, origin model.Origin) *Snapshot {
	return &Snapshot{
		Heading:        NewHeading(&s.Header, s.Board.Rules().String(), origin),
		Source:         s.Source,
		Start:          s.Board.Start().String(),
		Moves:          mancala.FormatMoves(s.Board.Moves()),
		CanUndo:        s.canUndo(),
		CanRedo:        s.canRedo(),
		Resigner:       s.resigner().String(),
		ComputerToMove: !s.Board.Over() && IsLevel(s.ToMove().Player),
		Opponent:       s.opponent(),
		Shuffled:       !s.Unrated && !HasUsualStart(s.Board) && mayBeShuffled(s.Board),
		View:           view,
		Match:          s.MatchStatus(),
		Swap:           s.swapStatus(),
		board:          s.Board,
	}
}
