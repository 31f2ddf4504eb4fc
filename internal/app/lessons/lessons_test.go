package lessons

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
		for name, text := range lang.Messages() {
			if strings.HasPrefix(name, key+".") {
				said = append(said, numbersIn(text)...)
			}
		}
		if !slices.Equal(distinct(said), distinct(facts)) {
			t.Errorf("%s in %s mentions %v, but the rules give %v", key, lang, distinct(said), distinct(facts))
		}
	}
}

func TestEveryStepHoldsUnderTheRules(t *testing.T) {
	for game, course := range courses {
		for _, task := range course.tasks {
			t.Run(game+"/"+task.name, func(t *testing.T) { checkTask(t, game, task) })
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
	claim, ok := claims[task.name]
	if !ok {
		t.Fatal("the step has no claim to check")
	}
	var solutions []string
	tried := 0
	attempts(t, start, func(a attempt) {
		if tried++; tried > 10_000 {
			t.Fatal("the step has too many chains of moves to check; give it fewer seeds")
		}
		if !claim.goal(a) {
			return
		}
		solutions = append(solutions, a.moves)
		if claim.also != nil && !claim.also(a) {
			t.Errorf("what the texts say is not true of %s", a.moves)
		}
		var facts []int
		if claim.facts != nil {
			facts = claim.facts(a)
		}
		checkNumbers(t, "lesson."+task.name, facts)
	})
	if len(solutions) == 0 || !slices.Equal(solutions, task.answers) {
		t.Errorf("the task is done by %v, but the answers are %v", solutions, task.answers)
	}
}

func TestEveryGameHasALessonInEveryLanguage(t *testing.T) {
	for _, lang := range i18n.Languages() {
		shown := make(map[string]bool)
		for _, rules := range mancala.Games() {
			lesson, ok := For(lang, rules.Name())
			if !ok || len(lesson.Steps) < 4 || len(lesson.Tips) < 3 {
				t.Fatalf("%s has %d steps and %d tips", rules, len(lesson.Steps), len(lesson.Tips))
			}
			for _, step := range lesson.Steps {
				shown[step.Title], shown[step.Text], shown[step.Success], shown[step.Hint] = true, true, true, true
			}
			for _, tip := range lesson.Tips {
				shown[tip.Title], shown[tip.Text] = true, true
			}
		}
		isKey := regexp.MustCompile(`^(lesson|tip)\.[\w-]+\.(title|text|success|hint)$`).MatchString
		for text := range shown {
			if isKey(text) {
				t.Errorf("%s lacks %s", lang, text)
			}
		}
	}
	if _, ok := For(i18n.English, "chess"); ok {
		t.Error("an unknown game has a lesson")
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

func TestOtherTipsMentionNoNumber(t *testing.T) {
	proved := []string{"lap", "modulo", "thin-pits", "ones-and-twos", "majority", "first-turn"}
	for _, course := range courses {
		for _, tip := range course.tips {
			if !slices.Contains(proved, tip) {
				checkNumbers(t, "tip."+tip, nil)
			}
		}
	}
}
