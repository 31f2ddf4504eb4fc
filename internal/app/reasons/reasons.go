// Package reasons says why a move is good or bad, in the terms of the game. It does not search.
// It is given the lines that a search expects, plays them by the rules, and states only what it
// sees happen there. docs/guide/analysis.md lists the kinds of reason.
package reasons

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Kind is a kind of reason.
type Kind string

// The kinds of mistake.
const (
	MissesWin     Kind = "misses-win"
	AllowsCapture Kind = "allows-capture"
	LeavesOdd     Kind = "leaves-odd"
	AllowsChain   Kind = "allows-chain"
	AllowsTrap    Kind = "allows-trap"
	MissesCapture Kind = "misses-capture"
	MissesChain   Kind = "misses-chain"
	MissesTrap    Kind = "misses-trap"
	LeaksSeeds    Kind = "leaks-seeds"
	GainsLess     Kind = "gains-less"
	GivesClaim    Kind = "gives-claim"
	MissesClaim   Kind = "misses-claim"
	HastyClaim    Kind = "hasty-claim"
	FeedsClaim    Kind = "feeds-claim"
	RunsOut       Kind = "runs-out"
	FinishesLast  Kind = "finishes-last"
	GivesSeeds    Kind = "gives-seeds"
	AllowsFours   Kind = "allows-fours"
	MissesFours   Kind = "misses-fours"
	GivesFours    Kind = "gives-fours"
)

// The kinds of mistake that only four-row games have. They share the traps and [LeaksSeeds].
const (
	AllowsWin        Kind = "allows-win"
	MissesForcedWin  Kind = "misses-forced-win"
	ExposesPit       Kind = "exposes-pit"
	LosesHouse       Kind = "loses-house"
	MissesLarger     Kind = "misses-larger-capture"
	WrongDirection   Kind = "wrong-direction"
	WrongHouseChoice Kind = "wrong-house-choice"
	StripsFrontRow   Kind = "strips-front-row"
	AllowsBlock      Kind = "allows-block"
	CapturesLess     Kind = "captures-less"
)

// The kinds of good move.
const (
	OnlyMove        Kind = "only-move"
	Wins            Kind = "wins"
	Captures        Kind = "captures"
	Chain           Kind = "chain"
	Claims          Kind = "claims"
	Defends         Kind = "defends"
	StopsClaim      Kind = "stops-claim"
	PreparesCapture Kind = "prepares-capture"
	PreparesClaim   Kind = "prepares-claim"
	Outlasts        Kind = "outlasts"
	FinishesFirst   Kind = "finishes-first"
	KeepsSeeds      Kind = "keeps-seeds"
	CollectsFours   Kind = "collects-fours"
	ForcesWin       Kind = "forces-win" // in a four-row game, in place of Wins
	Blocks          Kind = "blocks"
)

// Unclear is the kind of a move, good or bad, for which nothing concrete was found.
const Unclear Kind = "unclear"

// Kinds returns the kinds that [ForMistake] gives, with Unclear last.
func Kinds() []Kind {
	return []Kind{
		MissesWin, AllowsCapture, LeavesOdd, AllowsChain, AllowsTrap, MissesCapture, MissesChain, MissesTrap,
		LeaksSeeds, GainsLess, GivesClaim, MissesClaim, HastyClaim, FeedsClaim, RunsOut, FinishesLast, GivesSeeds,
		AllowsFours, MissesFours, GivesFours, AllowsWin, MissesForcedWin, ExposesPit, LosesHouse, MissesLarger,
		WrongDirection, WrongHouseChoice, StripsFrontRow, AllowsBlock, CapturesLess, Unclear,
	}
}

// Title names a kind of mistake as a habit.
func (k Kind) Title(lang i18n.Language) string { return lang.Text("reason.title." + string(k)) }

// Advice says in a sentence how to avoid a kind of mistake.
func (k Kind) Advice(lang i18n.Language) string { return lang.Text("reason.advice." + string(k)) }

// Reason explains a move to the player who makes it.
type Reason struct {
	Kind Kind `json:"kind"`
	// Text names pits by their letters or, under rules with the landing notation, by their numbers.
	Text string `json:"text"`
	// Template is the same text with each pit as its letter in braces, for boards with other labels.
	// Four-row boards have only one set of names, so there it has no braces.
	Template string   `json:"template"`
	Pits     []string `json:"pits"` // the pits that the text names, such as "C" or "a5"
	// Line starts in the position before the move, and ends where the point is visible. It begins
	// with the better move if the point is something that the player missed.
	Line string `json:"line"`
}

