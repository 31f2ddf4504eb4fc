package record

import (
	"cmp"
	"io"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Reader reads the games of a file one at a time, and holds only one in memory.
type Reader struct {
	input        io.Reader
	source       *source // nil until the first read
	fatalErr     error   // after which nothing can be read
	rules        mancala.Rules
	rulesNamed   bool // by the caller
	overrides    [][2]string
	layout       mancala.Layout
	numbering    mancala.Numbering
	gameLimit    int
	requireRules bool
	tagless      bool // the text since the last tag has proved to be moves, not a title
}

// NewReader returns a reader of OGN, or of the PGN of PlayStrategy and PlayOK, in UTF-8, or in
// UTF-16 with a byte-order mark. It refuses other text, which the caller can convert with
// golang.org/x/text/encoding.
func NewReader(r io.Reader) *Reader {
	oware, _ := parseVariant(owareVariant) // a preset
	return &Reader{input: r, rules: oware}
}

// SetDefaultRules gives the rules of games without a Variant tag, in place of Oware.
// A game with PlayOK's tags and moves is Toguz kumalak all the same, unless these rules have its
// notation too.
func (r *Reader) SetDefaultRules(rules mancala.Rules) { r.rules, r.rulesNamed = rules, true }

// RequireRules makes it an error if neither a tag nor the notation shows a game's rules.
func (r *Reader) RequireRules() { r.requireRules = true }

// SetOption overrides one option of every game's rules, as [mancala.Rules.With] does.
func (r *Reader) SetOption(name, value string) {
	r.overrides = append(r.overrides, [2]string{name, value})
}

// SetLayout gives the order of the numbers in a FEN tag that names no side to move.
func (r *Reader) SetLayout(layout mancala.Layout) { r.layout = layout }

// SetNumbering gives the numbering of moves that are written as numbers.
func (r *Reader) SetNumbering(numbering mancala.Numbering) { r.numbering = numbering }

// SetGameLimit refuses a game of more than the given number of bytes, in place of [MaxGameSize],
// to bound the memory of the reader. A line may be sixteen times as long, up to 16 MiB, and always
// as long as a game. A line or a game that is longer than that stops the reading. Call it before the first read.
func (r *Reader) SetGameLimit(bytes int) { r.gameLimit = bytes }

// Read returns the next game, or [io.EOF] after the last. An invalid game gives an [*Error], and
// the next call continues with the game after it. Any other error means that the rest of the file
// cannot be read.
func (r *Reader) Read() (*Record, error) {
	if r.source == nil && r.fatalErr == nil {
		r.source, r.fatalErr = newSource(r.input, cmp.Or(r.gameLimit, MaxGameSize))
	}
	if r.fatalErr != nil {
		return nil, r.fatalErr
	}
	game, err := r.readGameText()
	// A game cut short by a failed read must not pass for a whole one.
	if r.fatalErr = r.source.err; r.fatalErr != nil && (game.text == nil || game.text.result == "") {
		return nil, r.fatalErr
	}
	if err != nil {
		return nil, err
	}
	if sheet := game.text.asScoreSheet(); sheet != nil {
		return r.parseSheetOrList(game, sheet)
	}
	return r.parse(game)
}

// gameText is one game as its file has it, before any move is played.
type gameText struct {
	firstLine   int
	title       string
	titleIsGame bool // but it stands where Sower writes a title
	header      header
	text        *movetext
}

// readGameText consumes all of a game's text, so that after an error the source is at the next game.
func (r *Reader) readGameText() (game gameText, err error) {
	s := r.source
	if !s.skipSpace() {
		return game, io.EOF
	}
	s.gameBytes, game.firstLine = 0, s.number
	if !r.tagless {
		game.title, game.titleIsGame = s.readTitle(r.rules)
	} else if r.findsTitles() {
		game.title, game.titleIsGame = s.readTitle(r.rules)
		s.titleSearchedTo = s.number + len(s.ahead)
	}
	game.header, err = s.readHeader()
	hasTags := len(game.header.lines) > 0 || err != nil
	if !hasTags {
		s.readSheetHeader(&game.header)
	}
	game.text = s.readMovetext(r.expectsFourRows(game.header))
	r.tagless = !hasTags && !game.text.beforeTitle
	return game, err
}

// findsTitles reports whether to look for a title among games without tags. Looking ahead from
// each of them would take quadratic time.
func (r *Reader) findsTitles() bool {
	return r.source.number > r.source.titleSearchedTo && !startsLikeMoves.MatchString(r.source.rest)
}

func (r *Reader) parse(game gameText) (*Record, error) {
	p := parser{gameText: game, record: &Record{title: game.title, tags: game.header.values}, layout: r.layout, numbering: r.numbering}
	if err := p.takeRulesFromTitle(r.rules, r.rulesNamed); err != nil {
		return nil, err
	}
	if p.fromPlayOK(r.rulesNamed) && !r.rules.LandingNotation() {
		p.record.tags[tagVariant] = playOKVariant
	}
	p.record.usesDefaultRules = p.record.tags[tagVariant] == ""
	if p.record.usesDefaultRules && (r.requireRules && !p.text.squares && !p.text.abandoned || p.text.fourRows && !r.rulesNamed) {
		return nil, p.tagError(tagVariant, i18n.NewError("record-no-rules", nil))
	}
	rules, err := r.rulesOf(p.record)
	if err != nil {
		return nil, p.tagError(tagVariant, err)
	}
	if p.record.usesDefaultRules && !r.rulesNamed {
		if err := p.checkMentions(rules); err != nil {
			return nil, err
		}
	}
	if rules.LandingNotation() {
		p.record.renameColourTags()
	}
	if game.titleIsGame {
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
