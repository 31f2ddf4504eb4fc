package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/mancala"
)

// ExploreRequest asks what is known of the moves in a position.
type ExploreRequest struct {
	Play
	Player string `json:"player"` // takes only their games, as in a [Search]
	Side   string `json:"side"`   // and only those in which they had that side
	Move   string `json:"move"`   // lists only the games that went on with it
	Limit  *int   `json:"limit"`  // of the games listed
}

const usualExplored = 5

// Exploration is the book's values and the library's games in one position.
type Exploration struct {
	Rules    mancala.Rules           `json:"rules"`
	Position mancala.Position        `json:"position"`
	Moves    map[string]ExploredMove `json:"moves"` // each legal one, by its letter
	Games    []ExploredGame          `json:"games"` // the last changed first
	Warning  string                  `json:"warning"`
}

// ExploredMove is what one move is worth to its player, and how its games ended.
type ExploredMove struct {
	Value *int `json:"value,omitzero"` // if it is proven
	// Lower and Upper are proven. Unless Certainty says so, they only count the seeds on the board.
	Lower     int                `json:"lower"`
	Upper     int                `json:"upper"`
	Certainty analysis.Certainty `json:"certainty,omitzero"`
	Estimate  *int               `json:"estimate,omitzero"` // after a search that proved no value

	Games int `json:"games"` // unfinished ones too
	South int `json:"south"`
	Draws int `json:"draws"`
	North int `json:"north"`
}

// Take notes what is known of the move's value.
func (m *ExploredMove) Take(value analysis.Value, searched bool) {
	m.Lower, m.Upper, m.Certainty = value.Lower, value.Upper, value.Certainty
	switch {
	case value.Certainty == analysis.Exact:
		m.Value = &value.Seeds
	case searched:
		m.Estimate = &value.Seeds
	case value.Certainty == analysis.Estimated:
		m.Certainty = ""
	}
}

// ExploredGame is a game that reached the position.
type ExploredGame struct {
	Summary
	At   string `json:"at"`   // the moves by which it did
	Move string `json:"move"` // that it went on with
}

// Explore runs no search. A guest, who has no library, gets only the values.
func (a *App) Explore(ctx context.Context, caller Caller, request ExploreRequest) (Exploration, error) {
	game, err := request.game()
	if err != nil {
		return Exploration{}, err
	}
	return a.ExploreGame(ctx, caller, game, request)
}

// ExploreGame is [App.Explore] for a game at hand, in place of the one that the request spells out.
func (a *App) ExploreGame(ctx context.Context, caller Caller, game *mancala.Game, request ExploreRequest) (Exploration, error) {
	limit := *cmp.Or(request.Limit, new(usualExplored))
	err := cmp.Or(a.referee.checkStudy(ctx, caller, game), checkChoice("side", request.Side, []string{mancala.South.String(), mancala.North.String()}))
	if err != nil {
		return Exploration{}, err
	} else if limit < 0 || limit > MaxPageSize {
		return Exploration{}, BadField("limit")
	}
	opening, fault := a.books.Open(game.Rules())
	game, values, err := analysis.BookValues(opening, game)
	if err != nil {
		return Exploration{}, err
	}
	e := Exploration{game.Rules(), game.Position(), map[string]ExploredMove{}, []ExploredGame{}, warningFor(caller, fault)}
	for _, v := range values {
		var move ExploredMove
		move.Take(v.Value, false)
		e.Moves[v.Move] = move
	}
	if _, legal := e.Moves[request.Move]; !legal && request.Move != "" {
		return Exploration{}, BadField("move")
	}
	if _, err := a.filterFor(ctx, caller, Search{}); errors.Is(err, ErrForbidden) { // it brings the library up to date
		return e, nil
	} else if err != nil {
		return Exploration{}, err
	}
	var latest []passage
	err = a.indexes.find(caller.library(), game.Rules().Name()).use(ctx, a.store, func(index *openings.Index[exploredGame]) {
		latest = e.count(index, game, request, limit)
	})
	for _, p := range latest {
		if stored, err := a.store.Get(ctx, p.id); err == nil { // or it has just been deleted
			if summary, err := stored.summary(); err == nil {
				e.Games = append(e.Games, ExploredGame{summary, p.moves[:p.at], p.moves[p.at : p.at+1]})
			}
		}
	}
	return e, err
}

// passage is a game, and after how many moves it reached a position.
type passage struct {
	exploredGame
	at int
}

// count adds up the results of each move, and returns the latest of the games to list.
func (e *Exploration) count(index *openings.Index[exploredGame], game *mancala.Game, request ExploreRequest, limit int) (latest []passage) {
	player := PlayerKey(Seat{Name: request.Player})
	plays := func(g *exploredGame, side mancala.Side) bool {
		return g.players[side] == player && request.Side != side.Other().String()
	}
	for g, at := range index.Through(game) {
		letter := g.moves[at : at+1]
		move, legal := e.Moves[letter]
		if !legal || request.Player != "" && !plays(g, mancala.South) && !plays(g, mancala.North) {
			continue
		}
		switch move.Games++; g.winner {
		case mancala.SouthWins:
			move.South++
		case mancala.NorthWins:
			move.North++
		case mancala.Draw:
			move.Draws++
		}
		if e.Moves[letter] = move; request.Move != "" && letter != request.Move {
			continue
		}
		place, _ := slices.BinarySearchFunc(latest, g, func(p passage, g *exploredGame) int {
			return cmp.Or(g.updated.Compare(p.updated), cmp.Compare(g.id, p.id))
		})
		if place < limit {
			latest = slices.Insert(latest[:min(len(latest), limit-1)], place, passage{*g, at})
		}
	}
	return latest
}
