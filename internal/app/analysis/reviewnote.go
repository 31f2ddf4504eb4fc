package analysis

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// ReviewNote is a part of a comment that a review wrote.
type ReviewNote struct {
	Verdict Verdict `json:"verdict"`
	Source  string  `json:"source"` // exactly as it stands in the comment
	// Template is the words to show. Like a reason's template, it may name a pit as {A}.
	Template string `json:"template"`
}

func reviewNotesIn(comment string) (notes []ReviewNote) {
	for _, part := range partsOf(comment) {
		if part.byReview {
			words, _, _ := strings.Cut(part.text, reasonMarkStart)
			notes = append(notes, ReviewNote{verdictOfNote(words), part.text, words})
		}
	}
	return notes
}

func verdictOfNote(note string) Verdict {
	name, _, _ := strings.Cut(note, ":")
	for _, wording := range reviewWordings {
		if i := slices.Index(strings.Split(wording.verdicts, "|"), strings.TrimSpace(name)); i >= 0 {
			return []Verdict{Inaccuracy, Mistake, Blunder}[i]
		}
	}
	return Mistake // reviewPattern matches no other name
}

// Reword gives the notes of a game's main line the words of its review. A comment is in the
// language that was in use when the game was reviewed, and its pits have fixed names.
func (r *Review) Reword(lang i18n.Language, main Line) {
	for i, j := range r.Moves[:min(len(r.Moves), len(main.Moves))] {
		notes := main.Moves[i].ReviewNotes
		if j.Verdict == Best || len(notes) == 0 {
			continue
		}
		words := verdictWords(lang, j, i+1 == r.TurningPoint)
		if j.Reason != nil {
			words += " " + j.Reason.Template
		}
		notes[0].Verdict, notes[0].Template = j.Verdict, words
	}
}
