package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
)

func (n narrator) fourRowCues() []Cue {
	cues, e := []Cue{}, n.effect
	addIf := func(holds bool, kind mancala.EventKind, text string) {
		if holds {
			cues = append(cues, n.cueAt(kind, text))
		}
	}
	addIf(e.has(mancala.Tax), mancala.Tax, n.lang.Text("cue.bao.tax"))
	addIf(len(e.captures) > 0, mancala.CaptureToHand, n.count(e.mover, "bao.capture", e.capturedSeeds()))
	addIf(len(e.captures) == 0 && e.relays > 0, mancala.Relay, n.lang.Count("cue.relay", e.relays))
	for _, side := range sides {
		if emptied := e.emptiesHouse(side); emptied >= 0 {
			house := e.placeOf(e.events[emptied])
			at := slices.IndexFunc(n.events, func(event Event) bool { return event.House && event.At == house || event.Kind == Skip })
			cues = append(cues, Cue{Kind: "house", Event: at, Text: n.say(side, "bao.house-lost")})
		}
	}
	addIf(e.has(mancala.StopAtHouse), mancala.StopAtHouse, n.lang.Text("cue.bao.stop-at-house"))
	addIf(e.has(mancala.StopAtBlock), mancala.StopAtBlock, n.lang.Text("cue.bao.stop-at-block"))
	addIf(e.has(mancala.Block), mancala.Block, n.say(e.mover.Other(), "bao.block"))
	ending, loser := n.after.Ending(), n.after.Position().Turn()
	addIf(ending == mancala.EmptyRow, "end", n.say(loser, "bao.empty-row"))
	addIf(ending == mancala.NoMove, "end", n.say(loser, "sweep.no-move"))
	addIf(ending == mancala.Repetition || ending == mancala.Limit, "end", n.lang.Text("cue.sweep."+string(ending)))
	return cues
}
