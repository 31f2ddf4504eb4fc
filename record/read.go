package record

import (
	"io"
	"regexp"
	"strings"

	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/mancala"
)

var (
	// tagStart is loose on purpose: a mistyped tag is an error, never part of a title.
	tagStart  = regexp.MustCompile(`^\[\s*\pL`)
	wholeTag  = regexp.MustCompile(`^\[\s*(\pL[\pL\d_-]*)\s*(?:"((?:[^"\\]|\\.)*)"|[“”](.*?)[“”])\s*\]`)
	unescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// Reader reads the games of a file one at a time, and holds only one in memory.
type Reader struct {
	source    *source
	rules     mancala.Rules
	overrides [][2]string
	tagless   bool // no tag is left in the file
}

// NewReader returns a reader of OGN in UTF-8, UTF-16 with a byte-order mark, or
// Windows-1252.
func NewReader(r io.Reader) *Reader {
	oware, _ := parseVariant(owareVariant) // a preset
	return &Reader{source: newSource(r), rules: oware}
}

// SetDefaultRules gives the rules of games without a Variant tag, in place of Oware.
func (r *Reader) SetDefaultRules(rules mancala.Rules) { r.rules = rules }

// SetOption overrides one option of every game's rules, as [mancala.Rules.With] does.
func (r *Reader) SetOption(name, value string) {
	r.overrides = append(r.overrides, [2]string{name, value})
}

// Read returns the next game, or [io.EOF] after the last. A game at fault gives an
// [*Error], and the next call goes on with the game after it. Any other error
// means that the rest of the file cannot be read.
func (r *Reader) Read() (*Record, error) {
	record, err := r.readGame()
	if err != nil {
		for r.source.skipSpace() && !r.source.atTag() {
			r.source.rest = ""
		}
	}
	// A game cut short by a failed read must not pass for a whole one.
	if failure := r.source.lines.Err(); failure != nil && (r.source.ended || r.tagless) {
		return nil, failure
	}
	return record, err
}

func (s *source) atTag() bool { return tagStart.MatchString(s.rest) }

func (r *Reader) readGame() (*Record, error) {
	if !r.source.skipSpace() {
		return nil, io.EOF
	}
	p := parser{source: r.source, tagLines: map[string]int{}}
	p.record = &Record{title: r.readTitle(), tags: map[string]string{}}
	p.record.main = &Line{record: p.record}
	if err := p.readTags(); err != nil {
		return nil, err
	}
	rules, err := r.rulesOf(p.record)
	if err != nil {
		return nil, p.tagFault(tagVariant, err)
	}
	if err := p.readMoves(rules); err != nil {
		return nil, err
	}
	return p.record, nil
}

// readTitle returns the text before the next tag. If no tag follows, that text is
// moves, and is left to be read again.
func (r *Reader) readTitle() string {
	if r.tagless {
		return ""
	}
	s, first := r.source, r.source.number
	var text strings.Builder
	for !s.atTag() {
		text.WriteString(s.rest)
		text.WriteByte('\n')
		if !s.next() {
			r.tagless, s.held, s.number = true, text.String(), first-1
			return ""
		}
		s.rest = strings.TrimSpace(s.rest)
	}
	return oneLine(text.String())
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

// readTags reads all of a game's tags even after a fault, so that those after it
// are not taken for another game.
func (p *parser) readTags() (fault error) {
	for p.skipSpace() && p.atTag() {
		if err := p.readTag(); err != nil && fault == nil {
			fault = p.fault(err)
		}
	}
	return fault
}

func (p *parser) readTag() error {
	text := p.rest
	match := wholeTag.FindStringSubmatch(text)
	if match == nil {
		p.rest = ""
		return i18n.NewError("record-tag", i18n.Values{"text": excerpt(text)})
	}
	p.rest = text[len(match[0]):]
	name, value := standardName(match[1]), tagValue(unescapes.Replace(match[2]+match[3]))
	if earlier, twice := p.record.tags[name]; twice && earlier != value {
		return i18n.NewError("record-tag-twice", i18n.Values{"name": excerpt(name)})
	}
	p.record.tags[name], p.tagLines[name] = value, p.number
	return nil
}

// tagFault places an error on the line of a tag, or the current one if it is absent.
func (p *parser) tagFault(name string, cause error) *Error {
	if line, ok := p.tagLines[name]; ok {
		return &Error{line, cause}
	}
	return p.fault(cause)
}
