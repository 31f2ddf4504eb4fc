package pairing

import "github.com/sower/sower/mancala"

// strength is how much a player is due a side.
type strength uint8

const (
	noPreference strength = iota // has played no game
	mild                         // has had both sides equally often, and is due to alternate
	strong                       // has had the other side once more
	absolute                     // has had the other side at least twice more, or twice running
)

// sidePreference is FIDE's colour preference.
type sidePreference struct {
	due      mancala.Side
	strength strength
	excess   [2]int  // by side: how many more games the player had on it than on the other
	twice    [2]bool // by side: whether the player's last two games were on it
}

func preferenceAfter(games []playedGame) (p sidePreference) {
	if len(games) == 0 {
		return p
	}
	for _, g := range games {
		p.excess[g.side]++
		p.excess[g.side.Other()]--
	}
	last := games[len(games)-1].side
	p.twice[last] = len(games) > 1 && games[len(games)-2].side == last
	rarer := mancala.South
	if p.excess[rarer] > 0 {
		rarer = mancala.North
	}
	switch {
	case p.imbalance() > 1:
		p.due, p.strength = rarer, absolute
	case p.twice[last]:
		p.due, p.strength = last.Other(), absolute
	case p.imbalance() == 1:
		p.due, p.strength = rarer, strong
	default:
		p.due, p.strength = last.Other(), mild
	}
	return p
}

// imbalance is the size of FIDE's colour difference.
func (p *sidePreference) imbalance() int { return max(p.excess[0], p.excess[1]) }

func (p *sidePreference) mustHave(side mancala.Side) bool {
	return p.strength == absolute && p.due == side
}

// refuses reports whether the side would be the player's third running, or their third in excess.
// After rounds paired by hand, that can hold for both sides.
func (p *sidePreference) refuses(side mancala.Side) bool { return p.twice[side] || p.excess[side] > 1 }

// clash returns the strength of the preference that is denied if a and b meet.
func clash(a, b *swissPlayer) strength {
	if a.due != b.due {
		return noPreference
	}
	return min(a.strength, b.strength)
}

// sidesForbid reports whether C3 keeps a and b apart.
func sidesForbid(a, b *swissPlayer) bool {
	return clash(a, b) == absolute && !a.topscorer && !b.topscorer
}

// breaksSideRule reports whether SideRule is broken if a has the given side against b.
func breaksSideRule(a, b *swissPlayer, side mancala.Side) bool {
	return (a.refuses(side) || b.refuses(side.Other())) && !a.topscorer && !b.topscorer
}

// exceedsImbalance reports whether a or b would have one side three times more than the other (C10).
func exceedsImbalance(a, b *swissPlayer) bool {
	return clash(a, b) == absolute && min(a.imbalance(), b.imbalance()) > 1
}

// repeatsSide reports whether a or b must have one side three times running (C11). The wider
// imbalance has its way.
func repeatsSide(a, b *swissPlayer) bool {
	unwanted := a.due.Other()
	return clash(a, b) == absolute &&
		(a.twice[unwanted] || a.imbalance() > b.imbalance()) &&
		(b.twice[unwanted] || b.imbalance() > a.imbalance())
}

// allocateSide returns the side of the higher-ranked player of a pair. In a rematch the sides are
// exchanged, unless only the usual allocation grants the absolute preferences.
func (s *swiss) allocateSide(higher, lower *swissPlayer) mancala.Side {
	side := s.dutchSide(higher, lower)
	if last := higher.lastGame(lower); last != nil && last.side == side {
		if !higher.mustHave(side) && !lower.mustHave(side.Other()) || higher.mustHave(side.Other()) || lower.mustHave(side) {
			return side.Other()
		}
	}
	return side
}

// dutchSide returns the side of the higher-ranked player by FIDE's rules of colour allocation.
func (s *swiss) dutchSide(higher, lower *swissPlayer) mancala.Side {
	// Grant both preferences, or else the stronger, or else that of the wider imbalance.
	lead := int(higher.strength) - int(lower.strength)
	if lead == 0 {
		lead = higher.imbalance() - lower.imbalance()
	}
	switch {
	case lead > 0:
		return higher.due
	case lead < 0:
		return lower.due.Other()
	case higher.strength == noPreference && higher.pairingNumber%2 == 1:
		return s.firstSide
	case higher.strength == noPreference:
		return s.firstSide.Other()
	case higher.due != lower.due:
		return higher.due
	}
	// Alternate from the latest time that the two had different sides.
	for i, j := len(higher.games)-1, len(lower.games)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if side := lower.games[j].side; side != higher.games[i].side {
			return side
		}
	}
	return higher.due
}
