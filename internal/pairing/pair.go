package pairing

import "github.com/sower/sower/internal/text/i18n"

// Pair pairs the next round, which is the first for which some player has no result. A player who
// already has a result for that round is left out of it. Pair does not change t.
//
// A Swiss is paired even if no pairing keeps the absolute rules: see Round.Relaxed.
func (t *Tournament) Pair() (Round, error) {
	if len(t.Players) < 2 {
		return Round{}, i18n.NewError("too-few-players", nil)
	}
	past := len(t.Players[0].Results)
	for _, p := range t.Players {
		past = min(past, len(p.Results))
	}
	for round := range past {
		for _, p := range t.Players {
			if p.Results[round].Outcome == Pending {
				return Round{}, i18n.NewError("round-unfinished", i18n.Values{"round": round + 1})
			}
		}
	}
	if past >= t.Rounds {
		return Round{}, i18n.NewError("no-rounds-left", i18n.Values{"rounds": t.Rounds})
	}
	if t.System == RoundRobin {
		return pairRoundRobin(t, past+1)
	}
	return pairSwiss(t, past+1)
}

// SafeRounds returns the most rounds for which a Swiss of so many players is unlikely to need a
// rematch, or to break another absolute rule. It assumes that nobody withdraws.
//
// The Dutch rules do not plan ahead, so the last two rounds of a round robin are often out of
// reach, except with four players or fewer. docs/internals/pairing.md has the simulation.
func SafeRounds(players int) int {
	if players <= 4 {
		return CycleRounds(players)
	}
	return min(CycleRounds(players)-2, MaxRounds)
}
