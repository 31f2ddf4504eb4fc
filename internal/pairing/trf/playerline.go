package trf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// column is a field of a player's line, in characters from 0.
type column struct{ start, end int }

var (
	numberColumn = column{4, 8}
	sexColumn    = column{9, 10}
	nameColumn   = column{14, 47}
	ratingColumn = column{48, 52}
	pointsColumn = column{80, 84}
	rankColumn   = column{85, 89}
)

func roundColumn(round int) column { return column{81 + 10*round, 89 + 10*round} }

// of returns the column's text, with spaces where the line is too short.
func (c column) of(line []rune) string {
	held := line[min(c.start, len(line)):min(c.end, len(line))]
	return string(held) + strings.Repeat(" ", c.end-c.start-len(held))
}

func (c column) trimmed(line []rune) string { return strings.TrimSpace(c.of(line)) }

// fit cuts or pads a text to the column's width.
func (c column) fit(text string) string { return column{0, c.end - c.start}.of([]rune(text)) }

func (c column) set(line []rune, text string) { copy(line[c.start:], []rune(c.fit(text))) }

// playerLine is a 001 line.
type playerLine struct {
	at      int // the line's number in the file
	number  int
	entrant pairing.Entrant // as far as the columns have it
	details string          // the columns before the points, which include those that Sower does not use
	points  string
	cells   []cell
}

func parsePlayerLine(at int, text string) (playerLine, error) {
	line, ok := align(text)
	if !ok {
		return playerLine{}, i18n.NewError("trf-columns", i18n.Values{"line": at})
	}
	player := playerLine{at: at, details: column{0, pointsColumn.start}.of(line), points: pointsColumn.trimmed(line)}
	if player.number, ok = parseNumber(numberColumn.trimmed(line), 1, pairing.MaxPlayers); !ok {
		return player, badValue(at, numberColumn.of(line))
	}
	player.entrant.Name = pairing.CleanText(nameColumn.of(line))
	if rating := ratingColumn.trimmed(line); rating != "" {
		if player.entrant.Rating, ok = parseNumber(rating, 0, maxRating); !ok {
			return player, badValue(at, rating)
		}
	}
	switch strings.ToLower(sexColumn.of(line)) {
	case "m":
		player.entrant.Sex = "m"
	case "w", "f":
		player.entrant.Sex = "f"
	}
	if len(line) > roundColumn(pairing.MaxRounds).end {
		return player, errLimits()
	}
	for round := 1; roundColumn(round).start < len(line); round++ {
		text := roundColumn(round).of(line)
		parsed, ok := parseCell(text)
		if !ok {
			return player, i18n.NewError("trf-result", i18n.Values{"line": at, "round": round, "text": i18n.Quote(text)})
		}
		player.cells = append(player.cells, parsed)
	}
	return player, nil
}

// align returns a line with one character in each column. Most programs pad a name to its width in
// characters, but some count bytes, and an editor may have parted letters from their accents.
func align(text string) ([]rune, bool) {
	readings := []string{text}
	if len(text) != utf8.RuneCountInString(text) {
		readings = append(readings, i18n.Compose(text))
		if end := nameColumn.end; len(text) > end && utf8.RuneStart(text[end]) {
			readings = append(readings, column{0, end}.fit(text[:end])+text[end:])
		}
	}
	var withoutPoints []rune
	for _, reading := range readings {
		line := []rune(strings.Map(plainSpace, reading))
		switch {
		case !isAligned(line):
		case pointsColumn.trimmed(line) != "":
			return line, true
		case withoutPoints == nil:
			withoutPoints = line
		}
	}
	return withoutPoints, withoutPoints != nil
}

func plainSpace(c rune) rune {
	if c > unicode.MaxASCII && unicode.IsSpace(c) {
		return ' '
	}
	return c
}

// isAligned reports whether the gaps between the fields are empty, and no field has slid into the
// name, the points or the rank.
func isAligned(line []rune) bool {
	gaps := []int{3, numberColumn.end, nameColumn.end, ratingColumn.end, pointsColumn.start - 1, pointsColumn.end, rankColumn.end, rankColumn.end + 1}
	for round := 1; roundColumn(round).end < len(line); round++ {
		gaps = append(gaps, roundColumn(round).end, roundColumn(round).end+1)
	}
	_, afterName, _ := strings.Cut(nameColumn.trimmed(line), "   ")
	return !slices.Contains(line, '\t') && !strings.ContainsAny(afterName, "0123456789") &&
		!slices.ContainsFunc(gaps, func(at int) bool { return at < len(line) && line[at] != ' ' }) &&
		strings.Trim(pointsColumn.trimmed(line)+rankColumn.trimmed(line), "0123456789.,") == ""
}

const maxRating = 9999

// detailsOf returns the columns before the points, with those replaced in which an entrant differs
// from the line as it was read.
func (p playerLine) detailsOf(number int, entrant pairing.Entrant) string {
	line := []rune(column{0, pointsColumn.start}.fit(p.details))
	if p.details == "" {
		copy(line, []rune(fmt.Sprintf("001 %4d", number)))
	}
	if entrant.Sex != p.entrant.Sex {
		sexColumn.set(line, strings.Replace(pairing.CleanText(entrant.Sex), "f", "w", 1))
	}
	if name := shortName(entrant.Name); name != p.entrant.Name {
		nameColumn.set(line, name)
	}
	if entrant.Rating != p.entrant.Rating {
		ratingColumn.set(line, fmt.Sprintf("%4d", entrant.Rating))
	}
	return string(line)
}

// shortName is as much of a name as its column holds.
func shortName(name string) string { return strings.TrimSpace(nameColumn.fit(pairing.CleanText(name))) }

func parseNumber(text string, least, most int) (int, bool) {
	number, err := strconv.ParseUint(text, 10, 16)
	return int(number), err == nil && int(number) >= least && int(number) <= most
}

func parsePoints(text string) (float64, bool) {
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return points, err == nil
}
