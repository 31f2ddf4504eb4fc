package record

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/mancala"
)

var (
	numberToken = regexp.MustCompile(`^\d+[.…]+`)
	resultToken = regexp.MustCompile(`^(?:\*|\d+-\d+)`)
	moveToken   = regexp.MustCompile(`^[A-La-l](?:\+\d+)?`)
	// A word with any other letter is refused whole, before its first letters are played.
	wordToken = regexp.MustCompile(`^[A-La-l]*[^\PLA-La-l]`)
)

// parser reads one game.
type parser struct {
	*source
	record   *Record
	tagLines map[string]int
	game     *mancala.Game // follows the line being read
	claims   []claim
}

// claim is a +n of the main line.
type claim struct {
	line, move int
	gain       string
}

func (p *parser) readMoves(rules mancala.Rules) (err error) {
	start := rules.Start()
	if fen := p.record.tags[tagFEN]; fen != "" {
		if start, err = rules.ParsePosition(fen); err != nil {
			return p.tagFault(tagFEN, err)
		}
	}
	if p.game, err = openEnded(rules, start); err != nil {
		return p.fault(err)
	}
	if err := p.readLine(p.record.main); err != nil {
		return err
	}
	if strings.HasPrefix(p.rest, ")") {
		return p.strayText()
	}
	resultLine, result := p.number, p.take(resultToken)
	if err := p.settle(rules); err != nil {
		return p.tagFault(tagTermination, err)
	}
	p.checkGains()
	p.checkResult(resultLine, result)
	p.record.completeTags(rules)
	return nil
}

// readLine reads up to a closing parenthesis, a result, a tag or the end of the file.
func (p *parser) readLine(line *Line) error {
	comments := map[int][]string{}
	for p.skipSpace() && p.rest[0] != ')' && !p.atTag() && !resultToken.MatchString(p.rest) {
		var err error
		switch {
		case p.rest[0] == '{':
			var text string
			text, err = p.readComment()
			comments[len(line.moves)] = append(comments[len(line.moves)], text)
		case p.rest[0] == '(':
			err = p.readVariation(line)
		case p.take(numberToken) == "":
			err = p.readMove(line)
		}
		if err != nil {
			return err
		}
	}
	for n, texts := range comments {
		line.SetComment(n, strings.Join(texts, " "))
	}
	return nil
}

func (p *parser) take(token *regexp.Regexp) string {
	text := token.FindString(p.rest)
	p.rest = p.rest[len(text):]
	return text
}

func (p *parser) readMove(line *Line) error {
	if wordToken.MatchString(p.rest) || !moveToken.MatchString(p.rest) {
		return p.strayText()
	}
	letter, gain, marked := strings.Cut(p.take(moveToken), "+")
	move, err := p.game.ParseMove(letter)
	if err == nil {
		err = p.game.Play(move)
	}
	if err != nil {
		return p.fault(err)
	}
	if marked && line.parent == nil {
		p.claims = append(p.claims, claim{p.number, len(line.moves), gain})
	}
	line.moves = append(line.moves, move)
	return nil
}

func (p *parser) strayText() error {
	word := p.rest
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word = word[:end]
	}
	return p.fault(i18n.NewError("record-stray", i18n.Values{"number": len(p.game.Moves()) + 1, "text": excerpt(word)}))
}

func (p *parser) readComment() (string, error) {
	opened := p.number
	var text strings.Builder
	for p.rest = p.rest[1:]; ; {
		part, rest, closed := strings.Cut(p.rest, "}")
		text.WriteString(part)
		if closed {
			p.rest = rest
			return text.String(), nil
		}
		text.WriteByte(' ')
		if !p.next() || wholeTag.MatchString(p.rest) {
			return "", &Error{opened, i18n.NewError("record-open-comment", nil)}
		}
	}
}

func (p *parser) readVariation(parent *Line) error {
	opened := p.number
	variation, err := parent.alternative(len(parent.moves))
	if err != nil {
		return p.fault(err)
	}
	p.rest = p.rest[1:]
	return branch(p.game, parent.moves[len(parent.moves)-1], func() error {
		switch err := p.readLine(variation); {
		case err != nil:
			return err
		case !strings.HasPrefix(p.rest, ")"):
			return &Error{opened, i18n.NewError("record-open-variation", nil)}
		case len(variation.moves) == 0:
			return p.fault(i18n.NewError("record-lone-variation", nil))
		}
		p.rest = p.rest[1:]
		for range variation.moves {
			p.game.Undo()
		}
		parent.attach(variation)
		return nil
	})
}

// settle decides the record's game: the one under its own rules, unless it goes on
// after they would have stopped it for a majority.
func (p *parser) settle(rules mancala.Rules) error {
	termination := p.record.tags[tagTermination]
	strict, err := mancala.NewGameFrom(rules, p.game.Start())
	if err == nil && playAll(strict, p.record.main.moves) == nil && terminate(strict, termination) == nil {
		p.record.game = strict
		return nil
	}
	p.record.game = p.game
	return terminate(p.game, termination)
}

// checkGains warns of the first wrong +n only, since the rest tend to follow from it.
func (p *parser) checkGains() {
	actual := gains(p.record.game)
	for _, c := range p.claims {
		if gain, err := strconv.Atoi(c.gain); err != nil || gain != actual[c.move] {
			p.warn(c.line, i18n.NewError("record-gain", i18n.Values{
				"number": c.move + 1, "move": p.record.main.moves[c.move],
				"claimed": gain, "gain": actual[c.move], "rules": p.record.game.Rules(),
			}))
			return
		}
	}
}

// checkResult warns if the Result tag, or else the result after the moves, is not
// that of the game.
func (p *parser) checkResult(line int, afterMoves string) {
	actual, given := resultOf(p.record.game), afterMoves
	if tagged := p.record.tags[tagResult]; tagged == "" {
		p.record.tags[tagResult] = afterMoves
	} else if tagged != actual {
		line, given = p.tagLines[tagResult], tagged
	}
	if given != "" && given != actual {
		p.warn(line, i18n.NewError("record-result", i18n.Values{
			"text": excerpt(given), "result": actual, "rules": p.record.game.Rules(),
		}))
	}
}

func (p *parser) warn(line int, cause error) {
	p.record.warnings = append(p.record.warnings, &Error{line, cause})
}
