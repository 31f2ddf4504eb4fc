package pairing

import (
	"cmp"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/pairing/matching"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// swiss is one round that is being paired by the Dutch rules of 2025, which are chapter C.04.3 of
// FIDE's handbook. C1 to C21 are the criteria of that chapter.
//
// A player is known by their index in players, which is also their vertex in a matching. If the
// number of players is odd, there is one more vertex, and whoever is matched with it has the bye.
type swiss struct {
	players   []swissPlayer // in the order of rank: by score, and then by starting number
	firstSide mancala.Side
}

func pairSwiss(t *Tournament, number int) (Round, error) {
	s := &swiss{swissPlayers(t, number), t.FirstSide}
	if len(s.players) < 2 {
		return Round{}, i18n.NewError("too-few-players", nil)
	}
	pairings := s.allowedPairings()
	var movedDown []int
	for start := 0; start < len(s.players); start = s.scoreGroupEnd(start) {
		movedDown = s.pairBracket(pairings, movedDown, start)
	}
	return s.round(number, pairings), nil
}

// isBye reports whether v is the vertex that stands for the bye.
func (s *swiss) isBye(v int) bool { return v == len(s.players) }

// scoreGroupEnd returns the first player who has a lower score than u.
func (s *swiss) scoreGroupEnd(u int) int {
	end := u
	for end < len(s.players) && s.players[end].score == s.players[u].score {
		end++
	}
	return end
}

// allowedPairings returns the complete pairings (C4) that keep the absolute criteria (C1 to C3) and
// give the bye to a player with the lowest possible score (C5). If none keeps the absolute
// criteria, it returns those that break them least.
func (s *swiss) allowedPairings() *matching.Set {
	n := len(s.players)
	pairings := matching.All(n + n%2)
	byGame := func(cost func(a, b *swissPlayer) int) int {
		return pairings.Minimize(0, n, func(u, v int) int {
			if s.isBye(v) {
				return 0
			}
			return cost(&s.players[u], &s.players[v])
		})
	}
	byBye := func(cost func(p *swissPlayer) int) {
		if n%2 == 0 {
			return
		}
		pairings.Minimize(0, n, func(u, v int) int {
			if !s.isBye(v) {
				return 0
			}
			return cost(&s.players[u])
		})
	}

	rematches := byGame(func(a, b *swissPlayer) int { return oneIf(a.lastGame(b) != nil) }) // C1
	byBye(func(p *swissPlayer) int { return oneIf(p.hadFreePoint) })                        // C2
	byGame(func(a, b *swissPlayer) int { return oneIf(sidesForbid(a, b)) })                 // C3
	if rematches > 0 {
		byGame((*swissPlayer).timesMet)
		byGame(func(a, b *swissPlayer) int {
			if g := a.lastGame(b); g != nil {
				return g.round
			}
			return 0
		})
	}
	byBye(func(p *swissPlayer) int { return p.score - s.players[n-1].score }) // C5
	return pairings
}

// round allocates the sides of the current matching, orders its boards and names the rules it breaks.
func (s *swiss) round(number int, pairings *matching.Set) Round {
	round := Round{Number: number, Pairs: []Pair{}, Relaxed: []Rule{}}
	var boards [][2]*swissPlayer // the higher-ranked player first
	var secondBye, rematch, wrongSide bool
	for u := range s.players {
		switch p, v := &s.players[u], pairings.Mate(u); {
		case s.isBye(v):
			round.Bye, secondBye = p.number, p.hadFreePoint
		case u < v:
			boards = append(boards, [2]*swissPlayer{p, &s.players[v]})
		}
	}
	order.Stable(boards, func(a, b [2]*swissPlayer) int {
		return cmp.Or(b[0].score-a[0].score, b[1].score-a[1].score)
	})
	for _, board := range boards {
		higher, lower := board[0], board[1]
		side, pair := s.allocateSide(higher, lower), Pair{South: higher.number, North: lower.number}
		if side == mancala.North {
			pair.South, pair.North = pair.North, pair.South
		}
		round.Pairs = append(round.Pairs, pair)
		rematch = rematch || higher.lastGame(lower) != nil
		wrongSide = wrongSide || breaksSideRule(higher, lower, side)
	}
	if wrongSide {
		round.Relaxed = append(round.Relaxed, SideRule)
	}
	if secondBye {
		round.Relaxed = append(round.Relaxed, ByeRule)
	}
	if rematch {
		round.Relaxed = append(round.Relaxed, RematchRule)
	}
	return round
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
