package puzzles

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

const (
	// The expert's nodes for a move, and for one in a position that may be a puzzle.
	playNodes, candidateNodes = 60, 800

	maxGameMoves = 400
	// maxQuietMoves ends a game after this many moves of an ending in which no seed reaches a
	// store.
	maxQuietMoves = 24
)

// selfPlay plays games that stay close, since only those have puzzles: whoever is ahead picks
// worse moves. Its players also have human-like habits, which vary the endings.
type selfPlay struct {
	from     *mancala.Game
	expert   *expert.Workspace
	random   *rand.Rand
	maxSeeds int // seeds on the board
}

// habits are a self-play player's preferences. They stop applying as the board empties.
type habits struct {
	hoardedPit   int  // a pit that is left to fill up, or -1
	avoidsClaims bool // claims are passed over
}

// game yields each position within reach, with the estimates of its moves, the best first.
func (s *selfPlay) game(ctx context.Context) iter.Seq2[mancala.Position, []expert.Move] {
	return func(yield func(mancala.Position, []expert.Move) bool) {
		var players [2]habits
		game, pits := s.from.Clone(), s.from.Rules().Pits()
		for side := range players {
			players[side] = habits{max(-1, s.random.IntN(2*pits)-pits), s.random.IntN(2) == 0}
		}
		for played, quietMoves := 0, 0; !game.Over() && played < maxGameMoves && quietMoves < maxQuietMoves; played++ {
			position := game.Position()
			if isTooFullToCount(game.Rules(), position) {
				_ = game.Play(s.evenMove(game)) // it is legal
				continue
			}
			seeds, request := seedsOnBoard(position), expert.Request{Time: math.MaxInt64, Nodes: playNodes, Each: true}
			if seeds <= s.maxSeeds {
				request.Nodes = candidateNodes
			}
			withoutHistory, _ := mancala.NewGameFrom(game.Rules(), position) // as a puzzle is taken
			result, err := s.expert.Search(ctx, withoutHistory, request)
			if err != nil || seeds <= s.maxSeeds && !yield(position, result.Moves) {
				return
			}
			_ = game.Play(s.choose(game, players[position.Turn()], result.Moves)) // it is legal
			if quietMoves++; seedsOnBoard(game.Position()) < seeds || seeds > s.maxSeeds {
				quietMoves = 0
			}
		}
	}
}

// evenMove needs no search. It is the one of two random moves that leaves the stores closer.
func (s *selfPlay) evenMove(game *mancala.Game) mancala.Move {
	legal := game.Legal()
	gap := func(move mancala.Move) int {
		lead := leadAfter(game, move)
		return max(lead, -lead)
	}
	pair := []mancala.Move{legal[s.random.IntN(len(legal))], legal[s.random.IntN(len(legal))]}
	return slices.MinFunc(pair, func(a, b mancala.Move) int { return gap(a) - gap(b) })
}

func (s *selfPlay) choose(game *mancala.Game, h habits, moves []expert.Move) mancala.Move {
	position := game.Position()
	if len(game.Moves()) < len(s.from.Moves())+2 { // for variety
		return moves[s.random.IntN(len(moves))].Line[0]
	}
	seeds := seedsOnBoard(position)
	liked := slices.DeleteFunc(slices.Clone(moves), func(m expert.Move) bool {
		return 4*seeds > position.Total() && m.Line[0].Pit() == h.hoardedPit || seeds > s.maxSeeds && h.avoidsClaims && claims(game, m.Line[0])
	})
	if len(liked) > 0 {
		moves = liked
	}
	aim := s.random.NormFloat64() * (1 + float64(seeds)/16)
	return slices.MinFunc(moves, func(a, b expert.Move) int {
		return cmp.Compare(math.Abs(a.Estimate-aim), math.Abs(b.Estimate-aim))
	}).Line[0]
}

func claims(game *mancala.Game, move mancala.Move) bool {
	if !game.Rules().Options().Claims {
		return false
	}
	events, _ := game.Events(move) // it is legal
	return slices.ContainsFunc(events, func(e mancala.Event) bool { return e.Kind == mancala.Claim })
}

func seedsOnBoard(position mancala.Position) int {
	return position.Row(mancala.South) + position.Row(mancala.North)
}
