package record

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// PlayOK saves Toguz kumalak with no Variant tag, calls the sides White and Black, and
// writes moves in the landing notation of package mancala.
const playOKVariant = "toguz"

// colourTags are PlayOK's names for the tags of the sides.
var colourTags = map[string]string{"White": "South", "Black": "North", "WhiteElo": "SouthElo", "BlackElo": "NorthElo"}

// landingMarks may follow the two digits of a move: X for a claim, and the store or a plus sign
// for a capture.
var landingMarks = regexp.MustCompile(`^(\s?[XxХх](?:\s*\(\d+\))?|\s*\(\d+\)[XxХх]?|\+)(?:$|[^\pL\d])|^(\(\d+\)|[XxХх])`)

// landingMarksLength returns the length of the marks that start a text, or 0.
func landingMarksLength(text string) int {
	if next := trimSpace(text); next == "" || isDigit(rune(next[0])) { // as after most moves
		return 0
	}
	if match := landingMarks.FindStringSubmatch(text); match != nil {
		return len(match[1]) + len(match[2])
	}
	return 0
}

func isLandingMove(text string) bool {
	return prefixLength(text, isDigit) == 2 && !strings.Contains(text[:2], "0")
}

// countNumbers returns how many numbers look like moves in the landing notation, how many of
// those are too high to be a pit, and how many others there are.
func (t *movetext) countNumbers() (landing, high, others int) {
	for _, next := range t.tokens {
		switch {
		case next.kind != digitsToken:
		case !isLandingMove(next.text):
			others++
		case next.text[:2] > strconv.Itoa(2*mancala.MaxPits):
			high++
			fallthrough
		default:
			landing++
		}
	}
	return landing, high, others
}

// usesLandingNotation reports whether the moves look like the landing notation: two digits each.
// A few other numbers among them do not change that, so that an error names those numbers.
func (t *movetext) usesLandingNotation() bool {
	landing, high, others := t.countNumbers()
	return landing > 0 && (others == 0 || high > 0 && landing >= others) && !t.usesLetters()
}

// splitBrackets reads 12(11) as a move and a variation, as it is in any other notation.
func (t *movetext) splitBrackets() {
	bracketed := func(next token) bool { return next.kind == digitsToken && strings.HasSuffix(next.text, ")") }
	if !slices.ContainsFunc(t.tokens, bracketed) {
		return
	}
	var tokens []token
	for _, next := range t.tokens {
		if !bracketed(next) {
			tokens = append(tokens, next)
			continue
		}
		move, other, _ := strings.Cut(strings.TrimSuffix(next.text, ")"), "(")
		at := next.line
		tokens = append(tokens, token{digitsToken, at, move}, token{openToken, at, "("}, token{digitsToken, at, other}, token{closeToken, at, ")"})
	}
	t.tokens, t.variations = tokens, true
}

// fromPlayOK reports whether a game without a Variant tag is PlayOK's Toguz kumalak. Without a
// White tag, rules that the caller named come first. Failing those, the first move decides: in no
// numbering is a pit of South's above 12.
func (p *parser) fromPlayOK(rulesNamed bool) bool {
	tags := p.record.tags
	_, coloured := tags["White"]
	first := slices.IndexFunc(p.text.tokens, func(next token) bool { return next.kind == digitsToken })
	switch {
	case tags[tagVariant] != "":
		return false
	case first < 0: // a game that was given up at once
		return coloured && !p.text.usesLetters() && strings.EqualFold(tags["Site"], "PlayOK")
	case !p.text.usesLandingNotation():
		return false
	}
	return coloured || !rulesNamed && tags[tagFEN] == "" && isLandingMove(p.text.tokens[first].text) && p.text.tokens[first].text[:2] > "12"
}

// renameColourTags gives the tags of White and Black the names of their sides.
func (r *Record) renameColourTags() {
	for colour, side := range colourTags {
		if value, found := r.tags[colour]; found && r.tags[side] == "" {
			r.tags[side] = value
			delete(r.tags, colour)
		}
	}
}

// parseLanding returns the move, or an error if it does not do what the text says.
func (p *parser) parseLanding(word token) (mancala.Move, error) {
	text, captures := strings.CutSuffix(word.text, "+")
	move, err := p.game.ParseLanding(text)
	if err != nil || !captures {
		return move, err
	}
	if actual, _ := p.game.Notate(move); actual == text { // it is legal, and has no mark
		err = i18n.NewError("move-landing", i18n.Values{
			"number": len(p.game.Moves()) + 1, "text": i18n.Quote(word.text), "actual": actual, "rules": p.game.Rules(),
		})
	}
	return move, err
}

// WritePlayOK writes a game as PlayOK does, if its rules have
// [mancala.Rules.LandingNotation]. Comments, variations and other tags are kept, and any game
// but plain Toguz kumalak has a Variant tag. Records written one after another make a file
// of several games.
func WritePlayOK(w io.Writer, r *Record) error {
	rules := r.game.Rules()
	if !rules.LandingNotation() {
		return i18n.NewError("record-playok-rules", i18n.Values{"rules": rules})
	}
	tags := maps.Clone(r.tags)
	for colour, side := range colourTags {
		if value, found := tags[side]; found {
			tags[colour] = value
			delete(tags, side)
		}
	}
	if tags[tagVariant] == playOKVariant && len(r.main.moves) > 0 {
		delete(tags, tagVariant)
	}
	if ending := r.game.Ending(); ending == mancala.Resignation || ending == mancala.DrawAgreed { // the result says so
		delete(tags, tagTermination)
	}
	result := winnerResults[r.game.Winner()]
	tags[tagResult] = result

	names := slices.Clone(playOKTags)
	for _, name := range append([]string{"Time", "TimeControl", "WhiteElo", "BlackElo"}, slices.Sorted(maps.Keys(tags))...) {
		if _, found := tags[name]; found && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	game, err := newGameWithoutMajority(rules, r.game.Start())
	if err != nil {
		return err
	}
	out := writer{landingGame: game}
	out.header(r.title, names, tags)
	out.line(r.main, mancala.MoveNumber{})
	return out.finish(w, result)
}
