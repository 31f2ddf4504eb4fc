package lessons

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Progress is what a person has done of the courses. Its fields are two of their settings, each a
// list with spaces between its words. The page's web/src/learn/progress.ts reads them alike.
type Progress struct {
	Solved  string `json:"solved"`  // the IDs of steps
	Learned string `json:"learned"` // games in which every step of the [Introduction] is solved
}

// CheckStep returns an error unless some step has the ID.
func CheckStep(id string) error {
	if !slices.ContainsFunc(Outlines(i18n.English), func(lesson Outline) bool { return slices.Contains(lesson.Steps, id) }) {
		return i18n.NewError("no-such-step", i18n.Values{"text": i18n.Quote(id)})
	}
	return nil
}

// HasSolved reports whether the step with an ID is solved.
func (p Progress) HasSolved(id string) bool {
	game, _, isBasic := basicStep(id)
	return slices.Contains(strings.Fields(p.Solved), id) || isBasic && slices.Contains(strings.Fields(p.Learned), game)
}

// NextStep returns the place of a lesson's first step that is not solved, or -1 if the lesson is done.
func (p Progress) NextStep(lesson Lesson) int {
	return slices.IndexFunc(lesson.Steps, func(step Step) bool { return !p.HasSolved(step.ID) })
}

// NextLesson returns the place of a course's first lesson that is not done, or -1 if the course is done.
func (p Progress) NextLesson(course Course) int {
	return slices.IndexFunc(course.Lessons, func(lesson Lesson) bool { return p.NextStep(lesson) >= 0 })
}
