package reasons

import (
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// nearWin is the longest win, in the winner's moves, that explains a move better than a capture does.
	nearWin = 3
	// fourRowTurns is how far ahead a capture still explains a four-row move. Each turn changes so
	// much of the board that nobody sees further.
	fourRowTurns = 6
	housePit     = 4
)

// fault is what is wrong with a four-row move.
type fault struct {
	kind   Kind
	weight float64 // about how many seeds it accounts for
	shown  []mancala.Move
	// namesBetter is set if the words give the better move away.
	namesBetter bool
	tell        func()
}

func gravest(faults ...fault) (worst fault) {
	for _, f := range faults {
		if f.weight > worst.weight {
			worst = f
		}
	}
	return worst
}

// findFault tries the kinds of fault in order, from those that are the easiest to see.
func (m *mistake) findFault() (_ fault, isNearWin bool) {
	win := gravest(m.allowedWin(), m.missedWin())
	if win.tell != nil && movesToWin(len(win.shown)) <= nearWin {
		return win, true
	}
	for _, f := range []fault{gravest(m.captureSwing(), m.allowedBlock()), m.emptiedHouse(), m.strippedRow(), win, m.captureTally()} {
		if f.tell != nil {
			return f, false
		}
	}
	return fault{kind: Unclear}, false
}

func (m *mistake) fourRowReason() Reason {
	f, isNearWin := m.findFault()
	slip := m.saySlip()
	if f.tell == nil {
		if slip == "" {
			m.say("unclear-move")
		}
		m.say("bao.long-run", i18n.Values{"move": m.betterMove()})
		f.shown = m.better.through(unclearTurns - 1)
	} else if f.tell(); !f.namesBetter {
		m.say("bao.better", i18n.Values{"better": m.betterMove()})
	}
	if slip != "" && !isNearWin {
		f.kind = slip
	}
	return m.reason(f.kind, f.shown)
}

// fourRowTry words a fault without a hint of the better move.
func (m *mistake) fourRowTry() (_ Reason, found bool) {
	if m.lacksLine() {
		return Reason{}, false
	}
	f, _ := m.findFault()
	switch {
	case f.tell == nil:
		return Reason{}, false
	case f.namesBetter:
		m.say("try." + string(f.kind))
		return m.reason(f.kind, m.played.whole()), true
	}
	f.tell()
	return m.reason(f.kind, f.shown), true
}

func (m *mistake) betterMove() string { return m.moves(m.better.turns[0].moves) }

// saySlip says so if the move starts from the same pit as the better one, and returns that kind of mistake.
func (m *mistake) saySlip() Kind {
	played, better := m.played.first(), m.better.first()
	switch {
	case played.Pit() != better.Pit() || played == better:
		return ""
	case played.Direction() != better.Direction():
		m.say("bao.wrong-direction")
		return WrongDirection
	case played.Safari():
		m.say("bao.should-stop")
	default:
		m.say("bao.should-go-on")
	}
	return WrongHouseChoice
}

// movesToWin counts the winner's moves in a line of so many turns. The winner has the last.
func movesToWin(turns int) int { return (turns + 1) / 2 }

func (w *writer) winIn(l line) string {
	return w.lang.Count("reason.bao.moves", movesToWin(len(l.turns)))
}

func (l line) lost() bool { return string(l.winner) == l.player.Other().String() }

func (m *mistake) allowedWin() fault {
	if !m.played.lost() || m.better.lost() || len(m.played.turns) < 2 {
		return fault{}
	}
	return fault{AllowsWin, weigh(1, len(m.played.turns)), m.played.whole(), false, func() {
		m.say("bao.allows-win", i18n.Values{"move": m.moves(m.played.turns[1].moves), "moves": m.winIn(m.played)})
	}}
}

func (m *mistake) missedWin() fault {
	if !m.better.won() || m.played.won() {
		return fault{}
	}
	return fault{MissesForcedWin, weigh(1, len(m.better.turns)), m.better.whole(), true, func() {
		m.say("bao.misses-win", i18n.Values{"move": m.betterMove(), "moves": m.winIn(m.better)})
	}}
}

// captureSwing finds the turn in which the lines' captures differ the most, and are not made up
// for. A captured seed changes sides, so it counts twice in a gap.
func (m *mistake) captureSwing() (worst fault) {
	for index := range min(m.window(), fourRowTurns) {
		gainer, other, explain := m.better.at(index), m.played.at(index), m.missedCapture
		if index%2 == 1 {
			gainer, other, explain = other, gainer, m.allowedCapture
		}
		if seeds := min(gainer.captured-other.captured, m.lastingGap(index)/2); seeds >= m.least {
			f := explain(index)
			f.weight = weigh(seeds, index)
			worst = gravest(worst, f)
		}
	}
	return worst
}

