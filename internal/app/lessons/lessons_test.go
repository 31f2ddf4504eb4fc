package lessons

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func numbersIn(text string) []int {
	var numbers []int
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	return numbers
}

func distinct(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }

// checkNumbers fails unless the texts under a key mention just these numbers, in every language.
func checkNumbers(t *testing.T, key string, facts []int) {
	t.Helper()
	for _, lang := range i18n.Languages() {
		var said []int
		for _, part := range []string{"title", "summary", "text", "success", "hint"} {
			said = append(said, numbersIn(lang.Text(key+"."+part))...) // a part that is missing gives its key, which has no digits
		}
		if !slices.Equal(distinct(said), distinct(facts)) {
			t.Errorf("%s in %s mentions %v, but the rules give %v", key, lang, distinct(said), distinct(facts))
		}
	}
}

func TestEveryStepHoldsUnderTheRules(t *testing.T) {
	for game := range courses {
		for _, lesson := range lessonsOf(game) {
			for _, task := range lesson.tasks {
				t.Run(game+"/"+task.name, func(t *testing.T) { checkTask(t, game, task) })
			}
		}
	}
}

func checkTask(t *testing.T, game string, task task) {
	t.Helper()
	start := testkit.Game(t, game, task.position)
	position := start.Position()
	if position.String() != task.position || position.Turn() != south || position.Total() != start.Rules().Start().Total() {
		t.Errorf("%s is not a position for South with the usual number of seeds", task.position)
	}
	claim, ok := claimOf(task.name)
	if !ok {
		t.Fatal("the step has no claim to check")
	}
	replies := task.replies(start.Rules())
	var solutions []string
	for _, a := range claim.solutions(t, start, func(game *mancala.Game, best []mancala.Move) mancala.Move {
		played := game.Moves()
		asked := len(played)
		for played[asked-1].Side() == north {
			asked--
		}
		reply, _ := mancala.ParseMoves(replies[mancala.FormatMoves(played[:asked])])
		reply = reply[min(len(reply), len(played)-asked):]
		if len(reply) == 0 || !slices.Contains(best, reply[0]) {
			t.Fatalf("after %v, North replies %v, but the best defences are %v", played, reply, best)
		}
		return reply[0]
	}) {
		solutions = append(solutions, a.moves)
		if claim.also != nil && !claim.also(a) {
			t.Errorf("what the texts say is not true of %s", a.moves)
		}
		var facts []int
		if claim.facts != nil {
			facts = claim.facts(a)
		}
		checkNumbers(t, "lesson."+task.name, facts)
	}
	if len(solutions) == 0 || !slices.Equal(solutions, task.answers) {
		t.Errorf("the task is done by %v, but the answers are %v", solutions, task.answers)
	}
	if slices.Contains(punished, task.name) {
		checkPunishments(t, start, replies)
	}
}

// checkPunishments fails unless some wrong move is answered, and each such answer captures.
func checkPunishments(t *testing.T, start *mancala.Game, replies map[string]string) {
	t.Helper()
	if len(replies) == 0 {
		t.Error("no wrong move is punished")
	}
	for wrong, reply := range replies {
		if line, _ := mancala.ParseMoves(mancala.JoinMoves(wrong, reply)); lastTaken(attemptOf(t, start, line).after) == 0 {
			t.Errorf("%s captures nothing after %s", reply, wrong)
		}
	}
}

func TestEveryGameHasACourseInEveryLanguage(t *testing.T) {
	fewLessons := map[string]int{"avalanche": 1, "bestemshe": 5}
	isKey := regexp.MustCompile(`^(course|lesson|tip)\.[\w-]+\.\w+$`).MatchString
	for _, lang := range i18n.Languages() {
		for _, rules := range mancala.Games() {
			course, ok := CourseOf(lang, rules.Name())
			if !ok || len(course.Lessons) < cmp.Or(fewLessons[course.Game], 6) || len(course.Tips) < 3 {
				t.Fatalf("%s has %d lessons and %d tips", rules, len(course.Lessons), len(course.Tips))
			}
			var shown []string
			ids := map[string]bool{}
			for _, lesson := range course.Lessons {
				shown = append(shown, lesson.Title, lesson.Summary)
				checkNumbers(t, "course."+lesson.Name, nil)
				for _, step := range lesson.Steps {
					if ids[step.ID] {
						t.Errorf("two steps are %s", step.ID)
					}
					shown, ids[step.ID] = append(shown, step.Title, step.Text, step.Success, step.Hint), true
				}
			}
			for _, tip := range course.Tips {
				shown = append(shown, tip.Title, tip.Text)
			}
			if missing := slices.IndexFunc(shown, isKey); missing >= 0 {
				t.Errorf("%s lacks %s", lang, shown[missing])
			}
		}
	}
	if _, ok := CourseOf(i18n.English, "chess"); ok {
		t.Error("an unknown game has a course")
	}
}

