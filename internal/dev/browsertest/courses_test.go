package browsertest

import (
	"testing"
	"unicode"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/text/i18n"
)

func TestALessonLeadsThroughItsPuzzlesToTheNext(t *testing.T) {
	t.Parallel()
	course, _ := lessons.CourseOf(i18n.English, "oware")
	p := serve(t, instant).open("/learn", desktop)
	p.click("[data-game=oware] summary", `[href="/learn/oware?lesson=traps"]`)
	for number, step := range course.Lessons[5].Steps {
		after := func(moves string) {
			p.waitUntil(`probe.counts() === %s`, countsOf(replay(t, "oware", step.Position, moves)))
			p.waitForPhase("ready")
		}
		p.waitForText(".task", step.Text)
		if number == 0 {
			after("")
			p.click(pit('A'))
			p.waitForText(".teaching", step.Hint)
		}
		for i, move := range step.Answers[0] {
			if unicode.IsUpper(move) {
				after(step.Answers[0][:i])
				p.click(pit(move))
			}
		}
		p.waitForText(".task", step.Success)
		p.click("Continue")
	}
	p.click("Solve the puzzles")
	for _, place := range []string{"1/3", "2/3", "3/3"} {
		p.waitForText("h1", "Traps · "+place)
		p.waitForPhase("ready")
		p.press("n")
	}
	p.waitForText("h1", "Oware · Endings")
	p.visit("/learn")
	p.waitForText("[data-game=oware] summary", "Lessons done: 1 of 7")
	p.waitForText(".next-lesson", "Oware · First moves")
}

func TestALessonGoesOnAfterAReload(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/learn/awele", desktop)
	p.waitForPhase("ready")
	p.click(pit('F'))
	p.waitForSetting("solved", "awele.0")
	p.reload()
	p.waitForText(".steps [aria-current] b", "2")
	p.click(".steps li:last-child button")
	p.waitUntil(`probe.counts().endsWith("10-10")`)
	p.waitForPhase("ready")
	p.click(pit('E'), "Continue")
	p.waitForText(".steps [aria-current] b", "2")
	p.visit("/learn")
	p.waitForText(".next-lesson", "Awele · First moves")
	p.waitForCount("[data-game=awele] .bars [data-done=false]", 6)
}
