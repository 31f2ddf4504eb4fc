package analysis

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Cue is a sentence that explains an event of a move, shown while the move is animated.
type Cue struct {
	Kind  mancala.EventKind `json:"kind" enum:"lap,banked,decided,skip,house,end"`
	Event int               `json:"event"` // the index in Step.Events at which to show it; their count means after the last
	Text  string            `json:"text"`
	// You is the text as it is said to a side's own player, by side, if it speaks of that side.
	You map[string]string `json:"you,omitzero"`
}

// narrator puts one step into words.
type narrator struct {
	lang   i18n.Language
	names  Names
	before mancala.Position
	after  *mancala.Game
	effect moveEffect // zero unless the step is a move
	events []Event
	you    string // the side that is spoken to, if any
}

// cuesForEveryone returns the cues, each with its wording for the players that it speaks of.
func (n narrator) cuesForEveryone() []Cue {
	cues := n.cues()
	for _, side := range sides {
		if n.you = side.String(); len(cues) == 0 {
			break
		}
		for i, personal := range n.cues() {
			if personal.Text == cues[i].Text {
				continue
			} else if cues[i].You == nil {
				cues[i].You = map[string]string{}
			}
			cues[i].You[n.you] = personal.Text
		}
	}
	return cues
}

// key returns the key of a cue's text about a side, which has another for speaking to that side.
func (n narrator) key(side mancala.Side, name string) string {
	if side.String() == n.you {
		return "cue.you." + name
	}
	return "cue." + name
}

func (n narrator) say(side mancala.Side, name string) string {
	return n.lang.Text(n.key(side, name), n.names.of(n.lang, side))
}

func (n narrator) count(side mancala.Side, name string, seeds int, values ...i18n.Values) string {
	return n.lang.Count(n.key(side, name), seeds, append(values, n.names.of(n.lang, side))...)
}

// cueAt returns a cue for the first event of a kind, or for after the last event if there is none.
func (n narrator) cueAt(kind mancala.EventKind, text string) Cue {
	at := slices.IndexFunc(n.events, func(event Event) bool { return event.Kind == kind })
	if at < 0 {
		at = len(n.events)
	}
	return Cue{Kind: kind, Event: at, Text: text}
}

// cues returns the cues in the order of their events.
func (n narrator) cues() []Cue {
	var cues []Cue
	if n.before.FourRows() {
		cues = n.fourRowCues()
	} else {
		cues = n.twoRowCues()
	}
	for _, event := range n.events {
		switch event.Kind {
		case Skip:
			cues = append(cues, n.cueAt(Skip, n.lang.Count("cue.skip", event.Laps)))
		case mancala.LapLimit:
			cues = append(cues, n.cueAt(event.Kind, n.lang.Text("cue.lap-limit", i18n.Values{"laps": mancala.MaxLaps})))
		default:
		}
	}
	order.Stable(cues, func(a, b Cue) int { return a.Event - b.Event })
	return cues
}

func (n narrator) twoRowCues() []Cue {
	cues := []Cue{}
	add := func(kind mancala.EventKind, text string) { cues = append(cues, n.cueAt(kind, text)) }
	e := n.effect
	if e.lap {
		cues = append(cues, Cue{Kind: "lap", Event: 0, Text: n.lang.Text("cue.lap." + n.after.Rules().Option("origin"))})
	}
	if e.relays > 0 && n.after.Rules().Options().RelayNext {
		add(mancala.Relay, n.lang.Count("cue.relay-next", e.relays))
	} else if e.relays > 0 {
		add(mancala.Relay, n.lang.Count("cue.relay", e.relays))
	}
	if text := n.gains("four", e.fours); text != "" {
		add(mancala.Four, text)
	}
	if text := n.gains("collect", e.collected); text != "" {
		add(mancala.Collect, text)
	}
	switch {
	case e.claims:
		add(mancala.Claim, n.say(e.mover, "claim"))
	case e.barred == mancala.HasClaimed:
		add(mancala.BarredClaim, n.say(e.mover, "barred.has-claimed"))
	case e.barred != "":
		add(mancala.BarredClaim, n.lang.Text("cue.barred."+string(e.barred)))
	case len(e.captures) > 0:
		add(mancala.Capture, n.capture())
	}
	if e.voidSlam {
		add(mancala.VoidSlam, n.lang.Text("cue.void-slam"))
	}
	if e.extra {
		add(mancala.ExtraMove, n.say(e.mover, "extra-move"))
	}
	if seeds := n.bankedThisTurn(); seeds > 0 {
		add("banked", n.count(e.mover, "banked", seeds))
	}
	if text := n.sweep(); text != "" {
		add(mancala.Sweep, text)
	}
	_, already := majorityHolder(n.before)
	if side, decided := decidedFor(n.after); decided && !already {
		add("decided", n.say(side, "decided"))
	}
	return cues
}

// bankedThisTurn returns what the mover's turn has added to their store so far, in a game with
// relays, where that is too much to follow by eye.
func (n narrator) bankedThisTurn() int {
	if len(n.effect.events) == 0 || !n.after.Rules().Options().Relay {
		return 0
	}
	mover, history := n.effect.mover, n.after.History()
	start := len(history) - 1
	for start > 0 && history[start-1].Turn() == mover {
		start--
	}
	return n.before.Store(mover) - history[start].Store(mover) + n.effect.banked()
}

func (n narrator) capture() string {
	e := n.effect
	first := e.captures[0]
	var why string
	switch {
	case n.after.Rules().Options().Capture.Beyond:
		why = n.lang.Text("cue.why.beyond")
	case e.last.Side != e.mover && n.after.Rules().Options().Capture.Even:
		why = n.lang.Text(n.key(first.Side, "why.even"), i18n.Values{"seeds": first.Seeds})
	case e.last.Side != e.mover && len(e.captures) == 1:
		why = n.count(first.Side, "why.count", first.Seeds)
	case e.last.Side != e.mover:
		why = n.say(first.Side, "why.run."+n.after.Rules().Option("capture"))
	case first.Side == e.mover:
		why = n.say(e.mover, "why.alone")
	case len(e.captures) == 1:
		why = n.say(e.mover, "why.facing")
	default:
		why = n.say(e.mover, "why.both")
	}
	return n.count(e.mover, "capture", e.capturedSeeds(), i18n.Values{"why": why})
}

// gains says how many seeds each side got in one way, the mover first.
func (n narrator) gains(name string, bySide [2]int) string {
	var sentences []string
	for _, side := range []mancala.Side{n.effect.mover, n.effect.mover.Other()} {
		if seeds := bySide[side]; seeds > 0 {
			sentences = append(sentences, n.count(side, name, seeds))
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
			text += " " + n.count(side, "sweep.takes", seeds)
		}
	}
	final := n.after.Position()
	if left := final.Row(mancala.South) + final.Row(mancala.North); left > 0 {
		text += " " + n.lang.Count("cue.sweep.nobody", left)
	}
	if text == "" {
		return ""
	}
	ending := n.after.Ending()
	if ending == mancala.EmptyRow || ending == mancala.NoMove {
		return n.say(n.sideOutOfMoves(), "sweep."+string(ending)) + text
	}
	return n.lang.Text("cue.sweep."+string(ending)) + text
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
