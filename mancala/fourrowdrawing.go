package mancala

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

var (
	// drawnPit is a count between the two sides of its box.
	drawnPit = regexp.MustCompile(`^[│┆] *(\w+) *[│┆]`)
	// drawnReserve stands beside a front row.
	drawnReserve = regexp.MustCompile(`^(\pL+) ?: *(\d+)$`)
	// fourRowCaption has a word for "position", the notation, and what follows it.
	fourRowCaption = regexp.MustCompile(`(?s)^(\pL+) ?:\s*(\d+\w*-\S+)(.*)$`)
)

// reserveWords are in the languages of the catalogue.
const reserveWords = "reserve reserva запас қор yedek akiba cadangan"

// fourRowDrawing is the fields of the notation that a drawing has given so far.
type fourRowDrawing struct {
	pits     [2][FourRowPits]string
	reserves [2]string
}

// isDrawn reports whether a text has boxes, and so is not the notation.
func isDrawn(text string) bool { return strings.ContainsAny(text, "│┆") }

// notationOfDrawing reads what "sower show" prints for a four-row game: each row's counts above
// their labels, and then perhaps the notation and the side to move. They must agree, since someone
// may have changed one of them.
func (r Rules) notationOfDrawing(text string) (string, error) {
	if err := r.checkTitles(text); err != nil {
		return "", err
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	lines = slices.DeleteFunc(lines, carriesNoCount)
	var d fourRowDrawing
	for range 2 * FourRowPits / RowPits {
		if len(lines) < 2 {
			return "", drawingError(strings.Join(lines, ""))
		} else if err := d.readRow(lines[0], lines[1]); err != nil {
			return "", err
		}
		lines = lines[2:]
	}
	status, notation := strings.Join(lines, " "), ""
	if parts := fourRowCaption.FindStringSubmatch(status); parts != nil && meaningOf(parts[1]) == neutralWord {
		notation, status = parts[2], parts[3]
	}
	turn, err := r.turnIn(status)
	if err != nil {
		return "", err
	} else if !turn.known {
		turn.value = strings.HasSuffix(notation, "N")
	}
	side := string("SN"[sideOf(turn)])
	drawn := strings.Join(slices.Concat(d.pits[South][:], d.pits[North][:], d.reserves[:], []string{side}), "-")
	if notation != "" && notation != drawn {
		return "", conflictError(notation)
	}
	return drawn, nil
}

// carriesNoCount reports whether a line is only a border, the game's name or the two directions.
func carriesNoCount(line string) bool {
	words := wordsIn(line)
	if len(words) == 1 {
		_, isTitle := gameNamedBy(words[0])
		return isTitle
	}
	return len(words) == 0 || slices.Equal(slices.Sorted(slices.Values(words)), []string{"L", "R"})
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return !isWordCharacter(c) })
}

// readRow takes a line of counts and the line of their labels. A front row has its reserve beside
// it, and a back row may have its side's name.
func (d *fourRowDrawing) readRow(counts, labels string) error {
	names := wordsIn(labels)
	if len(names) != RowPits {
		return drawingError(labels)
	}
	var pit Move
	rest := counts
	for _, name := range names {
		var isPit bool
		pit, _, isPit = splitFourRowMove(name)
		count := drawnPit.FindStringSubmatch(rest)
		if !isPit || name[0] != names[0][0] || d.pits[pit.Side()][pit.Pit()] != "" {
			return drawingError(name)
		} else if count == nil {
			return drawingError(counts)
		}
		d.pits[pit.Side()][pit.Pit()], rest = count[1], strings.TrimSpace(rest[len(count[0]):])
	}
	if pit.Pit() >= RowPits {
		if rest != "" && meaningOf(rest) != [...]meaning{southWord, northWord}[pit.Side()] {
			return conflictError(rest)
		}
		return nil
	}
	reserve := drawnReserve.FindStringSubmatch(rest)
	switch {
	case rest == "":
		d.reserves[pit.Side()] = "0"
	case reserve != nil && slices.Contains(strings.Fields(i18n.Fold(reserveWords)), i18n.Fold(reserve[1])):
		d.reserves[pit.Side()] = reserve[2]
	default:
		return drawingError(rest)
	}
	return nil
}

// turnIn reads the last part of a drawing: the side to move with its moves, or how the game ended.
func (r Rules) turnIn(status string) (fact, error) {
	words := slices.DeleteFunc(strings.Fields(status), fourRowMoveText.MatchString)
	status = strings.Join(words, " ")
	said, err := r.scanBoard(status)
	switch {
	case err != nil && isSentence(status):
		return fact{}, nil
	case err != nil, len(said.lines)+len(said.names)+len(said.headings) > 0:
		return fact{}, drawingError(status)
	}
	return said.turn, nil
}

func drawingError(text string) error {
	return newError("four-row-drawing", i18n.Values{"text": i18n.Quote(text)})
}