// WithLabels returns the text with other names for the pits.
func (r Reason) WithLabels(label func(mancala.Move) string) string {
	var pairs []string
	for _, letter := range r.Pits {
		var pit mancala.Move
		if pit.UnmarshalText([]byte(letter)) == nil {
			pairs = append(pairs, "{"+letter+"}", label(pit))
		}
	}
	return strings.NewReplacer(pairs...).Replace(r.Template)
}

// writer puts one reason into words, and notes the pits that it names.
type writer struct {
	lang      i18n.Language
	rules     mancala.Rules
	reader    mancala.Side // who is spoken to
	sentences []string
	pits      []string
}

func newWriter(lang i18n.Language, game *mancala.Game) writer {
	return writer{lang: lang, rules: game.Rules(), reader: game.Position().Turn()}
}

func (w *writer) say(key string, values ...i18n.Values) {
	w.sentences = append(w.sentences, w.lang.Text("reason."+key, values...))
}

// name returns the placeholders of some pits or, in a four-row game, their names.
func (w *writer) name(pits ...mancala.Move) string {
	names := make([]string, len(pits))
	for i, pit := range pits {
		name := pit.String()
		if names[i] = "{" + name + "}"; w.rules.FourRows() {
			name = name[:len("A1")]
			names[i] = name
		}
		if !slices.Contains(w.pits, name) {
			w.pits = append(w.pits, name)
		}
	}
	return strings.Join(names, ", ")
}

// moves names the moves of one turn, as in "pit C" or "pits F, E, F", or the one move of a
// four-row turn, as in "A6L".
func (w *writer) moves(moves []mancala.Move) string {
	if w.rules.FourRows() {
		w.name(moves...)
		return mancala.FormatMoves(moves)
	}
	if len(moves) > 1 {
		return w.lang.Text("reason.moves", i18n.Values{"pits": w.name(moves...)})
	}
	return w.lang.Text("reason.move", i18n.Values{"pits": w.name(moves...)})
}

func (w *writer) seeds(count int) string { return w.lang.Count("reason.seeds", count) }

// captured says how many seeds a capture takes from the other row, which is what the board shows there.
func (w *writer) captured(c capture) string {
	if c.withOwn {
		return w.lang.Text("reason.with-own", i18n.Values{"seeds": w.seeds(c.seeds)})
	}
	return w.seeds(c.seeds)
}

// from says which pits a capture empties, as in "from your pits 3, 4". Under capture=beyond they
// may be in either row.
func (w *writer) from(pits []mancala.Move) string { return w.fromRows(pits, "theirs") }

// lostFrom is from for a capture of the opponent's.
func (w *writer) lostFrom(pits []mancala.Move) string { return w.fromRows(pits, "their-own") }

func (w *writer) fromRows(pits []mancala.Move, opponents string) string {
	var phrases []string
	for i, whose := range []string{"yours", opponents} {
		row := slices.DeleteFunc(slices.Clone(pits), func(pit mancala.Move) bool { return (pit.Side() == w.reader) != (i == 0) })
		if len(row) > 1 {
			whose += "-several"
		}
		if len(row) > 0 {
			phrases = append(phrases, w.lang.Text("reason.from."+whose, i18n.Values{"pits": w.name(row...)}))
		}
	}
	if len(phrases) > 1 {
		return w.lang.Text("reason.from.both", i18n.Values{"yours": phrases[0], "theirs": phrases[1]})
	}
	return strings.Join(phrases, "")
}

// sayFours says how much of what a turn banks comes from fours, if any does.
func (w *writer) sayFours(t turn) {
	if t.fours > 0 {
		w.say("of-fours", i18n.Values{"seeds": w.seeds(t.fours)})
	}
}

// when says how far off a turn of a line is, counting the turns of the side that plays it.
func (w *writer) when(turn int) string {
	if turn <= 2 {
		return w.lang.Text("reason.next-turn")
	}
	return w.lang.Count("reason.turns-later", (turn+1)/2)
}

func (w *writer) reason(kind Kind, line []mancala.Move) Reason {
	r := Reason{Kind: kind, Template: strings.Join(w.sentences, " "), Pits: append([]string{}, w.pits...), Line: mancala.FormatMoves(line)}
	label := mancala.Move.String
	if w.rules.LandingNotation() {
		label = func(pit mancala.Move) string { return strconv.Itoa(pit.Pit() + 1) }
	}
	r.Text = r.WithLabels(label)
	return r
}
