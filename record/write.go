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

const maxLineWidth = 79

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Write writes a record as OGN. Records written one after another make a file of
// several games.
func Write(w io.Writer, r *Record) error {
	var out writer
	out.header(r.title, r.TagNames(), r.tags)
	out.line(r.main, mancala.MoveNumber{})
	if result := r.tags[tagResult]; isResult(result) {
		return out.finish(w, result)
	}
	return out.finish(w, resultOf(r.game))
}

type writer struct {
	text   strings.Builder
	column int
	// landingGame follows the line being written. It is nil unless the moves are written in the
	// landing notation.
	landingGame *mancala.Game
}

func (w *writer) header(title string, names []string, tags map[string]string) {
	if title != "" {
		w.text.WriteString(title + "\n\n")
	}
	for _, name := range names {
		fmt.Fprintf(&w.text, "[%s \"%s\"]\n", name, escapes.Replace(cmp.Or(tags[name], unknownValue)))
	}
	w.text.WriteString("\n")
}

func (w *writer) finish(to io.Writer, result string) error {
	w.word(result)
	_, err := io.WriteString(to, w.text.String()+"\n\n")
	return err
}

// line writes a line with its comments and variations.
func (w *writer) line(l *Line, now mancala.MoveNumber) {
	w.comment(l, 0)
	for i, move := range l.moves {
		before := now
		now = now.Next(move)
		switch opensRound := now.Round != before.Round; {
		case opensRound && move.Side() == mancala.South:
			w.word(strconv.Itoa(now.Round) + ".")
		case i == 0:
			w.word(strconv.Itoa(now.Round) + "...")
		}
		w.word(w.moveText(move, l.gains[i]))
		w.comment(l, i+1)
		for _, variation := range l.variations[i+1] {
			w.word("(")
			w.line(variation, before)
			w.word(")")
		}
		if w.landingGame != nil {
			_ = w.landingGame.PlayOn(move) // the moves of a record are legal
		}
	}
	for i := 0; w.landingGame != nil && i < len(l.moves); i++ {
		w.landingGame.Undo()
	}
}

func (w *writer) moveText(move mancala.Move, gain int) string {
	switch {
	case w.landingGame != nil:
		w.landingGame.Resume()
		text, _ := w.landingGame.Notate(move) // the moves of a record are legal
		return text
	case gain > 0:
		return move.String() + "+" + strconv.Itoa(gain)
	}
	return move.String()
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
	if w.column > 0 && w.column+1+width > maxLineWidth {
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
