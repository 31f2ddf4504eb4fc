package mancala

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// MarshalText returns the canonical form, so that rules are a string in JSON.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseRules].
func (r *Rules) UnmarshalText(text []byte) error {
	rules, err := ParseRules(string(text))
	if err == nil {
		*r = rules
	}
	return err
}

// MarshalText returns the notation, or nothing for the zero Position.
func (p Position) MarshalText() ([]byte, error) {
	if p == (Position{}) {
		return []byte{}, nil
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads what [Position.MarshalText] writes. It needs the stores and the side
// to move, since it has no rules to tell it the number of pits.
func (p *Position) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*p = Position{}
		return nil
	}
	var rules Rules
	if len(text) > maxPositionText || !strings.HasSuffix(string(text), "-S") && !strings.HasSuffix(string(text), "-N") {
		return newError("position-notation", i18n.Values{"text": i18n.Quote(string(text)), "example": rules.Start()})
	}
	pits := strings.Count(string(text), "-")/2 - 1
	rules, _ = rules.With("pits", strconv.Itoa(max(1, min(pits, MaxPits)))) // always in range
	switch {
	case strings.Contains(string(text), "X"):
		rules, _ = ParseRules("toguz:pits=" + rules.Option("pits"))
	case strings.Contains(string(text), "C"):
		rules, _ = ParseRules("congkak:pits=" + rules.Option("pits"))
	case pits == FourRowPits:
		rules, _ = ParseRules("bao")
	}
	position, err := rules.ParsePosition(string(text))
	if err == nil {
		*p = position
	}
	return err
}

// MarshalText returns [Move.String], which is nothing for the zero Move.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what [Move.MarshalText] writes.
func (m *Move) UnmarshalText(text []byte) error {
	var move Move
	if len(text) == 1 {
		move = NewMove(Move{letter: text[0]}.Side(), Move{letter: text[0]}.Pit())
	} else {
		move, _, _ = splitFourRowMove(string(text))
	}
	if move.String() != string(text) {
		return newError("move-letter", i18n.Values{"text": i18n.Quote(string(text))})
	}
	*m = move
	return nil
}
