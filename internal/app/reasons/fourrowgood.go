package reasons

import (
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// fourRowPoint says why the first move of a four-row line is good.
func (g *goodMove) fourRowPoint() Reason {
	move := i18n.Values{"move": g.moves(g.turns[0].moves)}
	switch {
	case g.won():
		g.say("bao.wins", move, i18n.Values{"moves": g.winIn(g.line)})
		return g.reason(ForcesWin, g.whole())
	case len(g.game.Legal()) == 1:
		g.say("bao.only-move", move)
		return g.reason(OnlyMove, g.through(0))
	}
	if best := weightiest(g.fourRowGain(), g.fourRowDefence(), g.block()); best.reason != nil {
		return best.reason()
	}
	g.say("unclear-move")
	g.say("bao.long-run", move)
	return g.reason(Unclear, g.through(unclearTurns-1))
}

// fourRowAim finds how a line meets a puzzle's aim. A win meets any.
func (g *goodMove) fourRowAim(aim Aim) finding {
	switch {
	case g.won():
	case aim == ToGain:
		return g.fourRowGain()
	case aim == ToDefend:
		return g.fourRowDefence()
	}
	return finding{}
}

// fourRowGain finds the player's best capture. A later one counts only for what it adds to the lead.
func (g *goodMove) fourRowGain() (best finding) {
	for index := 0; index < min(len(g.turns), fourRowTurns); index += 2 {
		t := g.turns[index]
		seeds := t.captured
		if index > 0 {
			seeds = min(seeds, (g.lead(index+1)-g.game.Position().Lead(g.player))/2)
		}
		if seeds < 1 || index > 0 && seeds < g.least {
			continue
		}
		best = weightiest(best, finding{weigh(seeds, 2*index), func() Reason {
			r := g.explainGain(index)
			if !t.takesHouse() {
				return r
			}
			g.say("bao.takes-house")
			return g.reason(r.Kind, g.through(index))
		}})
	}
	return best
}

// fourRowDefence finds that the most which the opponent can capture is far less after the move.
func (g *goodMove) fourRowDefence() finding {
	opponent := g.player.Other()
	threat, after := threatsOf(g.rules, g.game.Position(), opponent).capture, threatsOf(g.rules, g.turns[0].after, opponent).capture
	saved := threat.seeds - after.seeds
	if saved <= g.least || saved < after.seeds {
		return finding{}
	}
	return finding{weigh(saved, 1), func() Reason {
		g.say("bao.threat", i18n.Values{"threat": g.moves([]mancala.Move{threat.move}), "seeds": g.seeds(threat.seeds), "from": g.from(threat.pits)})
		if move := (i18n.Values{"move": g.moves(g.turns[0].moves)}); after.seeds == 0 {
			g.say("bao.defends.all", move)
		} else {
			g.say("bao.defends.some", move, i18n.Values{"seeds": g.seeds(after.seeds)})
		}
		return g.reason(Defends, g.through(1))
	}}
}

func (g *goodMove) block() finding {
	t := g.turns[0]
	if !t.blocks() {
		return finding{}
	}
	return finding{float64(max(t.after.Seeds(g.player.Other(), t.blocked.Pit()), g.at(2).captured)), func() Reason {
		g.say("bao.blocks", i18n.Values{"move": g.moves(t.moves), "pit": g.name(t.blocked)})
		return g.reason(Blocks, g.through(2))
	}}
}
