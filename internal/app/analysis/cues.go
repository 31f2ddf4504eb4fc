package analysis

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Cue is a sentence that explains an event of a move, shown while the move is animated.
type Cue struct {
	Kind  mancala.EventKind `json:"kind" enum:"lap,decided"`
	Event int               `json:"event"` // the index in Step.Events at which to show it; their count means after the last
	Text  string            `json:"text"`
}

// narrator puts one step into words.
type narrator struct {
	lang   i18n.Language
	names  Names
	before mancala.Position
	after  *mancala.Game
	effect moveEffect // zero unless the step is a move
	events []Event
}

func (n narrator) cues() []Cue {
	cues := []Cue{}
	add := func(kind mancala.EventKind, text string) {
		at := slices.IndexFunc(n.events, func(event Event) bool { return event.Kind == kind })
		if at < 0 {
			at = len(n.events)
		}
		cues = append(cues, Cue{Kind: kind, Event: at, Text: text})
	}
	e := n.effect
	if e.lap {
		cues = append(cues, Cue{Kind: "lap", Event: 0, Text: n.lang.Text("cue.lap." + n.after.Rules().Option("origin"))})
	}
	if e.relays > 0 {
		add(mancala.Relay, n.lang.Count("cue.relay", e.relays))
	}
	if text := n.collected(); text != "" {
		add(mancala.Collect, text)
	}
	switch {
	case e.claims:
		add(mancala.Claim, n.lang.Text("cue.claim", n.name(e.mover)))
	case e.barred != "":
		add(mancala.BarredClaim, n.lang.Text("cue.barred."+string(e.barred), n.name(e.mover)))
	case len(e.captures) > 0:
		add(mancala.Capture, n.capture())
	}
	if e.voidSlam {
		add(mancala.VoidSlam, n.lang.Text("cue.void-slam"))
	}
	if e.extra {
		add(mancala.ExtraMove, n.lang.Text("cue.extra-move", n.name(e.mover)))
	}
	if text := n.sweep(); text != "" {
		add(mancala.Sweep, text)
	}
	_, already := majorityHolder(n.before)
	if side, decided := decidedFor(n.after); decided && !already {
		add("decided", n.lang.Text("cue.decided", n.name(side)))
	}
	return cues
}

func (n narrator) name(side mancala.Side) i18n.Values { return n.names.of(n.lang, side) }

func (n narrator) capture() string {
	e := n.effect
	first := e.captures[0]
	var why string
	switch {
	case e.last.Side != e.mover && n.after.Rules().Options().Capture.Even:
		why = n.lang.Text("cue.why.even", i18n.Values{"seeds": first.Seeds})
	case e.last.Side != e.mover && len(e.captures) == 1:
		why = n.lang.Count("cue.why.count", first.Seeds)
	case e.last.Side != e.mover:
		why = n.lang.Text("cue.why.run." + n.after.Rules().Option("capture"))
	case first.Side == e.mover:
		why = n.lang.Text("cue.why.alone")
	case len(e.captures) == 1:
		why = n.lang.Text("cue.why.facing")
	default:
		why = n.lang.Text("cue.why.both")
	}
	return n.lang.Count("cue.capture", e.capturedSeeds(), n.name(e.mover), i18n.Values{"why": why})
}

// collected says who got the seeds that fell in claimed pits, the mover first.
func (n narrator) collected() string {
	var sentences []string
	for _, side := range []mancala.Side{n.effect.mover, n.effect.mover.Other()} {
		if seeds := n.effect.collected[side]; seeds > 0 {
			sentences = append(sentences, n.lang.Count("cue.collect", seeds, n.name(side)))
		}
	}
	return strings.Join(sentences, " ")
}

// sweep says why the game ended and who got the last seeds, or nothing if there were none to share out.
func (n narrator) sweep() string {
	switch n.after.Ending() {
	case "", mancala.Majority, mancala.Resignation, mancala.Forfeit, mancala.Timeout, mancala.DrawAgreed:
		return ""
	default:
	}
	got := make(map[string]int)
	for _, event := range n.events {
		if event.Kind == mancala.Sweep {
			got[event.To] += event.Seeds
		}
	}
	text := ""
	for _, side := range sides {
		if seeds := got[side.String()]; seeds > 0 {
			text += " " + n.lang.Count("cue.sweep.takes", seeds, n.name(side))
		}
	}
	final := n.after.Position()
	if left := final.Row(mancala.South) + final.Row(mancala.North); left > 0 {
		text += " " + n.lang.Count("cue.sweep.nobody", left)
	}
	if text == "" {
		return ""
	}
	return n.lang.Text("cue.sweep."+string(n.after.Ending()), n.name(n.sideOutOfMoves())) + text
}

// sideOutOfMoves returns the owner of the empty row, or else the side that could not move.
func (n narrator) sideOutOfMoves() mancala.Side {
	final := n.after.Position()
	if n.after.Ending() != mancala.EmptyRow {
		return final.Turn()
	}
	sweptFromSouth := func(event mancala.Event) bool { return event.Kind == mancala.Sweep && event.Side == mancala.South }
	if final.Row(mancala.South) > 0 || slices.ContainsFunc(n.effect.events, sweptFromSouth) {
		return mancala.North
	}
	return mancala.South
}
