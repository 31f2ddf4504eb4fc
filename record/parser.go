package record

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// parser makes a record from the text of one game, by playing it.
type parser struct {
	gameText
	record          *Record
	layout          mancala.Layout
	numbering       mancala.Numbering
	landingNotation bool // the moves are in the landing notation

	game        *mancala.Game // follows the line being read
	statedGains []statedGain
	rounds      []roundMark
	warned      []string // the codes of the warnings
	refusal     error    // the first contradiction
}

func (p *parser) parse(rules mancala.Rules) (err error) {
	start, err := p.parseStart(rules)
	if err != nil {
		return p.tagError(tagFEN, err)
	}
	p.checkSetupTags(rules, start)
	if p.checkTitle(rules, start); p.refusal != nil { // before the moves, whose errors would only follow from it
		return p.refusal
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
		return cmp.Or(p.missingRound(), p.withNumberingAdvice(err, unplayed, numbers))
	}
	if err := unplayed.CheckNumbering(numbers, mancala.ListOptions{Numbering: p.numbering, PlayOn: true}); err != nil {
		return &Error{p.firstLine, err}
	}
	switch {
	case p.text.err != nil:
		return p.text.err
	case (len(p.header.lines) == 0 || p.header.fromSheet) && len(p.record.main.moves) == 0:
		return &Error{p.firstLine, i18n.NewError("record-no-moves", nil)}
	}
	if err := p.checkRounds(); err != nil {
		return err
	}
	p.chooseEnding(rules)
	p.record.main.gains = gains(p.record.game)
	p.checkGains()
	p.checkResultTags()
	p.checkResult(rules)
	p.record.completeTags(rules)
	return p.refusal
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
	case word.kind == secondBlockToken:
		return i18n.NewError("record-sheet-blocks", i18n.Values{"text": i18n.Quote(word.text)})
	case word.kind == digitsToken && p.landingNotation && !isLandingMove(word.text):
		return i18n.NewError("record-not-landing", i18n.Values{"number": len(p.game.Moves()) + 1, "text": i18n.Quote(word.text)})
	case word.kind == letterToken, word.kind == squaresToken, word.kind == digitsToken && !p.text.usesLetters():
		return p.parseMove(line, word)
	case word.kind == roundToken, word.kind == digitsToken && word.text == strconv.Itoa(p.nextRound()):
		if line.parent == nil {
			p.addRoundMark(word)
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
		move, err = p.parseSquares(word)
	case p.landingNotation:
		move, err = p.parseLanding(word)
	case word.kind == letterToken && p.text.upper != p.text.lower && p.text.fourRows:
		move, err = p.game.ParseMove(inCaseOf(p.game.Position().Turn(), word.text))
	default:
		move, err = p.game.ParseNumbered(word.text, p.numbering)
	}
	if err != nil {
		return err
	}
	if word.kind == letterToken && p.text.upper != p.text.lower && !p.text.fourRows {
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

// tagError returns an error at the line of a tag, or at the game's first line if there is no such
// tag.
func (p *parser) tagError(name string, cause error) *Error {
	if line, ok := p.header.lines[name]; ok {
		return &Error{line, cause}
	}
	return &Error{p.firstLine, cause}
}
