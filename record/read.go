package record

import (
	"cmp"
	"io"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Reader reads the games of a file one at a time, and holds only one in memory.
type Reader struct {
	input     io.Reader
	source    *source // nil until the first read
	failure   error   // after which nothing can be read
	rules     mancala.Rules
	overrides [][2]string
	layout    mancala.Layout
	numbering mancala.Numbering
	gameLimit int
	noDefault bool
	tagless   bool // the text since the last tag has proved to be moves, not a title
}

// NewReader returns a reader of OGN, or of the PGN of PlayStrategy and PlayOK, in UTF-8,
// UTF-16 or Windows-1252.
func NewReader(r io.Reader) *Reader {
	oware, _ := parseVariant(owareVariant) // a preset
	return &Reader{input: r, rules: oware}
}

// SetDefaultRules gives the rules of games without a Variant tag, in place of Oware.
// PlayOK's are Toguz kumalak all the same, unless these rules have its notation too.
func (r *Reader) SetDefaultRules(rules mancala.Rules) { r.rules = rules }

// RequireRules makes it a fault for a game not to show its rules, by a tag or by its notation.
func (r *Reader) RequireRules() { r.noDefault = true }

// SetOption overrides one option of every game's rules, as [mancala.Rules.With] does.
func (r *Reader) SetOption(name, value string) {
	r.overrides = append(r.overrides, [2]string{name, value})
}

// SetLayout gives the order of the numbers in a FEN tag that names no side to move.
func (r *Reader) SetLayout(layout mancala.Layout) { r.layout = layout }

// SetNumbering gives the numbering of moves that are written as numbers.
func (r *Reader) SetNumbering(numbering mancala.Numbering) { r.numbering = numbering }

// SetGameLimit refuses a game of more than so many bytes, and a line of sixteen times as
// many, to bound the memory of the reader. Call it before the first read.
func (r *Reader) SetGameLimit(bytes int) { r.gameLimit = bytes }

// Read returns the next game, or [io.EOF] after the last. A game at fault gives an
// [*Error], and the next call goes on with the game after it. Any other error
// means that the rest of the file cannot be read.
func (r *Reader) Read() (*Record, error) {
	if r.source == nil && r.failure == nil {
		r.source, r.failure = newSource(r.input, cmp.Or(r.gameLimit, 2*MaxFileSize))
	}
	if r.failure != nil {
		return nil, r.failure
	}
	record, err := r.readGame()
	// A game cut short by a failed read must not pass for a whole one.
	if r.failure = r.source.err; r.failure != nil {
		return nil, r.failure
	}
	return record, err
}

// readGame takes all of a game's text before it judges any, so that a fault leaves
// the source at the next game.
func (r *Reader) readGame() (*Record, error) {
	s := r.source
	if !s.skipSpace() {
		return nil, io.EOF
	}
	s.gameBytes = 0
	p := parser{record: &Record{}, firstLine: s.number, layout: r.layout, numbering: r.numbering}
	if !r.tagless {
		p.record.title = s.readTitle()
	}
	var err error
	p.header, err = s.readHeader()
	p.record.tags, r.tagless = p.header.values, len(p.header.lines) == 0 && err == nil
	p.text = s.readMovetext()
	r.tagless = r.tagless && !p.text.beforeTitle
	if err != nil {
		return nil, err
	}
	if p.fromPlayOK() && !r.rules.LandingNotation() {
		p.record.tags[tagVariant] = playOKVariant
	}
	p.record.guessed = p.record.tags[tagVariant] == ""
	if r.noDefault && p.record.guessed && !p.text.squares && !p.text.spoilt {
		return nil, p.tagFault(tagVariant, i18n.NewError("record-no-rules", nil))
	}
	rules, err := r.rulesOf(p.record)
	if err != nil {
		return nil, p.tagFault(tagVariant, err)
	}
	if rules.LandingNotation() {
		p.record.nameSides()
	}
	if looksLikeGame(p.record.title, r.rules, rules) {
		p.warn(p.firstLine, i18n.NewError("record-title-moves", nil))
	}
	if err := p.parse(rules); err != nil {
		return nil, err
	}
	return p.record, nil
}

func (r *Reader) rulesOf(record *Record) (rules mancala.Rules, err error) {
	rules = r.rules
	if variant := record.tags[tagVariant]; variant != "" {
		rules, err = parseVariant(variant)
	}
	for _, option := range r.overrides {
		if err == nil {
			rules, err = rules.With(option[0], option[1])
		}
	}
	return rules, err
}
