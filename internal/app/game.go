package app

import (
	"context"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const timeLayout = "2006-01-02T15:04:05.000Z"

// Heading is what both a game and a list say of it.
type Heading struct {
	ID       string `json:"id"`
	Revision int64  `json:"revision"`
	Updated  string `json:"updated"`
	Rules    string `json:"rules"`
	South    Seat   `json:"south"`
	North    Seat   `json:"north"`
}

func newHeading(header Header, rules mancala.Rules) Heading {
	return Heading{
		ID: sharedID(header.ID), Revision: header.Revision, Updated: header.Updated.UTC().Format(timeLayout), Rules: rules.String(),
		South: header.Seats[mancala.South], North: header.Seats[mancala.North],
	}
}

// Seat returns who plays a side.
func (h Heading) Seat(side mancala.Side) Seat { return [2]Seat{h.South, h.North}[side] }

// Ref names this revision of the game.
func (h Heading) Ref() Ref { return Ref{ID: h.ID, Revision: h.Revision} }

// Game is a saved game, with all that is needed to draw it and to offer what comes next.
type Game struct {
	Heading
	Start   string `json:"start"`
	Moves   string `json:"moves"`
	CanUndo bool   `json:"canUndo"`
	CanRedo bool   `json:"canRedo"`
	// Resigner is the person's side, or the side to move if both or neither are people.
	Resigner string `json:"resigner"`
	// ComputerToMove says that one of Sower's levels has the move.
	ComputerToMove bool   `json:"computerToMove"`
	Origin         Origin `json:"origin"`
	// Shuffled says that the seeds were spread at random.
	Shuffled bool          `json:"shuffled"`
	View     analysis.View `json:"view"`
	// Live is there only for a game between friends, and Invitation only for who may pass it on.
	Live       *Live  `json:"live,omitempty"`
	Invitation string `json:"invitation,omitempty"`

	state *mancala.Game
}

// State returns the moves played and the position reached. Changing it saves nothing.
func (g *Game) State() *mancala.Game { return g.state }

func (g *savedGame) answer(caller Caller) *Game { return g.answerWith(g.view(caller.Lang)) }

func (g *savedGame) view(lang i18n.Language) analysis.View {
	return analysis.NamedView(lang, namesOf(lang, g.Seats), g.play)
}

func (g *savedGame) answerWith(view analysis.View) *Game {
	return &Game{
		Heading:        newHeading(g.Header, g.play.Rules()),
		Start:          g.play.Start().String(),
		Moves:          mancala.FormatMoves(g.play.Moves()),
		CanUndo:        g.canUndo(),
		CanRedo:        g.canRedo(),
		Resigner:       g.resigner().String(),
		ComputerToMove: !g.play.Over() && isLevel(g.toMove().Player),
		Origin:         g.origin,
		Shuffled:       !g.unrated && !isUsualStart(g.play) && mayBeShuffled(g.play),
		View:           view,
		state:          g.play,
	}
}

// Game returns a saved game.
func (a *App) Game(ctx context.Context, caller Caller, id string) (*Game, error) {
	g, err := a.loadToRead(ctx, caller, id)
	switch {
	case err != nil:
		return nil, err
	case g.live != nil:
		return a.referee.look(ctx, caller, id)
	}
	return g.answer(caller), nil
}