func (m *mistake) missedCapture(index int) fault {
	t := m.better.turns[index]
	if index > 0 {
		return fault{kind: MissesTrap, shown: m.better.through(index), namesBetter: true, tell: func() {
			m.say("misses-trap", i18n.Values{"moves": m.betterMove()})
			m.sayOwnGain(t, index)
		}}
	}
	return fault{kind: MissesLarger, shown: t.moves, namesBetter: true, tell: func() {
		m.say("misses-capture", m.captureValues(t))
		m.say("bao.captures-only", i18n.Values{"seeds": m.seeds(m.played.turns[0].captured)})
	}}
}

func (w *writer) captureValues(t turn) i18n.Values {
	return i18n.Values{"moves": w.moves(t.moves), "seeds": w.seeds(t.captured), "from": w.from(t.capture.pits)}
}

// takesHouse reports whether a turn captures the other side's house.
func (t turn) takesHouse() bool {
	other := t.before.Turn().Other()
	return t.before.House(other, housePit) && !t.after.House(other, housePit)
}

func (m *mistake) allowedCapture(index int) fault {
	t := m.played.turns[index]
	f, house := fault{kind: ExposesPit, shown: m.played.through(index)}, t.before.Seeds(m.reader, housePit)
	switch taken := t.capture; {
	case index > 1:
		f.kind, f.tell = AllowsTrap, func() { m.say("allows-trap", m.captureValues(t), i18n.Values{"when": m.when(index)}) }
	case t.takesHouse() && 2*house >= taken.seeds:
		f.kind, f.tell = LosesHouse, func() {
			m.name(taken.pits...)
			m.say("bao.loses-house", i18n.Values{"move": m.moves(t.moves), "seeds": m.seeds(house)})
		}
	case 3*taken.largestSeeds >= 2*taken.seeds:
		f.tell = func() {
			m.say("bao.exposes-pit", i18n.Values{"seeds": m.seeds(taken.largestSeeds), "pit": m.name(taken.largest), "move": m.moves(t.moves)})
		}
	default:
		f.tell = func() { m.say("allows-capture", m.captureValues(t)) }
	}
	return f
}

func (t turn) blocks() bool { return t.blocked != mancala.Move{} }

// allowedBlock finds a reply that blocks a pit, where the reply to the better move does not.
func (m *mistake) allowedBlock() fault {
	reply := m.played.at(1)
	if !reply.blocks() || m.better.at(1).blocks() {
		return fault{}
	}
	seeds := max(reply.after.Seeds(m.reader, reply.blocked.Pit()), m.played.at(3).captured)
	return fault{AllowsBlock, weigh(seeds, 2), m.played.through(3), false, func() {
		m.say("bao.allows-block", i18n.Values{"move": m.moves(reply.moves), "pit": m.name(reply.blocked)})
	}}
}

// emptiedHouse finds a move that lifts its own house, where the better one keeps it through the reply.
func (m *mistake) emptiedHouse() fault {
	played := m.played.turns[0]
	if !played.before.House(m.reader, housePit) || played.after.House(m.reader, housePit) || !m.better.at(1).after.House(m.reader, housePit) {
		return fault{}
	}
	return fault{LosesHouse, 1, played.moves, false, func() { m.say("bao.empties-house", i18n.Values{"move": m.moves(played.moves)}) }}
}

func frontRow(position mancala.Position, side mancala.Side) (seeds int) {
	for pit := range mancala.RowPits {
		seeds += position.Seeds(side, pit)
	}
	return seeds
}

// strippedRow finds a move that leaves far fewer seeds in the front row than the better one, with
// the reply too.
func (m *mistake) strippedRow() fault {
	front := func(l line, index int) int { return frontRow(l.at(index).after, m.reader) }
	left, kept := front(m.played, 0), front(m.better, 0)
	if kept-left <= m.least || 3*left > 2*kept || front(m.played, 1) >= front(m.better, 1) {
		return fault{}
	}
	return fault{StripsFrontRow, 1, m.played.through(1), true, func() {
		m.say("bao.strips-front-row", i18n.Values{"seeds": m.seeds(left), "better": m.betterMove(), "more": kept})
	}}
}

// captureTally adds up the captures, when no single turn explains a mistake.
func (m *mistake) captureTally() fault {
	turns := min(m.window(), tacticTurns) / 2 * 2
	if turns < lastingTurns {
		return fault{}
	}
	played, better, gap := m.played.tally(turns), m.better.tally(turns), m.gap(turns-1)/2
	found := func(kind Kind, shown line, seeds, fewer int) fault {
		if min(seeds-fewer, gap) < m.least {
			return fault{}
		}
		return fault{kind, float64(seeds - fewer), shown.through(turns - 1), true, func() {
			m.say("bao."+string(kind), i18n.Values{
				"turns": m.lang.Count("reason.next-turns", turns/2), "seeds": m.seeds(seeds), "better": m.betterMove(), "fewer": fewer,
			})
		}}
	}
	return gravest(found(LeaksSeeds, m.played, played.lost, better.lost), found(CapturesLess, m.better, better.won, played.won))
}
