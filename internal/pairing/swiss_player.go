package pairing

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/mancala"
)

// swissPlayer is what the Dutch rules ask about a player who is to be paired.
type swissPlayer struct {
	number int // the starting number
	// pairingNumber counts from 1, like the starting number, but skips the players who have not
	// yet been in any pairing.
	pairingNumber int
	score         int          // in half points
	games         []playedGame // forfeits are not games
	floats        [2]float     // in the last round, and in the one before it
	hadFreePoint  bool         // had a whole point without playing, and so may not have the bye
	topscorer     bool         // has more than half of the possible points before the last round
	sidePreference
}

type playedGame struct {
	round, opponent int
	side            mancala.Side
}

// float is whether a player met someone with another score.
type float uint8

const (
	noFloat   float = iota
	downfloat       // met a lower score, or scored without playing
	upfloat         // met a higher score
)

// swissPlayers returns the players who are to be paired in a round, in the order of rank.
func swissPlayers(t *Tournament, round int) []swissPlayer {
	past := round - 1
	var players []swissPlayer
	pairingNumber := 0
	for i, player := range t.Players {
		toPair := len(player.Results) == past
		if toPair || slices.ContainsFunc(player.Results, wasInPairing) {
			pairingNumber++
		}
		if !toPair {
			continue
		}
		p := swissPlayer{number: i + 1, pairingNumber: pairingNumber, score: scoreAfter(&player, past)}
		p.topscorer = round == t.Rounds && p.score > past
		for r, result := range player.Results {
			if result.Outcome.IsPlayed() {
				p.games = append(p.games, playedGame{r + 1, result.Opponent, result.Side})
			} else if result.Outcome.HalfPoints() == Win.HalfPoints() {
				p.hadFreePoint = true
			}
		}
		for back := range min(past, len(p.floats)) {
			p.floats[back] = floatIn(t, &player, past-back)
		}
		p.sidePreference = preferenceAfter(p.games)
		players = append(players, p)
	}
	order.Sort(players, func(a, b swissPlayer) int { return cmp.Or(b.score-a.score, a.number-b.number) })
	return players
}

func wasInPairing(r Result) bool {
	return r.Opponent != 0 || r.Outcome == Bye || r.Outcome == ForfeitWin
}

// scoreAfter returns a player's half points after so many rounds.
func scoreAfter(p *Player, rounds int) (score int) {
	for _, result := range p.Results[:rounds] {
		score += result.Outcome.HalfPoints()
	}
	return score
}

func floatIn(t *Tournament, p *Player, round int) float {
	result := p.Results[round-1]
	lead := result.Outcome.HalfPoints()
	if result.Outcome.IsPlayed() && result.Opponent >= 1 && result.Opponent <= len(t.Players) {
		lead = scoreAfter(p, round-1) - scoreAfter(&t.Players[result.Opponent-1], round-1)
	}
	switch {
	case lead > 0:
		return downfloat
	case lead < 0:
		return upfloat
	}
	return noFloat
}

// lastGame returns p's latest game against the opponent, or nil.
func (p *swissPlayer) lastGame(opponent *swissPlayer) *playedGame {
	for i := len(p.games) - 1; i >= 0; i-- {
		if p.games[i].opponent == opponent.number {
			return &p.games[i]
		}
	}
	return nil
}

func (p *swissPlayer) timesMet(opponent *swissPlayer) (times int) {
	for _, g := range p.games {
		times += oneIf(g.opponent == opponent.number)
	}
	return times
}
