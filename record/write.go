package record

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sower/sower/mancala"
)

const widestLine = 79

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Write writes a record as OGN. Records written one after another make a file of
// several games.
func Write(w io.Writer, r *Record) error {
	var out writer
	if r.title != "" {
		out.text.WriteString(r.title + "\n\n")
	}
	for _, name := range r.TagNames() {
		fmt.Fprintf(&out.text, "[%s \"%s\"]\n", name, escapes.Replace(cmp.Or(r.tags[name], unknownValue)))
	}
	out.text.WriteString("\n")

	out.line(r.main, round{})
	if result := r.tags[tagResult]; isResult(result) {
		out.word(result)
	} else {
		out.word(resultOf(r.game))
	}
	_, err := io.WriteString(w, out.text.String()+"\n\n")
	return err
}

type writer struct {
	text   strings.Builder
	column int
}

// round numbers the moves. A round is one turn of each side, extra moves included.
type round struct {
	number int
	last   mancala.Side
}

func (r round) after(move mancala.Move) round {
	if r.number == 0 || r.last == mancala.North && move.Side() == mancala.South {
		r.number++
	}
	return round{r.number, move.Side()}
}

// line writes a line with its comments and variations.
func (w *writer) line(l *Line, now round) {
	w.comment(l, 0)
	for i, move := range l.moves {
		before := now
		now = now.after(move)
		switch opensRound := now.number != before.number; {
		case opensRound && move.Side() == mancala.South:
			w.word(strconv.Itoa(now.number) + ".")
		case i == 0:
			w.word(strconv.Itoa(now.number) + "...")
		}
		if gain := l.gains[i]; gain > 0 {
			w.word(move.String() + "+" + strconv.Itoa(gain))
		} else {
			w.word(move.String())
		}
		w.comment(l, i+1)
		for _, variation := range l.variations[i+1] {
			w.word("(")
			w.line(variation, before)
			w.word(")")
		}
	}
}

func (w *writer) comment(l *Line, n int) {
	left, timed := l.Clock(n)
	if !timed && l.Comment(n) == "" {
		return
	}
	if w.word("{"); timed {
		w.word(formatClock(left))
	}
	for word := range strings.FieldsSeq(l.Comment(n) + " }") {
		w.word(word)
	}
}

func (w *writer) word(word string) {
	width := utf8.RuneCountInString(word)
	if w.column > 0 && w.column+1+width > widestLine {
		w.text.WriteByte('\n')
		w.column = 0
	}
	// At the margin, a bracket in a comment would look like the next game's tags.
	if w.column > 0 || word[0] == '[' {
		w.text.WriteByte(' ')
		w.column++
	}
	w.text.WriteString(word)
	w.column += width
}
