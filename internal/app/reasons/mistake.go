package reasons

import (
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// lastingTurns is for how many turns after a gain it must not have been given back.
const lastingTurns = 4

// mistake compares the line of a move with that of a better one.
type mistake struct {
	writer
	played, better line
	least          int // the fewest seeds that are worth a reason
}

// finding is a difference between two lines that can be put into words.
type finding struct {
	weight float64 // about how many seeds it accounts for
	reason func() Reason
}

func newMistake(lang i18n.Language, game *mancala.Game, played, better []mancala.Move) *mistake {
	return &mistake{newWriter(lang, game), playLine(game, played), playLine(game, better), leastGain(game.Position())}
}

func (m *mistake) lacksLine() bool { return len(m.played.turns) == 0 || len(m.better.turns) == 0 }

// ForMistake says why a move is worse than another. game stands before the move. played is the
// move and the best play after it, and better is the best line.
func ForMistake(lang i18n.Language, game *mancala.Game, played, better []mancala.Move) Reason {
	m := newMistake(lang, game, played, better)
	if m.lacksLine() {
		m.say("unclear-move")
		return m.reason(Unclear, nil)
	}
	if m.rules.FourRows() {
		return m.fourRowReason()
	}
	if len(m.better.turns) == 1 && m.better.won() {
		m.say("misses-win", i18n.Values{"moves": m.moves(m.better.whole())})
		return m.reason(MissesWin, m.better.whole())
	}
	if best := weightiest(m.givenClaim(), m.missedClaim(), m.hastyClaim(), m.swing(), m.givenFours(), m.lastSeeds()); best.reason != nil {
		return best.reason()
	}
	if best := weightiest(m.givenSeeds(), m.slowLoss()); best.reason != nil {
		return best.reason()
	}
	m.say("unclear-mistake", i18n.Values{"better": m.name(m.better.first())})
	return m.reason(Unclear, m.better.through(unclearTurns-1))
}

// weightiest returns the first of the findings that account for the most.
func weightiest(findings ...finding) (best finding) {
	for _, f := range findings {
		if f.weight > best.weight {
			best = f
		}
	}
	return best
}

// gap is how much better off the player is after a turn of the better line than after the same
// turn of the other.
func (m *mistake) gap(index int) int { return m.better.lead(index) - m.played.lead(index) }

// window is the number of turns for which the lines can be compared.
func (m *mistake) window() int {
	return min(m.played.known(), m.better.known(), max(len(m.played.turns), len(m.better.turns)))
}

// lastingGap is the mean gap from a turn on. It is small if a capture is answered by another, or
// only comes a turn later in the other line.
func (m *mistake) lastingGap(from int) int {
	sum, end := 0, min(from+1+lastingTurns, m.window())
	for index := from; index < end; index++ {
		sum += m.gap(index)
	}
	return sum / (end - from)
}

func (m *mistake) sayBetter() { m.say("better", i18n.Values{"better": m.name(m.better.first())}) }

// swing finds the turn in which the stores of the two lines part the most, and stay apart.
func (m *mistake) swing() (best finding) {
	for index := range min(m.window(), trapTurns) {
		gainer, other, explain := m.better.at(index), m.played.at(index), m.missedGain
		if index%2 == 1 {
			gainer, other, explain = other, gainer, m.allowedGain
		}
		seeds := min(gainer.banked-other.banked, m.lastingGap(index))
		if seeds >= m.least && (gainer.capture.total() >= m.least || gainer.isChain(m.rules)) {
			best = weightiest(best, finding{weigh(seeds, index), func() Reason { return explain(index) }})
		}
	}
	return best
}

// missedGain explains what the player takes in a turn of the better line.
func (m *mistake) missedGain(index int) Reason {
	t, kind := m.better.turns[index], MissesTrap
	switch {
	case index == 0 && t.isChain(m.rules):
		kind = t.chainKind(MissesChain, MissesFours)
		m.say("misses-chain", i18n.Values{"moves": m.moves(t.moves), "seeds": m.seeds(t.banked), "fewer": m.played.turns[0].banked})
		m.sayFours(t)
	case index == 0:
		kind = MissesCapture
		m.say("misses-capture", i18n.Values{"moves": m.moves(t.toCapture()), "seeds": m.captured(t.capture), "from": m.from(t.capture.pits)})
	default:
		m.say("misses-trap", i18n.Values{"moves": m.moves(m.better.turns[0].moves)})
		m.sayOwnGain(t, index)
	}
	return m.reason(kind, m.better.through(index))
}

// allowedGain explains what the opponent takes in a turn of the line that was played.
func (m *mistake) allowedGain(index int) Reason {
	t, kind := m.played.turns[index], AllowsTrap
	taken := t.capture
	switch {
	case index == 1 && t.isChain(m.rules):
		kind = t.chainKind(AllowsChain, AllowsFours)
		m.say("allows-chain", i18n.Values{"moves": m.moves(t.moves), "seeds": m.seeds(t.banked)})
		m.sayFours(t)
	case t.isChain(m.rules):
		m.say("allows-trap-chain", i18n.Values{"when": m.when(index), "moves": m.moves(t.moves), "seeds": m.seeds(t.banked)})
		m.sayFours(t)
	case index == 1 && m.evensOddPit(t):
		kind = LeavesOdd
		m.say("leaves-odd", i18n.Values{"pit": m.name(taken.pits[0]), "odd": taken.seeds - 1, "move": m.name(taken.move), "seeds": m.captured(taken)})
	case index == 1:
		kind = AllowsCapture
		m.say("allows-capture", i18n.Values{"moves": m.moves(t.toCapture()), "seeds": m.captured(taken), "from": m.lostFrom(taken.pits)})
	default:
		m.say("allows-trap", i18n.Values{"when": m.when(index), "moves": m.moves(t.toCapture()), "seeds": m.captured(taken), "from": m.lostFrom(taken.pits)})
	}
	m.sayBetter()
	return m.reason(kind, m.played.through(index))
}

// givenFours finds a turn that fills the opponent's store, by bringing their pits to four.
func (m *mistake) givenFours() finding {
	given, fewer := m.played.turns[0].givenFours, m.better.turns[0].givenFours
	seeds := min(given-fewer, m.lastingGap(0))
	if seeds < m.least {
		return finding{}
	}
	return finding{float64(seeds), func() Reason {
		m.say("gives-fours", i18n.Values{"move": m.name(m.played.first()), "seeds": m.seeds(given), "better": m.name(m.better.first()), "fewer": fewer})
		return m.reason(GivesFours, m.played.through(0))
	}}
}

// evensOddPit reports whether a turn's first move captures a pit by adding the one seed that makes it even.
func (m *mistake) evensOddPit(t turn) bool {
	pit := t.capture.pits[0]
	return m.rules.Options().Capture.Even && t.capture.index == 0 && t.capture.landing == pit &&
		t.before.Seeds(pit.Side(), pit.Pit()) == t.capture.seeds-1
}

// onlyClaim finds a claim by a side in one line that does not come as soon, or a turn later, in the other.
func onlyClaim(side mancala.Side, with, without line) (index int, found bool) {
	index, found = with.claimBy(side, tacticTurns)
	_, anyway := without.claimBy(side, index+lastingTurns+1)
	return index, found && !anyway && without.known() > index
}

func (m *mistake) givenClaim() finding {
	index, found := onlyClaim(m.played.player.Other(), m.played, m.better)
	if !found {
		return finding{}
	}
	return finding{claimWeight(m.played.turns[0].before, index), func() Reason {
		t := m.played.turns[index]
		m.say("gives-claim", i18n.Values{"when": m.when(index), "move": m.name(t.claimMove), "pit": m.name(t.claimed)})
		m.sayBetter()
		return m.reason(GivesClaim, m.played.through(index))
	}}
}

func (m *mistake) missedClaim() finding {
	index, found := onlyClaim(m.played.player, m.better, m.played)
	if !found {
		return finding{}
	}
	return finding{claimWeight(m.played.turns[0].before, index), func() Reason {
		t := m.better.turns[index]
		if index == 0 {
			m.say("misses-claim", i18n.Values{"move": m.name(t.claimMove), "pit": m.name(t.claimed)})
		} else {
			m.say("misses-later-claim", i18n.Values{"better": m.name(m.better.first())})
			m.sayOwnClaim(t, index)
		}
		return m.reason(MissesClaim, m.better.through(index))
	}}
}

// hastyClaim finds a move that uses up the one claim, where the better line claims another pit.
func (m *mistake) hastyClaim() finding {
	index, found := m.better.claimBy(m.played.player, len(m.better.turns))
	hasty := m.played.turns[0]
	if !hasty.claims() || !found || m.better.turns[index].claimed == hasty.claimed {
		return finding{}
	}
	return finding{claimWeight(m.played.turns[0].before, lastingTurns), func() Reason {
		m.say("hasty-claim", i18n.Values{"pit": m.name(hasty.claimed), "better": m.name(m.better.first()), "wanted": m.name(m.better.turns[index].claimed)})
		return m.reason(HastyClaim, m.better.through(index))
	}}
}

// lastSeeds finds that the line played ends with the opponent sweeping up seeds that the better
// line denies them.
func (m *mistake) lastSeeds() finding {
	player, last := m.played.player, len(m.played.turns)-1
	swept := m.played.swept[player.Other()]
	seeds := swept - m.played.swept[player] - m.better.swept[player.Other()] + m.better.swept[player]
	key, kind := "runs-out", RunsOut
	if m.played.finishedFirst(player.Other(), m.rules) {
		key, kind = "finishes-last", FinishesLast
	} else if !m.played.ranOut(player) {
		return finding{}
	}
	// The seeds that the reason names must be a fair part of what is lost.
	lost := seeds
	if m.better.ending != "" {
		lost = max(lost, m.gap(max(last, len(m.better.turns))))
	}
	if !m.played.isEnding() || seeds <= 0 || 2*min(seeds, 2*swept) < lost || m.better.ranOut(m.played.out) && seeds < m.least {
		return finding{}
	}
	return finding{weigh(seeds, min(last, lastingTurns)), func() Reason {
		m.say(key, i18n.Values{"move": m.name(m.played.first()), "seeds": m.seeds(swept)})
		m.sayBetter()
		return m.reason(kind, m.played.whole())
	}}
}

// givenSeeds finds a move that sows into the opponent's row for nothing, where the better move
// keeps its seeds at home and still has more there as far as the lines go.
func (m *mistake) givenSeeds() finding {
	played, last := m.played.turns[0], min(m.window(), tacticTurns)-1
	held := func(l line) int {
		end := l.at(last).after
		return end.Lead(l.player) + rowLead(end, l.player)
	}
	if !seedsAtHomeCount(m.rules) || played.crossed == 0 || m.better.turns[0].crossed > 0 || held(m.better) <= held(m.played) {
		return finding{}
	}
	return finding{float64(m.least + 1), func() Reason {
		m.say("gives-seeds", i18n.Values{"move": m.name(m.played.first()), "seeds": m.seeds(played.crossed), "better": m.name(m.better.first())})
		return m.reason(GivesSeeds, m.played.through(1))
	}}
}

// seedsAtHomeCount reports whether it pays to keep seeds in one's own row: whoever runs out of
// moves first gets none of those that are left.
func seedsAtHomeCount(rules mancala.Rules) bool {
	options := rules.Options()
	return !options.Relay && !options.RelayNext && options.Leftovers != mancala.LeftoversFinisher && options.Leftovers != mancala.LeftoversNobody
}
