package puzzles

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

type learner struct{ Practice }

func newLearner(t *testing.T) *learner {
	rules, start := testkit.Rules(t, "kalah"), time.Unix(1_800_000_000, 0)
	return &learner{Practice{rules, new(Cache).Open(rules), NewProgress(), start, start, nil}}
}

func (l *learner) next(mode Mode, theme analysis.Theme) *Puzzle {
	ref, _ := l.Next(mode, theme, mancala.Position{})
	return l.Pack.Find(ref.Position)
}

func (l *learner) try(p *Puzzle, solved bool) { l.Progress.Record(p.Ref(), p.Rating, solved, l.Now) }

func TestARunFindsAPersonsLevel(t *testing.T) {
	for _, strength := range []int{800, 1700} {
		l, seen := newLearner(t), map[*Puzzle]bool{}
		for range 40 {
			p := l.next(Run, "")
			if l.try(p, p.Rating <= strength); seen[p] {
				t.Fatalf("%s came twice", p.Position)
			}
			seen[p] = true
		}
		if rating := l.Standing().Rating; rating < strength-150 || rating > strength+150 {
			t.Errorf("someone who solves up to %d is rated %d", strength, rating)
		}
	}
}

func TestAFailedPuzzleComesBackUntilItIsLearned(t *testing.T) {
	l := newLearner(t)
	p := l.next(ByTheme, analysis.Lap)
	if l.try(p, false); !slices.Contains(p.Themes, analysis.Lap) {
		t.Errorf("its themes are %v", p.Themes)
	}
	rating := l.Standing().Rating
	for _, wait := range retryIntervals {
		l.Now = l.Now.Add(wait - time.Second)
		if l.try(p, true); l.next(Again, "") != nil || l.next(Run, "") == p || l.Standing().Waiting != 1 {
			t.Fatalf("it came back before %v", wait)
		}
		l.Now = l.Now.Add(time.Second)
		if l.next(Again, "") != p || l.next(Run, "") != p || l.Standing().Due != 1 {
			t.Fatalf("it did not come back after %v", wait)
		}
		l.try(p, true)
	}
	if s := l.Standing(); s.Due+s.Waiting != 0 || s.Puzzles.Solved != 1 || s.Rating != rating || rating >= initialRating {
		t.Errorf("in the end: %+v, after a rating of %d", s, rating)
	}
}

func TestASolvedPuzzleStaysSolved(t *testing.T) {
	l := newLearner(t)
	first, later := &l.Pack.Puzzles[0], &l.Pack.Puzzles[1]
	l.try(first, true)
	l.try(later, false)
	l.Now = l.Now.Add(retryIntervals[0])
	l.try(later, true)
	want := l.Standing()
	l.Now = l.Now.Add(time.Hour)
	l.try(first, false)
	l.try(later, false)
	if l.Now = l.Now.Add(time.Hour); want.Puzzles.Solved != 2 || !reflect.DeepEqual(l.Standing(), want) {
		t.Errorf("looking at the solutions changed %+v\nto %+v", want, l.Standing())
	}

	l.Now = l.Now.Add(retryIntervals[1])
	l.try(later, false)
	if l.Now = l.Now.Add(retryIntervals[0]); l.Standing().Puzzles.Solved != 2 || l.next(Again, "") != later {
		t.Errorf("after a failed repetition: %+v", l.Standing())
	}

	// Another device saw only the solution, both before and after this one solved it.
	other := newLearner(t)
	other.Now = other.Now.Add(-time.Hour)
	other.try(first, false)
	other.Now = l.Now
	other.try(first, false)
	l.Progress.Merge(other.Progress)
	other.Progress.Merge(l.Progress)
	if l.Standing().Puzzles.Solved != 2 || other.Standing().Puzzles.Solved != 2 {
		t.Errorf("after merging: %+v and %+v", l.Standing().Puzzles, other.Standing().Puzzles)
	}
}

