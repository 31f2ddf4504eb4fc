package browsertest

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// answerInBao plays the first side's moves of a line in a lesson or a puzzle, which plays the replies.
func (p *tab) answerInBao(position, line string) {
	p.t.Helper()
	moves := mancala.SplitMoves(line)
	for i := 0; i < len(moves); i += 2 {
		before := countsOf(replay(p.t, "bao", position, mancala.JoinMoves(moves[:i]...)))
		p.waitUntil(`probe.all("[data-phase=ready]").length > 0 && probe.counts() === %s`, before)
		p.click(pitNamed(moves[i][:2]))
		p.eventually(moves[i]+" is played", func() bool {
			_ = p.tryClick("[data-stage=direction] "+wayOf(moves[i][:3])) || p.tryClick("[data-stage=house] "+wayOf(moves[i]))
			return evaluate[bool](p, `probe.all("[data-phase=ready]").length === 0 || probe.all(".move-question").length === 0 && probe.counts() === %s`,
				countsOf(replay(p.t, "bao", position, mancala.JoinMoves(moves[:min(i+2, len(moves))]...))))
		})
	}
}

func TestBaosCourseBeginsWithKujifunza(t *testing.T) {
	t.Parallel()
	course, _ := lessons.CourseOf(i18n.English, "bao")
	p := serve(t, instant).open("/learn/bao", narrow)
	take := func(name string) {
		for _, step := range course.Lessons[slices.IndexFunc(course.Lessons, func(l lessons.Lesson) bool { return l.Name == name })].Steps {
			p.waitForText(".task", step.Text)
			p.answerInBao(step.Position, step.Answers[0])
			p.waitForText(".task", step.Success)
			p.click("Continue")
		}
	}
	take("ring")
	p.waitForText("h1", "Bao · Relays") // with no puzzles between them
	p.visit("/learn/bao?lesson=safari")
	take("safari")
	p.click("Solve the puzzles")
	p.waitForText("h1", "Safari · 1/3")
	p.visit("/learn")
	p.waitForText("[data-game=kujifunza] summary", "Lessons done: 1 of 6")
	p.waitForText("[data-game=bao] summary", "Lessons done: 2 of 12")
}

func TestAWinInBaoIsHintedAndSolved(t *testing.T) {
	t.Parallel()
	all, err := puzzles.BuiltIn(testkit.Rules(t, "bao"))
	check(t, err)
	puzzle := all[slices.IndexFunc(all, func(p puzzles.Puzzle) bool { return p.Goal == puzzles.Win && p.Turns == 2 && len(p.Steps) == 2 })]
	p := serve(t, instant).open("/puzzle?rules=bao&position="+puzzle.Position.String(), upright)
	p.waitForText(".teaching", "to play and win in 2 moves")
	p.waitForPhase("ready")
	p.click("Hint")
	p.waitForText(".teaching", puzzle.Sheet(i18n.English).Hints[0])
	p.press("?")
	p.waitForText(".teaching", "Play "+mancala.SplitMoves(puzzle.Line)[0]+".")
	p.answerInBao(puzzle.Position.String(), puzzle.Line)
	p.waitForPhase("solved")
	p.waitForText(".teaching", puzzle.Reason(i18n.English).Text)
}

func TestALessonWaitsForFourRowsInWordsAndStaysAboveTheQuestion(t *testing.T) {
	t.Parallel()
	p := serve(t, `{"language": "sw"}`).newTab(screen{"sideways", 568, 320, true})
	// This holds back the four-row texts, which every other request for texts omits by name.
	p.onNewDocument(`{
		const held = new Promise((resolve) => (window.release = resolve)), fetchNow = fetch;
		window.fetch = async (url, options) => (/messages(?!.*fourrows)/.test(url) && (await held), fetchNow(url, options));
	}`)
	p.visit("/learn/bao?lesson=house")
	p.waitForText(".board-room", i18n.Swahili.Text("page.boot.loading"))
	p.waitUntil(`(release(), true)`)
	p.waitForPhase("ready")
	p.click(pitNamed("A3"))
	p.waitFor(".move-question")
	p.waitUntil(`document.querySelector(".task").getBoundingClientRect().bottom <= document.querySelector(".move-question").getBoundingClientRect().top`)
}
