package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// ExploreRequest asks what is known of the moves in a position.
type ExploreRequest struct {
	game.Spec
	Player string `json:"player"`                   // takes only their games, as in a [library.Search]
	Side   string `json:"side" enum:"south,north,"` // and only those in which they had that side
	Move   string `json:"move"`                     // lists only the games that went on with it
	Limit  *int   `json:"limit"`                    // of the games listed
}

const usualExplored = 5

// Exploration is the book's values and the library's games in one position.
type Exploration struct {
	Rules    mancala.Rules           `json:"rules"`
	Position mancala.Position        `json:"position"`
	Moves    map[string]ExploredMove `json:"moves"` // each legal one, by its token
	Games    []ExploredGame          `json:"games"` // the last changed first
	Warning  string                  `json:"warning"`
}

// ExploredMove is what one move is worth to its player, and how its games ended.
type ExploredMove struct {
	Value *int `json:"value,omitzero"` // if it is proven
	// Lower and Upper are proven. Unless Certainty says so, they only count the seeds on the board. A
	// four-row game has neither, and no Value or Estimate.
	Lower     *int               `json:"lower,omitzero"`
	Upper     *int               `json:"upper,omitzero"`
	Certainty analysis.Certainty `json:"certainty,omitzero"`
	Estimate  *int               `json:"estimate,omitzero"` // after a search that proved no value
	Outcome   solve.Outcome      `json:"outcome,omitzero"`  // see [analysis.Value]
	Chance    *int               `json:"chance,omitzero"`   // in a four-row game, if it is proven or was searched
	WinIn     int                `json:"winIn,omitzero"`

	Games int `json:"games"` // unfinished ones too
	South int `json:"south"`
	Draws int `json:"draws"`
	North int `json:"north"`
}

// Take notes what is known of the move's value.
func (m *ExploredMove) Take(value analysis.Value, searched bool) {
	if value.Chance != nil {
		if searched || value.Certainty == analysis.Exact {
			m.Certainty, m.Outcome, m.Chance, m.WinIn = value.Certainty, value.Outcome, value.Chance, value.WinIn
		}
		return
	}
	m.Lower, m.Upper, m.Certainty, m.Outcome = &value.Lower, &value.Upper, value.Certainty, value.Outcome
	switch {
	case value.Certainty == analysis.Exact:
		m.Value = &value.Seeds
	case searched:
		m.Estimate = &value.Seeds
	case value.Certainty == analysis.Estimated && value.Outcome == solve.Unknown:
		m.Certainty = ""
	}
}

// ExploredGame is a game that reached the position.
type ExploredGame struct {
	library.Summary
	At   string `json:"at"`   // the moves by which it did
	Move string `json:"move"` // that it went on with
}

// Explore runs no search. A guest, who has no library, gets only the values.
func (s *Service) Explore(ctx context.Context, caller model.Caller, request ExploreRequest) (Exploration, error) {
	board, err := request.Play()
	if err != nil {
		return Exploration{}, err
	}
	return s.ExploreGame(ctx, caller, board, request)
}

// ExploreGame is [Service.Explore] for a game at hand, in place of the one that the request spells out.
func (s *Service) ExploreGame(ctx context.Context, caller model.Caller, board *mancala.Game, request ExploreRequest) (Exploration, error) {
	limit := *cmp.Or(request.Limit, new(usualExplored))
	err := cmp.Or(s.play.CheckNotPlaying(ctx, caller, board), model.CheckChoice("side", request.Side, []string{mancala.South.String(), mancala.North.String()}))
	if err != nil {
		return Exploration{}, err
	} else if limit < 0 || limit > library.MaxPageSize {
		return Exploration{}, model.BadField("limit")
	}
	opening, fault := s.books.Open(board.Rules())
	board, values, err := analysis.BookValues(opening, board)
	if err != nil {
		return Exploration{}, err
	}
	e := Exploration{board.Rules(), board.Position(), map[string]ExploredMove{}, []ExploredGame{}, FileWarning(caller, fault)}
	for _, v := range values {
		var move ExploredMove
		move.Take(v.Value, false)
		e.Moves[v.Move] = move
	}
	if _, legal := e.Moves[request.Move]; !legal && request.Move != "" {
		return Exploration{}, model.BadField("move")
	}
	if !caller.HasLibrary() {
		return e, nil
	}
	var latest []occurrence
	if err := s.indexes.find(caller.Person(), board.Rules()).use(ctx, s.store, func(index *openings.Index[exploredGame]) {
		latest = e.count(index, board, request, limit)
	}); err != nil {
		return Exploration{}, err
	}
	var ids []string
	for _, p := range latest {
		ids = append(ids, p.id)
	}
	summaries, err := s.library.Summaries(ctx, caller, ids)
	for _, p := range latest {
		if summary, found := summaries[p.id]; found { // or it has just been deleted
			e.Games = append(e.Games, ExploredGame{summary, mancala.FormatMoves(p.moves[:p.at]), p.moves[p.at].String()})
		}
	}
	return e, err
}

// occurrence is a game, and after how many moves it reached a position.
type occurrence struct {
	exploredGame
	at int
}

// count adds up the results of each move, and returns the latest of the games to list.
func (e *Exploration) count(index *openings.Index[exploredGame], board *mancala.Game, request ExploreRequest, limit int) (latest []occurrence) {
	player := library.PlayerKey(model.Seat{Name: request.Player})
	plays := func(g *exploredGame, side mancala.Side) bool {
		return g.players[side] == player && request.Side != side.Other().String()
	}
	legal := board.Legal()
	counted := make([]ExploredMove, len(legal))
	for i, move := range legal {
		counted[i] = e.Moves[move.String()]
	}
	for g, at := range index.Through(board) {
		i := slices.Index(legal, g.moves[at])
		if i < 0 || request.Player != "" && !plays(g, mancala.South) && !plays(g, mancala.North) {
			continue
		}
		move := &counted[i]
		switch move.Games++; g.winner {
		case mancala.SouthWins:
			move.South++
		case mancala.NorthWins:
			move.North++
		case mancala.Draw:
			move.Draws++
		}
		if request.Move != "" && legal[i].String() != request.Move {
			continue
		}
		place, _ := slices.BinarySearchFunc(latest, g, func(p occurrence, g *exploredGame) int {
			return cmp.Or(g.updated.Compare(p.updated), cmp.Compare(g.id, p.id))
		})
		if place < limit {
			latest = slices.Insert(latest[:min(len(latest), limit-1)], place, occurrence{*g, at})
		}
	}
	for i, move := range legal {
		e.Moves[move.String()] = counted[i]
	}
	return latest
}
