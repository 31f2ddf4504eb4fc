package reasons

import (
	"slices"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// goodMove looks for the point of a line.
type goodMove struct {
	writer
	line
	game  *mancala.Game
	least int // the fewest seeds that are worth a reason
}

func newGoodMove(lang i18n.Language, game *mancala.Game, moves []mancala.Move) *goodMove {
	return &goodMove{newWriter(lang, game), playLine(game, moves), game, leastGain(game.Position())}
}

// ForGoodMove says why the first move of a line is good. game stands before that move.
func ForGoodMove(lang i18n.Language, game *mancala.Game, moves []mancala.Move) Reason {
	g := newGoodMove(lang, game, moves)
	switch {
	case len(g.turns) == 0:
		g.say("unclear-move")
		return g.reason(Unclear, nil)
	case g.rules.FourRows():
		return g.fourRowPoint()
	case len(g.turns) == 1 && g.won():
		g.say("wins", i18n.Values{"moves": g.moves(g.whole())})
		return g.reason(Wins, g.whole())
	case len(game.Legal()) == 1 && len(g.turns[0].moves) == 1:
		g.say("only-move", i18n.Values{"move": g.name(g.first())})
		return g.reason(OnlyMove, g.through(0))
	}
	if best := weightiest(g.claim(), g.gain(), g.defence(), g.lastSeeds()); best.reason != nil {
		return best.reason()
	}
	if best := weightiest(g.laterWin(), g.keptSeeds()); best.reason != nil {
		return best.reason()
	}
	g.say("unclear-good", i18n.Values{"move": g.name(g.first())})
	return g.reason(Unclear, g.through(unclearTurns-1))
}

// sayOwnGain says what the player takes in a later turn.
func (w *writer) sayOwnGain(t turn, index int) {
	if t.isChain(w.rules) {
		w.say("later-chain", i18n.Values{"when": w.when(index), "moves": w.moves(t.moves), "seeds": w.seeds(t.banked)})
		w.sayFours(t)
		return
	}
	w.say("later-capture", i18n.Values{"when": w.when(index), "moves": w.moves(t.toCapture()), "seeds": w.captured(t.capture), "from": w.from(t.capture.pits)})
}

func (w *writer) sayOwnClaim(t turn, index int) {
	w.say("later-claim", i18n.Values{"when": w.when(index), "move": w.name(t.claimMove), "pit": w.name(t.claimed)})
}

func (g *goodMove) claim() finding {
	index, found := g.claimBy(g.player, tacticTurns)
	if !found {
		return finding{}
	}
	return finding{claimWeight(g.game.Position(), index), func() Reason {
		t := g.turns[index]
		if index == 0 {
			g.say("claims", i18n.Values{"move": g.name(t.claimMove), "pit": g.name(t.claimed)})
			return g.reason(Claims, g.through(0))
		}
		g.say("prepares-claim", i18n.Values{"move": g.name(g.first())})
		g.sayOwnClaim(t, index)
		return g.reason(PreparesClaim, g.through(index))
	}}
}

// gain finds the player's best turn. A later one counts only for what it adds to the lead.
func (g *goodMove) gain() (best finding) {
	for index := 0; index < min(len(g.turns), tacticTurns); index += 2 {
		t := g.turns[index]
		seeds := t.banked
		if index > 0 {
			seeds = min(seeds, g.lead(index+1)-g.game.Position().Lead(g.player))
		}
		if (t.capture.seeds > 0 || t.isChain(g.rules) && (len(t.moves) > 1 || t.banked > 1)) && (index == 0 || seeds >= g.least) {
			best = weightiest(best, finding{weigh(seeds, 2*index), func() Reason { return g.explainGain(index) }})
		}
	}
	return best
}

func (g *goodMove) explainGain(index int) Reason {
	t, kind := g.turns[index], PreparesCapture
	switch {
	case index > 0:
		g.say("prepares-capture", i18n.Values{"moves": g.moves(g.turns[0].moves)})
		g.sayOwnGain(t, index)
	case t.isChain(g.rules):
		kind = t.chainKind(Chain, CollectsFours)
		g.say("chain", i18n.Values{"moves": g.moves(t.moves), "seeds": g.seeds(t.banked)})
		g.sayFours(t)
	default:
		kind = Captures
		g.say("captures", i18n.Values{"moves": g.moves(t.toCapture()), "seeds": g.captured(t.capture), "from": g.from(t.capture.pits)})
	}
	return g.reason(kind, g.through(index))
}

// defence finds a threat of the opponent's that is gone after the player's turn.
func (g *goodMove) defence() finding {
	opponent := g.player.Other()
	before, after := threatsOf(g.rules, g.game.Position(), opponent), threatsOf(g.rules, g.turns[0].after, opponent)
	var claim, capture finding
	if threat := before.claim; threat.claims() && !after.claim.claims() {
		claim = finding{claimWeight(g.game.Position(), 1), func() Reason {
			g.say("stops-claim", i18n.Values{"move": g.name(g.first()), "threat": g.name(threat.claimMove), "pit": g.name(threat.claimed)})
			return g.reason(StopsClaim, g.through(1))
		}}
	}
	if threat := before.capture; threat.seeds-after.capture.seeds >= g.least {
		capture = finding{weigh(threat.seeds-after.capture.seeds, 1), func() Reason {
			g.say("defends", i18n.Values{"moves": g.moves(g.turns[0].moves), "threat": g.name(threat.move), "seeds": g.captured(threat), "from": g.lostFrom(threat.pits)})
			return g.reason(Defends, g.through(1))
		}}
	}
	return weightiest(claim, capture)
}

// lastSeeds finds that the line ends with the player sweeping up most of what is left.
func (g *goodMove) lastSeeds() finding {
	swept, kind := g.swept[g.player], Outlasts
	if g.finishedFirst(g.player, g.rules) {
		kind = FinishesFirst
	}
	if !g.isEnding() || kind == Outlasts && !g.ranOut(g.player.Other()) {
		return finding{}
	}
	return finding{weigh(swept-g.swept[g.player.Other()], min(len(g.turns), lastingTurns)), func() Reason {
		g.say(string(kind), i18n.Values{"move": g.name(g.first()), "seeds": g.seeds(swept)})
		return g.reason(kind, g.whole())
	}}
}

// laterWin finds that the line ends with the player's win, however the seeds come.
func (g *goodMove) laterWin() finding {
	if !g.won() {
		return finding{}
	}
	return finding{2, func() Reason {
		end := g.at(len(g.turns)).after
		g.say("wins-later", i18n.Values{"move": g.name(g.first()), "yours": end.Store(g.player), "theirs": end.Store(g.player.Other())})
		return g.reason(Wins, g.whole())
	}}
}

// keptSeeds finds a move that keeps its seeds at home late in the game, where another would not.
func (g *goodMove) keptSeeds() finding {
	position, legal := g.game.Position(), g.game.Legal()
	generous := slices.IndexFunc(legal, func(move mancala.Move) bool { return playLine(g.game, []mancala.Move{move}).turns[0].crossed > 0 })
	late := 2*(position.Row(mancala.South)+position.Row(mancala.North)) <= position.Total()
	if !seedsAtHomeCount(g.rules) || !late || g.turns[0].crossed > 0 || generous < 0 {
		return finding{}
	}
	return finding{1, func() Reason {
		g.say("keeps-seeds", i18n.Values{"move": g.name(g.first()), "other": g.name(legal[generous])})
		return g.reason(KeepsSeeds, g.through(1))
	}}
}
