package mancala

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

const baoFields = 2*FourRowPits + 3

var (
	baoPitText = regexp.MustCompile(`^(\d{1,2})([hH]?)([xX]?)$`)
	// fieldSeparator matches one separator, so that two in a row leave an empty field.
	fieldSeparator = regexp.MustCompile(`\s*[-,;]\s*|\s+`)
)

// String returns the pits, the reserves and the side to move, with dashes between them.
func (b baoBoard) String() string {
	var text []byte
	for _, side := range []Side{South, North} {
		for pit := range FourRowPits {
			state := b.pit(side, pit)
			text = strconv.AppendInt(text, int64(state.seeds), 10)
			if state.house {
				text = append(text, 'h')
			}
			if state.blocked {
				text = append(text, 'x')
			}
			text = append(text, '-')
		}
	}
	for _, half := range b.halves {
		text = append(strconv.AppendInt(text, int64(half.reserve), 10), '-')
	}
	return string(append(text, "SN"[b.turn]))
}

// parseBao reads the notation, in which spaces or commas may stand for the dashes. It refuses
// marks, reserves and totals that no game can have.
func parseBao(text string) (fourRowBoard, error) {
	fields := fieldSeparator.Split(strings.TrimSpace(stripBrackets(text)), -1)
	if len(fields) != baoFields {
		return nil, newError("bao-position-length", i18n.Values{"found": len(fields), "wanted": baoFields})
	}
	var b baoBoard
	switch last := baoFields - 1; strings.ToUpper(fields[last]) {
	case "S":
	case "N":
		b.turn = North
	default:
		return nil, badBaoField(last, fields)
	}
	for i, field := range fields[:baoFields-1] {
		parts := baoPitText.FindStringSubmatch(field)
		isReserve := i >= 2*FourRowPits
		if parts == nil || isReserve && parts[1] != field {
			return nil, badBaoField(i, fields)
		}
		seeds, _ := strconv.ParseUint(parts[1], 10, 8) // it has at most two digits
		if isReserve {
			b.halves[i-2*FourRowPits].reserve = uint8(seeds)
		} else if err := b.setPit(Side(i/FourRowPits), i%FourRowPits, fourRowPit{int(seeds), parts[2] != "", parts[3] != ""}); err != nil {
			return nil, err
		}
	}
	return b, b.checkReachable()
}

func badBaoField(i int, fields []string) error {
	return newError("bao-position-field", i18n.Values{"number": i + 1, "text": i18n.Quote(fields[i])})
}

func (b *baoBoard) setPit(side Side, pit int, state fourRowPit) error {
	switch {
	case state.house && (pit != housePit || state.seeds == 0):
		return newError("bao-house", i18n.Values{"pit": fourRowPitName(side, pit)})
	case state.blocked && (side != b.turn || pit >= RowPits || b.blocked != 0):
		return badBlock(side, pit)
	case state.blocked:
		b.blocked = uint8(pit + 1)
	}
	half := &b.halves[side]
	half.ring[inRing(pit)], half.ownsHouse = uint8(state.seeds), half.ownsHouse || state.house
	return nil
}

func badBlock(side Side, pit int) error {
	return newError("bao-blocked", i18n.Values{"pit": fourRowPitName(side, pit)})
}

func (b *baoBoard) checkReachable() error {
	south, north := b.halves[South], b.halves[North]
	total := int(south.reserve) + int(north.reserve)
	for at := range FourRowPits {
		total += int(south.ring[at]) + int(north.ring[at])
	}
	northsReserve := south.reserve
	if b.turn == North && north.reserve > 0 {
		northsReserve++
	}
	switch {
	case north.reserve != northsReserve || north.reserve > firstReserve:
		return newError("bao-reserves", i18n.Values{"south": int(south.reserve), "north": int(north.reserve), "max": firstReserve})
	case total != baoSeeds:
		return newError("bao-total", i18n.Values{"found": total, "wanted": baoSeeds})
	case b.blocked != 0 && b.blocked != b.pitToBlock():
		return badBlock(b.turn, int(b.blocked)-1)
	}
	return nil
}
