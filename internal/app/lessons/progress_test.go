package lessons

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// The first release had one lesson a game. It stored a step as its place in these lists.
var releasedSteps = map[string]string{
	"awele":     "cross one-two one-two-run safe strand",
	"awari":     "sow extra chain facing lap modulo defend hoard",
	"kalah":     "sow extra chain both combine defend",
	"oware":     "sow two-three two-three-run skip feed slam",
	"avalanche": "relay relay-home borrow chain",
	"toguz":     "keep even claim collect barred tempo",
	"bestemshe": "keep even even-safe tempo",
	"mangala":   "keep keep-extra even both finish",
}

func TestTheReleasedStepsKeepTheirPlaces(t *testing.T) {
	for game, names := range releasedSteps {
		introduction, _ := IntroductionTo(i18n.English, game)
		if len(introduction.Steps) != len(strings.Fields(names)) {
			t.Fatalf("%s has %d steps", game, len(introduction.Steps))
		}
		for i, name := range strings.Fields(names) {
			step := introduction.Steps[i]
			if step.ID != game+"."+strconv.Itoa(i) || step.Text != i18n.English.Text("lesson."+name+".text") {
				t.Errorf("step %d of %s is %+v, want %s", i, game, step, name)
			}
			if moves := strings.Join(step.Answers, ""); moves != strings.ToUpper(moves) || len(step.Replies) > 0 {
				t.Errorf("North moves in %s", step.ID)
			}
		}
	}
}

func TestAFinishedLessonOfTheReleaseCountsInItsCourse(t *testing.T) {
	for game, names := range releasedSteps {
		course, _ := CourseOf(i18n.English, game)
		learned, solved := Progress{Learned: "chess " + game}, 0
		for _, lesson := range course.Lessons {
			for _, step := range lesson.Steps {
				if learned.HasSolved(step.ID) {
					solved++
				}
			}
		}
		if solved != len(strings.Fields(names)) || learned.NextLesson(course) == 0 {
			t.Errorf("%s has %d steps solved, and lesson %d is next", game, solved, learned.NextLesson(course))
		}
	}
}

func TestTheNextLessonIsTheFirstWithAStepToDo(t *testing.T) {
	course, _ := CourseOf(i18n.English, "toguz")
	progress := Progress{Solved: "toguz.0 toguz.1 toguz.2 toguz.reach-kept toguz.fork bestemshe.lone", Learned: "bestemshe"}
	if lesson, step := progress.NextLesson(course), progress.NextStep(course.Lessons[1]); lesson != 1 || step != 1 {
		t.Errorf("the next is step %d of lesson %d", step, lesson)
	}
}

func TestKujifunzaCountsAsTheBeginningOfBao(t *testing.T) {
	simple, _ := CourseOf(i18n.English, "kujifunza")
	whole, _ := CourseOf(i18n.English, "bao")
	var progress Progress
	for _, lesson := range simple.Lessons {
		for _, step := range lesson.Steps {
			progress.Solved += " " + step.ID
		}
	}
	if next := progress.NextLesson(whole); next != len(simple.Lessons) || whole.Lessons[next].Name != "reserve" {
		t.Errorf("lesson %d of Bao is next", next)
	}
	introduction, _ := IntroductionTo(i18n.English, "bao")
	if slices.ContainsFunc(introduction.Steps, func(step Step) bool { return step.ID == "" }) || introduction.Steps[0].ID != "kujifunza.0" {
		t.Errorf("the introduction has %+v", introduction.Steps)
	}
}

func TestEveryLessonHasPuzzlesOfItsOwn(t *testing.T) {
	packs := &puzzles.Cache{}
	for _, rules := range mancala.Games() {
		var all []puzzles.Sheet
		for _, puzzle := range packs.Open(rules).Puzzles {
			all = append(all, puzzle.Card(i18n.English))
		}
		slices.SortStableFunc(all, func(a, b puzzles.Sheet) int { return a.Rating - b.Rating })
		used := map[mancala.Position]bool{}
		for _, lesson := range lessonsOf(rules.Name()) {
			chosen := PuzzlesAfter(rules.Name(), lesson.name, all)
			if want := PuzzleCount * min(len(themes[lesson.name]), 1); len(chosen) != want || want == 0 && !strings.HasPrefix(lesson.name, "ring") {
				t.Errorf("%s of %s has %d puzzles", lesson.name, rules, len(chosen))
			}
			for _, puzzle := range chosen {
				fits := slices.ContainsFunc(themes[lesson.name], func(theme analysis.Theme) bool { return slices.Contains(puzzle.Themes, theme) })
				if used[puzzle.Position] || !fits {
					t.Errorf("%s of %s has %s, with the themes %v", lesson.name, rules, puzzle.Position, puzzle.Themes)
				}
				used[puzzle.Position] = true
				t.Log(rules, lesson.name, puzzle.Rating, puzzle.Themes)
			}
		}
	}
}
