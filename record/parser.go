package record

import (
	"errors"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// parser makes a record from the text of one game, by playing it.
type parser struct {
	record          *Record
	firstLine       int
	header          header
	text            *movetext
	layout          mancala.Layout
	numbering       mancala.Numbering
	landingNotation bool // the moves are in the landing notation

	game        *mancala.Game // follows the line being read
	statedGains []statedGain
	round       roundMark
	warned      map[string]bool // by code
}

// statedGain is a "+n" after a move of the main line: the seeds that the file says it gained.
type statedGain struct {
	token
	move int
}

// roundMark is the last number of the main line, and the moves that came before it.
type roundMark struct{ number, moves int }

func (p *parser) parse(rules mancala.Rules) (err error) {
	start, err := p.parseStart(rules)
	if err != nil {
		return p.tagError(tagFEN, err)
	}
	if p.landingNotation = rules.LandingNotation() && p.text.usesLandingNotation(); !p.landingNotation {
		p.text.splitBrackets()
	}
	begin := mancala.NewGameFrom
	if p.text.variations {
		begin = newGameWithoutMajority
	}
	if p.game, err = begin(rules, start); err != nil {
		return p.tagError(tagFEN, err)
	}
	p.record.main = &Line{record: p.record}
	unplayed, numbers := p.game.Clone(), p.text.numberedMoves()
	if p.landingNotation {
		numbers = ""
	}
	if _, err := p.parseLine(p.record.main); err != nil {
		return p.withNumberingAdvice(err, unplayed, numbers)
	}
	if err := unplayed.CheckNumbering(numbers, mancala.ListOptions{Numbering: p.numbering, PlayOn: true}); err != nil {
		return &Error{p.firstLine, err}
	}
	switch {
	case p.text.err != nil:
		return p.text.err
	case len(p.header.lines) == 0 && len(p.record.main.moves) == 0:
		return &Error{p.firstLine, i18n.NewError("record-no-moves", nil)}
	}
	p.chooseEnding(rules)
	p.record.main.gains = gains(p.record.game)
	p.checkGains()
	p.checkResult(rules)
	p.record.completeTags(rules)
	return nil
}

func (p *parser) parseStart(rules mancala.Rules) (mancala.Position, error) {
	fen := p.record.tags[tagFEN]
	if fen == "" {
		return rules.Start(), nil
	}
	position, err := rules.ParsePosition(fen)
	if err != nil && p.layout != "" { // the layout is only for positions that need one
		return rules.ParseLayout(fen, p.layout)
	}
	return position, err
}

// withNumberingAdvice adds to the error of an illegal move the numberings under which all the
// moves would be legal.
func (p *parser) withNumberingAdvice(err error, unplayed *mancala.Game, numbers string) error {
	fault, placed := errors.AsType[*Error](err)
	if _, illegal := errors.AsType[*mancala.Error](err); placed && illegal && p.numbering == "" {
		if advised := unplayed.PlayList(numbers, mancala.ListOptions{PlayOn: true}); advised != nil {
			return &Error{fault.line, advised}
		}
	}
	return err
}

// parseLine consumes the tokens of one line, and reports whether a parenthesis closed it.
func (p *parser) parseLine(line *Line) (closed bool, err error) {
	comments := map[int][]string{}
	for len(p.text.tokens) > 0 && !closed && err == nil {
		next := p.text.tokens[0]
		p.text.tokens = p.text.tokens[1:]
		switch next.kind {
		case commentToken:
			comments[len(line.moves)] = append(comments[len(line.moves)], next.text)
		case openToken:
			err = p.parseVariation(line, next.line)
		case closeToken:
			closed = true
		default:
			if err = p.parseWord(line, next); err != nil {
				err = &Error{next.line, err}
			}
		}
	}
	for n, texts := range comments {
		line.SetComment(n, strings.Join(texts, " "))
	}
	return closed, err
}

func (p *parser) parseWord(line *Line, word token) error {
	switch {
	case word.kind == letterToken, word.kind == squaresToken, word.kind == digitsToken && !p.text.usesLetters():
		return p.parseMove(line, word)
	case word.kind == roundToken, word.kind == digitsToken && word.text == strconv.Itoa(p.round.number+1):
		if line.parent == nil {
			p.checkRound(word)
		}
	case word.kind == gainToken && len(line.moves) > 0:
		if line.parent == nil {
			p.statedGains = append(p.statedGains, statedGain{word, len(line.moves) - 1})
		}
	default:
		return i18n.NewError("record-stray", i18n.Values{"number": len(p.game.Moves()) + 1, "text": i18n.Quote(word.text)})
	}
	return nil
}

func (p *parser) parseMove(line *Line, word token) (err error) {
	if p.game.Ending() == mancala.Majority {
		if p.game, err = replay(newGameWithoutMajority, p.game.Rules(), p.game); err != nil {
			return err
		}
	}
	line.resume(p.game)
	var move mancala.Move
	switch {
	case word.kind == squaresToken:
		move = p.parseSquares(word)
	case p.landingNotation:
		move, err = p.parseLanding(word)
	default:
		move, err = p.game.ParseNumbered(word.text, p.numbering)
	}
	if err != nil {
		return err
	}
	if word.kind == letterToken && p.text.upper != p.text.lower {
		move = mancala.NewMove(p.game.Position().Turn(), move.Pit())
	}
	return line.extend(p.game, move)
}

func (p *parser) parseVariation(parent *Line, opened int) error {
	variation, err := parent.newVariation(len(parent.moves))
	if err != nil {
		return &Error{opened, err}
	}
	p.game.Undo()
	switch closed, err := p.parseLine(variation); {
	case err != nil:
		return err
	case !closed && p.text.err != nil:
		return p.text.err
	case !closed:
		return &Error{opened, i18n.NewError("record-open-variation", nil)}
	case len(variation.moves) == 0:
		return &Error{opened, i18n.NewError("record-lone-variation", nil)}
	}
	for range variation.moves {
		p.game.Undo()
	}
	parent.attach(variation)
	return p.game.PlayOn(parent.moves[len(parent.moves)-1])
}

// replay plays the moves of a game again, in one that begin starts.
func replay(
	begin func(mancala.Rules, mancala.Position) (*mancala.Game, error), rules mancala.Rules, played *mancala.Game,
) (*mancala.Game, error) {
	game, err := begin(rules, played.Start())
	if err != nil {
		return nil, err
	}
	return game, playAll(game, played.Moves())
}

// checkRound warns if a move number has advanced by more than the moves since the last number
// allow, which suggests that moves are missing.
func (p *parser) checkRound(word token) {
	number, _ := strconv.Atoi(word.text) // an overflow gives the largest int
	last, moves := p.round, len(p.record.main.moves)
	if last.number > 0 && number-last.number > max(1, (moves-last.moves+1)/2) {
		p.warn(word.line, i18n.NewError("record-gap", i18n.Values{"from": last.number, "to": number, "number": moves + 1}))
	}
	p.round = roundMark{number, moves}
}

func (p *parser) checkGains() {
	main := p.record.main
	for _, c := range p.statedGains {
		if gain, _ := strconv.Atoi(c.text); gain != main.gains[c.move] {
			p.warn(c.line, i18n.NewError("record-gain", i18n.Values{
				"number": c.move + 1, "move": main.moves[c.move],
				"claimed": gain, "gain": main.gains[c.move], "rules": p.record.game.Rules(),
			}))
		}
	}
}

// warn keeps the first warning of each kind only, since the rest tend to follow from it.
func (p *parser) warn(line int, cause i18n.Coded) {
	if p.warned == nil {
		p.warned = map[string]bool{}
	}
	if !p.warned[cause.Code()] {
		p.warned[cause.Code()] = true
		p.record.warnings = append(p.record.warnings, &Error{line, cause})
	}
}

// tagError returns an error at the line of a tag, or at the game's first line if there is no such
// tag.
func (p *parser) tagError(name string, cause error) *Error {
	if line, ok := p.header.lines[name]; ok {
		return &Error{line, cause}
	}
	return &Error{p.firstLine, cause}
}
