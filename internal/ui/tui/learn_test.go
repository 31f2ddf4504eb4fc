package tui

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestEveryStepOfTheRelayAndFourRowCoursesCanBeTyped(t *testing.T) {
	for _, name := range []string{"congkak", "pallanguzhi", "kujifunza", "bao"} {
		course, _ := lessons.CourseOf(i18n.English, name)
		var typed []string
		steps := 0
		for i, lesson := range course.Lessons {
			course.Lessons[i].Puzzles = false
			for _, step := range lesson.Steps {
				answer, _ := mancala.ParseMoves(step.Answers[0])
				for _, move := range answer {
					typed = append(typed, onlyIf(move.Side() == mancala.South, strings.ToLower(move.String())))
				}
				steps++
			}
		}
		var out strings.Builder
		config := LearnConfig{Rules: testkit.Rules(t, name), Course: course, Lesson: -1, Lang: i18n.English, App: newTable(t, name, human, human).App}
		err := Learn(t.Context(), config, strings.NewReader(strings.Join(typed, "\n")), &out, &out)
		if solved := strings.Count(out.String(), "\n✓ "); err != nil || steps == 0 || solved != steps {
			t.Errorf("%s: %d of %d steps were solved (%v):\n%s", name, solved, steps, err, &out)
		}
	}
}