func TestAPuzzleSolvedAtTheFirstTryIsSolvedWhateverItsSchedule(t *testing.T) {
	l := newLearner(t)
	l.Progress.Attempts = []Attempt{{Ref: l.Pack.Puzzles[0].Ref(), First: 1, Solved: true, Last: 2, Due: 602}}
	if s := l.Standing(); s.Puzzles.Solved != 1 || s.Due != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestARunKeepsItsPuzzleAndSkippingMovesOn(t *testing.T) {
	l := newLearner(t)
	for range 10 {
		p := l.next(Run, "")
		if l.Now = l.Now.Add(time.Minute); l.next(Run, "") != p {
			t.Fatalf("%s was replaced before it was tried", p.Position)
		}
		l.try(p, true)
		if following, _ := l.Next(Run, "", p.Position); following != l.next(Run, "").Ref() {
			t.Fatalf("after %s, going on and starting again differ", p.Position)
		}
	}
	for _, mode := range []Mode{Run, ByTheme} {
		seen, left := map[Ref]bool{}, mancala.Position{}
		for range nearestByRating {
			ref, _ := l.Next(mode, analysis.Capture, left)
			seen[ref], left = true, ref.Position
		}
		if len(seen) != nearestByRating {
			t.Errorf("skipping in %s gave only %d puzzles", mode, len(seen))
		}
	}
}

func TestAThemeStartsWithItsEasiestPuzzlesForABeginner(t *testing.T) {
	l, ratings := newLearner(t), []int{}
	for _, p := range l.Pack.Puzzles {
		if slices.Contains(p.Themes, analysis.Capture) {
			ratings = append(ratings, p.Rating)
		}
	}
	slices.Sort(ratings)
	for i, want := range ratings[:beginnerTries+1] {
		p := l.next(ByTheme, analysis.Capture)
		if l.try(p, true); (p.Rating == want) != (i < beginnerTries) {
			t.Errorf("puzzle %d is rated %d, and the easiest %d", i+1, p.Rating, want)
		}
	}
}

func TestEachDayHasItsOwnMediumPuzzleForEverybody(t *testing.T) {
	for _, rules := range mancala.Games() {
		l, other, seen := newLearner(t), newLearner(t), map[*Puzzle]bool{}
		l.Rules, l.Pack = rules, new(Cache).Open(rules)
		made := Puzzle{Rules: rules, Position: rules.Start(), Rating: dailyRating}
		other.Rules, other.Pack = rules, &Pack{Puzzles: append(slices.Clone(l.Pack.Puzzles), made), builtIn: l.Pack.builtIn}
		for range 40 {
			p := l.next(Daily, "")
			if other.Day = l.Day; seen[p] || p.Difficulty() != "medium" || other.next(Daily, "").Ref() != p.Ref() || l.Standing().DailySolved {
				t.Fatalf("%s on %v: %s, rated %d", rules, l.Day, p.Position, p.Rating)
			}
			l.try(p, true)
			if l.try(p, false); !l.Standing().DailySolved {
				t.Fatal("it is not marked as solved")
			}
			seen[p], l.Day = true, l.Day.AddDate(0, 0, 1)
		}
		if other.Pack = (&Pack{Puzzles: []Puzzle{made}}); other.next(Daily, "") != nil {
			t.Errorf("%s has a private daily puzzle when the built-in ones cannot be read", rules)
		}
	}
}

func TestProgressFromTwoDevicesMergesTheSameEitherWay(t *testing.T) {
	phone, desk := newLearner(t), newLearner(t)
	all := phone.Pack.Puzzles
	for i := range 6 {
		phone.Now, desk.Now = phone.Now.Add(time.Hour), desk.Now.Add(47*time.Minute)
		phone.try(&all[i], i%2 == 0)
		desk.try(&all[8-i], i%3 == 0)
	}
	one, other := NewProgress(), NewProgress()
	first, second, again := one.Merge(phone.Progress), one.Merge(desk.Progress), one.Merge(phone.Progress)
	other.Merge(desk.Progress)
	if other.Merge(phone.Progress); first != 6 || second < 3 || again != 0 || len(one.Attempts) != 9 || !reflect.DeepEqual(one, other) {
		t.Errorf("%d, %d and %d changed:\n%+v\n%+v", first, second, again, one, other)
	}
}

func keptProgress(t testing.TB) string {
	text, err := os.ReadFile("testdata/v1/progress.json")
	check(t, err)
	return strings.TrimSpace(string(text))
}

func TestKeptProgressOpensWhole(t *testing.T) {
	p, err := ReadProgress([]byte(keptProgress(t)))
	check(t, err)
	if again, _ := json.Marshal(p); string(again) != keptProgress(t) || p.Rating("kalah") != 950 || p.Rating("oware") != initialRating {
		t.Errorf("rated %d: %s", p.Rating("kalah"), again)
	}
	for old, c := range map[string][2]string{
		`"version":1`: {`"version":4`, "progress-newer"}, `"streak":1`: {`"streak":-1`, "progress-damaged"},
		`"kalah:pits=4"`: {`"toguz"`, "progress-damaged"}, `"]}`: {"", "progress-damaged"},
	} {
		_, err := ReadProgress([]byte(strings.Replace(keptProgress(t), old, c[0], 1)))
		wantCode(t, err, c[1])
	}
}

func TestANullOrMissingTimeIsNotReadAsZero(t *testing.T) {
	for field, replacements := range map[string][]string{"first": {`"first":null`, `"x":0`}, "last": {`"last":null`, `"x":0`}, "due": {`"due":null`}} {
		for _, replacement := range replacements {
			_, err := ReadProgress([]byte(regexp.MustCompile(`"`+field+`":\d+`).ReplaceAllString(keptProgress(t), replacement)))
			wantCode(t, err, "progress-damaged")
		}
	}
}

func FuzzReadProgress(f *testing.F) {
	f.Add([]byte(keptProgress(f)))
	f.Fuzz(func(t *testing.T, text []byte) {
		theirs, err := ReadProgress(text)
		if err != nil {
			return
		}
		ours := NewProgress()
		ours.Merge(theirs)
		for _, a := range theirs.Attempts {
			ours.Record(a.Ref, a.Rating, true, time.Unix(1<<40, 0))
		}
		again, _ := json.Marshal(ours)
		_, err = ReadProgress(again)
		check(t, err)
	})
}