// withPit returns a game whose pits all hold others, but for one.
func withPit(t *testing.T, rules mancala.Rules, others, index, seeds int) *mancala.Game {
	t.Helper()
	counts := append(slices.Repeat([]int{others}, 2*rules.Pits()), 0, 0)
	counts[index] = seeds
	position, err := rules.NewPosition(counts, south)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.GameFrom(t, rules, position)
}

func TestTipAFullLapAlwaysCaptures(t *testing.T) {
	for pits := 1; pits <= mancala.MaxPits; pits++ {
		rules := testkit.Rules(t, fmt.Sprint("awari:end=no-move,pits=", pits))
		for pit := range pits {
			for others := range 3 {
				if got := preview(withPit(t, rules, others, pit, 2*pits+1), mancala.NewMove(south, pit)); got.Takes != others+1 {
					t.Errorf("%s: a lap from pit %d among pits of %d gives %+v", rules, pit, others, got)
				}
			}
		}
	}
	checkNumbers(t, "tip.lap", []int{2*testkit.Rules(t, "awari").Pits() + 1})
}

func TestTipCountModulo(t *testing.T) {
	const lap = 13
	for _, game := range []string{"awari", "kalah"} {
		for pit := range 6 {
			for seeds := 1; seeds <= 48; seeds++ {
				got := preview(withPit(t, testkit.Rules(t, game), 1, pit, seeds), mancala.NewMove(south, pit))
				if got.Extra != (seeds%lap == 6-pit) {
					t.Errorf("%s: %d seeds in pit %d give %+v", game, seeds, pit, got)
				}
			}
		}
	}
	checkNumbers(t, "tip.modulo", []int{lap})
}

func TestTipsOnPitsThatCanBeCaptured(t *testing.T) {
	for tip, game := range map[string]string{"thin-pits": "awele", "ones-and-twos": "oware"} {
		var exposed []int
		for seeds := range 10 {
			// Among pits of 4, South's C ends in North's first pit.
			if preview(withPit(t, testkit.Rules(t, game), 4, 6, seeds), mancala.NewMove(south, 2)).Takes > 0 {
				exposed = append(exposed, seeds)
			}
		}
		checkNumbers(t, "tip."+tip, append(exposed, slices.Max(exposed)+1))
	}
}

func TestTipMajority(t *testing.T) {
	total := testkit.Rules(t, "oware").Start().Total()
	for store := 20; store < 30; store++ {
		if testkit.Game(t, "oware", fmt.Sprintf("1-1-1-1-1-1-1-1-1-1-1-1-%d-%d-S", store, total-12-store)).Over() {
			checkNumbers(t, "tip.majority", []int{total, store})
			return
		}
	}
	t.Error("no store ends the game")
}

func TestTipFirstTurnOfAvalanche(t *testing.T) {
	start := testkit.Game(t, "avalanche", "start")
	most := 0
	attempts(t, start, func(a attempt) { most = max(most, a.gain()) })
	checkNumbers(t, "tip.first-turn", []int{most, start.Position().Total()})
}

func TestTipOnPitsOfThree(t *testing.T) {
	var ready []int
	for seeds := range 10 {
		game := withPit(t, testkit.Rules(t, "pallanguzhi"), 1, 1, seeds)
		if events, _ := game.Events(mancala.NewMove(south, 0)); events[2].Kind == mancala.Four {
			ready = append(ready, seeds)
		}
	}
	checkNumbers(t, "tip.threes", ready)
}

func TestTipOnPitsTooBigToCapture(t *testing.T) {
	most := 0
	for seeds := 2; seeds <= 40; seeds++ {
		// Every front pit has seeds, so the first pit captures whenever it may and ends in that row.
		game := testkit.Game(t, "kujifunza", fmt.Sprintf("%d-1-1-1-1-1-1-1-0-0-0-0-0-0-0-0-1-1-1-1-1-1-1-1-%d-0-0-0-0-0-0-0-0-0-S", seeds, 49-seeds))
		if mostTaken(game) > 0 {
			most = seeds
		}
	}
	checkNumbers(t, "tip.overfull", []int{most + 1})
}

func TestOtherTipsMentionNoNumber(t *testing.T) {
	proved := []string{"lap", "modulo", "thin-pits", "ones-and-twos", "majority", "first-turn", "threes", "overfull"}
	for _, course := range courses {
		for _, tip := range course.tips {
			if !slices.Contains(proved, tip) {
				checkNumbers(t, "tip."+tip, nil)
			}
		}
	}
}
