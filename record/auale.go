package record

import (
	"io"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// WriteAuale writes a game of Oware in the part of OGN that Aualé reads. Nothing is left
// out: a title becomes a tag, a first comment joins that of the first move, variations
// within variations are spelled out from the main line, and any moves past Aualé's own
// end of the game become a comment. Aualé reads one game to a file.
func WriteAuale(w io.Writer, r *Record) error {
	oware, _ := parseVariant(owareVariant) // a preset
	options, wanted := r.game.Rules().Options(), oware.Options()
	options.Seeds, options.Majority = wanted.Seeds, wanted.Majority // these two may differ
	if r.game.Start().Total() != oware.Start().Total() || options != wanted {
		return i18n.NewError("record-auale-rules", i18n.Values{"rules": r.game.Rules(), "seeds": r.game.Start().Total()})
	}
	strict, err := mancala.NewGameFrom(oware, r.game.Start())
	for _, move := range r.main.moves {
		if err == nil && !strict.Over() {
			err = strict.Play(move)
		}
	}
	if err != nil {
		return err
	}
	plain := New(strict)
	// Aualé would take the letters after a tag that it cannot read for moves.
	for name, value := range r.tags {
		if name != tagVariant && name != tagFEN {
			plain.tags[strings.ReplaceAll(name, "-", "_")] = strings.ReplaceAll(value, `"`, "'")
		}
	}
	if len(plain.main.moves) == 0 {
		plain.addTag("Comment", oneLine(r.main.Comment(0)+" "+r.main.textFrom(1)))
	} else {
		plain.main.copyNotesForAuale(r.main)
	}
	plain.addTag("Title", r.title)
	return Write(w, plain)
}

func (r *Record) addTag(name, value string) {
	if value != "" {
		r.tags[name] = oneLine(r.tags[name] + " " + strings.ReplaceAll(value, `"`, "'"))
	}
}

// copyNotesForAuale copies the notes of a main line that starts with this line's moves, in the
// restricted form that Aualé reads.
func (l *Line) copyNotesForAuale(from *Line) {
	last := len(l.moves)
	l.clocks = from.clocks
	for n := 1; n <= last; n++ {
		l.SetComment(n, from.Comment(n))
		for _, variation := range from.variations[n] {
			l.attachFlattened(n, &Line{}, variation)
		}
	}
	l.SetComment(1, from.Comment(0)+" "+l.Comment(1))
	l.SetComment(last, l.Comment(last)+" "+from.textFrom(last+1))
}

// attachFlattened adds a variation on move n that starts with the moves of prefix. Each variation
// nested in it becomes one more variation on move n.
func (l *Line) attachFlattened(n int, prefix, variation *Line) {
	flat := &Line{replaces: n, moves: slices.Concat(prefix.moves, variation.moves), gains: slices.Concat(prefix.gains, variation.gains)}
	for at, comment := range variation.comments {
		at += len(prefix.moves)
		flat.SetComment(at, strings.NewReplacer("(", "[", ")", "]").Replace(comment))
	}
	l.attach(flat)
	for i := range variation.moves {
		for _, inner := range variation.variations[i+1] {
			shared := len(prefix.moves) + i
			l.attachFlattened(n, &Line{moves: flat.moves[:shared], gains: flat.gains[:shared]}, inner)
		}
	}
}

// textFrom spells out a line from move n on, with its notes, for a comment.
func (l *Line) textFrom(n int) string {
	var words []string
	for ; n <= len(l.moves); n++ {
		words = append(words, l.moves[n-1].String(), l.Comment(n))
		for _, variation := range l.variations[n] {
			words = append(words, "(", variation.Comment(0), variation.textFrom(1), ")")
		}
	}
	return oneLine(strings.Join(words, " "))
}
