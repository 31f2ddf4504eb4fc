package mancala

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Layout is the order in which a list of numbers gives the pits and stores. The zero
// value says that the order is not known.
type Layout string

// The layouts. Each row is in sowing order, unless it says otherwise. The stores may be left out.
const (
	PitsFirst  Layout = "pits-first"  // South's pits, North's pits, South's store, North's store
	Ring       Layout = "ring"        // South's pits, South's store, North's pits, North's store
	StoreFirst Layout = "store-first" // North's store, South's pits, South's store, North's pits
	Picture    Layout = "picture"     // North's pits from the last to the first, South's pits, South's store, North's store
)

// Layouts returns the layouts, the usual one first.
func Layouts() []Layout { return []Layout{PitsFirst, Ring, StoreFirst, Picture} }

// maxPositionText is far more than any drawing of a board takes.
const maxPositionText = 64 << 10

// ParsePosition reads a position such as "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", in which spaces or
// commas may stand for the hyphens, a claimed pit is X and a closed one C. It also reads the forms that can mean
// one thing only: a drawing with its stores, a board of the Kalah Game Protocol, and PlayStrategy's
// FEN. South is to move unless the text says otherwise. A four-row position is read only in its
// notation, or as "sower show" draws it.
//
// It never guesses. A word or sign that it does not understand is an error. So is the name of
// another game (see [RulesNamedIn]), and a text whose layout is not certain (see [Rules.Readings]).
func (r Rules) ParsePosition(text string) (Position, error) { return r.ParseLayout(text, "") }

// ParseLayout is [Rules.ParsePosition] for numbers in the given layout. With the layout "", a text
// that needs one is refused with the code layout-doubt, and the error shows each reading.
func (r Rules) ParseLayout(text string, layout Layout) (Position, error) {
	if r.FourRows() {
		return r.parseFourRows(text)
	}
	if counts, turn, ok := r.splitNotation(text); ok && (layout == "" || layout == PitsFirst) {
		return r.NewPosition(counts, turn)
	}
	read, err := r.readerOf(text)
	if err != nil {
		return Position{}, err
	}
	if layout != "" {
		position, _, err := read(layout)
		return position, err
	}
	readings, sure, err := read.inEveryLayout()
	if err != nil {
		return Position{}, err
	}
	if sure {
		return readings[0].Position, nil
	}
	var choices []string
	values := i18n.Values{}
	for _, reading := range readings {
		values["reading-"+string(reading.Layout)] = reading.Position
		choices = append(choices, "--layout "+string(reading.Layout)+" ("+reading.Position.String()+")")
	}
	values["readings"] = strings.Join(choices, ", ")
	return Position{}, newError("layout-doubt", values)
}

// Reading is the position that a text stands for in one layout.
type Reading struct {
	Layout   Layout
	Position Position
}

// Readings returns the different positions that a text may mean, in the order of [Layouts]. A list
// of numbers has several unless it is in Sower's notation, and so do rows that may run either way.
func (r Rules) Readings(text string) ([]Reading, error) {
	if r.FourRows() {
		position, err := r.parseFourRows(text)
		if err != nil {
			return nil, err
		}
		return []Reading{{PitsFirst, position}}, nil
	}
	read, err := r.readerOf(text)
	if err != nil {
		return nil, err
	}
	readings, _, err := read.inEveryLayout()
	return readings, err
}

// certainty says how far a reading of a text can be trusted if no layout was named.
type certainty uint8

const (
	needsLayout    certainty = iota
	ifLayoutsAgree           // bare numbers, which need no layout if every one gives the same board
	certain
)

// boardReader reads one text in a layout.
type boardReader func(Layout) (Position, certainty, error)

func (read boardReader) inEveryLayout() (readings []Reading, sure bool, firstError error) {
	agree := true
	for _, layout := range Layouts() {
		position, trust, err := read(layout)
		switch {
		case trust == certain && layout == PitsFirst && err != nil:
			return nil, false, err
		case trust == certain && layout == PitsFirst:
			return []Reading{{layout, position}}, true, nil
		case err != nil && firstError == nil:
			firstError = err
		case err == nil && !slices.ContainsFunc(readings, func(known Reading) bool { return known.Position == position }):
			readings = append(readings, Reading{layout, position})
		}
		agree = agree && err == nil && trust == ifLayoutsAgree
	}
	if len(readings) == 0 {
		return nil, false, firstError
	}
	return readings, agree && len(readings) == 1, nil
}

func (r Rules) readerOf(text string) (boardReader, error) {
	if len(text) > maxPositionText {
		return nil, newError("position-too-long", i18n.Values{"max": maxPositionText >> 10})
	}
	text = normalizeText(text)
	if err := r.checkTitles(text); err != nil {
		return nil, err
	}
	if position, found, err := r.readFixedFormats(text); found {
		return func(Layout) (Position, certainty, error) { return position, certain, nil }, err
	}
	board, err := r.scanBoard(text)
	if err != nil {
		return nil, err
	}
	return board.position, nil
}
