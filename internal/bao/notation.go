package bao

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const positionFields = 2*ringPits + 3

var (
	rowLetters  = [2]string{"AB", "ab"}
	turnLetters = []string{"S", "N"}

	movePattern = regexp.MustCompile(`^([ABab][1-8])([LRlr]?)(>?)$`)
	pitPattern  = regexp.MustCompile(`^(\d{1,2})(h?)(x?)$`)
)

func pitName(side mancala.Side, pit int) string {
	if side > mancala.North || pit < 0 || pit >= ringPits {
		return "?"
	}
	return string(rowLetters[side][pit/rowPits]) + strconv.Itoa(pit%rowPits+1)
}

func markIf(marked bool, mark string) string {
	if marked {
		return mark
	}
	return ""
}

// String returns a move such as "A6L" or "a8R>".
func (m Move) String() string {
	return pitName(m.Side, m.Pit) + markIf(m.Right, "R") + markIf(!m.Right, "L") + markIf(m.Safari, ">")
}

// FormatMoves puts spaces between them.
func FormatMoves(moves []Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = move.String()
	}
	return strings.Join(words, " ")
}

// ParseMove returns the legal move that a word names. Its direction may be left out where only one is legal, and a * is ignored.
func (g *Game) ParseMove(word string) (Move, error) {
	parts := movePattern.FindStringSubmatch(strings.ReplaceAll(word, "*", ""))
	if parts == nil {
		return Move{}, i18n.NewError("bao-move-syntax", i18n.Values{"move": i18n.Quote(word)})
	}
	pit, direction, safari := parts[1], strings.ToUpper(parts[2]), parts[3] != ""
	legal := g.Legal()
	fitting := slices.DeleteFunc(slices.Clone(legal), func(m Move) bool { return !strings.HasPrefix(m.String(), pit+direction) || m.Safari != safari })
	switch len(fitting) {
	case 0:
		return Move{}, refusal(word, legal)
	case 1:
		return fitting[0], nil
	default:
		return Move{}, i18n.NewError("bao-move-direction", i18n.Values{"move": i18n.Quote(word), "legal": FormatMoves(fitting)})
	}
}

// String returns the pits, the reserves and the side to move, with dashes between them.
func (p Position) String() string {
	fields := make([]string, 0, positionFields)
	for side, h := range p.halves {
		for pit := range ringPits {
			marks := markIf(pit == house && h.ownsHouse, "h") + markIf(mancala.Side(side) == p.turn && p.isBlocked(pit), "x")
			fields = append(fields, strconv.Itoa(int(h.ring[inRing(pit)]))+marks)
		}
	}
	return strings.Join(append(fields, strconv.Itoa(int(p.halves[0].reserve)), strconv.Itoa(int(p.halves[1].reserve)), turnLetters[p.turn]), "-")
}

// ParsePosition reads what [Position.String] writes, or "start". It refuses marks, reserves and totals that no game can have.
func (r Rules) ParsePosition(text string) (Position, error) {
	if text = strings.TrimSpace(text); text == "start" {
		return r.Start(), nil
	}
	if count := strings.Count(text, "-") + 1; count != positionFields {
		return Position{}, i18n.NewError("bao-position-length", i18n.Values{"found": count, "wanted": positionFields})
	}
	fields := strings.Split(text, "-")
	turn := slices.Index(turnLetters, strings.ToUpper(fields[positionFields-1]))
	if turn < 0 {
		return Position{}, badField(positionFields-1, fields)
	}
	p := Position{turn: mancala.Side(turn)}
	for i, field := range fields[:positionFields-1] {
		parts := pitPattern.FindStringSubmatch(field)
		isReserve := i >= 2*ringPits
		if parts == nil || isReserve && parts[1] != field {
			return Position{}, badField(i, fields)
		}
		seeds, _ := strconv.ParseUint(parts[1], 10, 8) // it has at most two digits
		if isReserve {
			p.halves[i-2*ringPits].reserve = uint8(seeds)
		} else if err := p.setPit(mancala.Side(i/ringPits), i%ringPits, uint8(seeds), parts[2] != "", parts[3] != ""); err != nil {
			return Position{}, err
		}
	}
	if err := r.check(&p); err != nil {
		return Position{}, err
	}
	return p, nil
}

func badField(i int, fields []string) error {
	return i18n.NewError("bao-position-field", i18n.Values{"number": i + 1, "text": i18n.Quote(fields[i])})
}

func (p *Position) setPit(side mancala.Side, pit int, seeds uint8, isHouse, isBlocked bool) error {
	switch {
	case isHouse && (pit != house || seeds == 0):
		return i18n.NewError("bao-house", i18n.Values{"pit": pitName(side, pit)})
	case isBlocked && (side != p.turn || pit >= rowPits || p.blocked != 0):
		return badBlock(side, pit)
	case isBlocked:
		p.blocked = uint8(pit + 1)
	}
	h := &p.halves[side]
	h.ring[inRing(pit)], h.ownsHouse = seeds, h.ownsHouse || isHouse
	return nil
}

func badBlock(side mancala.Side, pit int) error {
	return i18n.NewError("bao-blocked", i18n.Values{"pit": pitName(side, pit)})
}

func (r Rules) check(p *Position) error {
	south, north := p.halves[mancala.South], p.halves[mancala.North]
	total := int(south.reserve) + int(north.reserve)
	for at := range ringPits {
		total += int(south.ring[at]) + int(north.ring[at])
	}
	northsReserve := south.reserve
	if p.turn == mancala.North && north.reserve > 0 {
		northsReserve++
	}
	switch {
	case r == Kujifunza && (south.ownsHouse || north.ownsHouse || south.reserve+north.reserve > 0):
		return i18n.NewError("bao-kujifunza", nil)
	case north.reserve != northsReserve || north.reserve > firstReserve:
		return i18n.NewError("bao-reserves", i18n.Values{"south": int(south.reserve), "north": int(north.reserve), "max": firstReserve})
	case total != totalSeeds:
		return i18n.NewError("bao-total", i18n.Values{"found": total, "wanted": totalSeeds})
	case p.blocked != 0 && p.blocked != p.pitToBlock():
		return badBlock(p.turn, int(p.blocked)-1)
	}
	return nil
}
