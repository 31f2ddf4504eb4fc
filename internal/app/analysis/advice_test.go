package analysis

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

// wantConsistent checks a review against its own proofs. Of a move's two values, one comes
// from the position before it and the other from the position after.
func wantConsistent(t *testing.T, game *mancala.Game, r *Review) {
	t.Helper()
	for i, move := range game.Moves()[:len(r.Moves)-1] {
		j, next := r.Moves[i], r.Advantage[i+1].forSouth(move.Side())
		for _, v := range []Value{j.before, j.after, next} {
			if v.Seeds < v.Lower || v.Seeds > v.Upper {
				t.Fatalf("move %d: %+v is outside its bounds", i+1, v)
			}
		}
		if j.after.Lower != next.Lower || j.after.Upper != next.Upper || j.before.Seeds < next.Lower ||
			j.Loss < j.before.Lower-next.Upper || j.Loss > j.before.Upper-next.Lower {
			t.Fatalf("%s %s %s: move %d is %+v, and leads to %+v", game.Rules(), game.Start(), game.Moves(), i+1, j, next)
		}
	}
}

// The searches are replaced by wild estimates and by true bounds of any width, so that the
// test covers every state in which they could be stopped.
func TestAReviewAgreesWithWhateverIsProven(t *testing.T) {
	random, narrowed := testkit.NewRandom(t, 5), 0
	for range testkit.Fewer(400) {
		whole, oracle := smallGame(t, random)
		game := whole.Clone()
		random.PlayOn(whole, 30)
		positions, err := valuesBeforeEachMove(t.Context(), whole)
		must(t, err)
		if slices.ContainsFunc(positions, func(e *positionValues) bool { return e.endsByHistory }) {
			continue
		}
		worths := make([]map[string]int, len(positions))
		for i, e := range positions {
			worths[i] = map[string]int{}
			estimates, proof := map[mancala.Move]estimate{}, solve.Result{Bounds: solve.Bounds{Lower: -99, Upper: -99}}
			for _, move := range game.Legal() {
				truth, guess := worth(t, oracle, game, move), random.IntN(31)-15
				worths[i][move.String()], estimates[move] = truth, estimate{guess, float64(guess), []mancala.Move{move}}
				bounds := solve.Bounds{Lower: truth - random.IntN(5), Upper: truth + random.IntN(5)}
				proof.Moves, proof.Bounds = append(proof.Moves, solve.MoveValue{Move: move, Bounds: bounds}), maxBounds(proof.Bounds, bounds)
			}
			if e.addEstimates(1, false, estimates); random.IntN(2) == 0 {
				e.addProof(proof)
			}
			wantCoherent(t, game, e.evaluation(game))
			must(t, game.Play(whole.Moves()[i]))
		}
		before := positions[0].bounds()
		if propagateBounds(positions, whole.Moves()); positions[0].bounds() != before {
			narrowed++
		}
		r, err := newReview(i18n.English, whole, seedGraders(whole, positions))
		must(t, err)
		wantConsistent(t, whole, r)
		for i, j := range r.Moves {
			played, best := worths[i][j.Move], -mancala.MaxTotalSeeds
			for _, value := range worths[i] {
				best = max(best, value)
			}
			if played < j.after.Lower || played > j.after.Upper || best < j.before.Lower || best > j.before.Upper || j.Exact && !j.Wins && j.Loss != best-played {
				t.Fatalf("%s %s %s: move %d is worth %d of %d: %+v", whole.Rules(), whole.Start(), whole.Moves(), i+1, played, best, j)
			}
		}
	}
	if narrowed == 0 {
		t.Error("no bound was carried to the start")
	}
}

func TestRealReviewsAgreeWithTheirProofs(t *testing.T) {
	games := []*mancala.Game{played(t, "avalanche", "start", "FCBEAAEEFACDFBFFEBFAFCFEFD")}
	for _, rules := range []string{"avalanche", "kalah", "awari:seeds=6", "kalah:pits=9"} {
		game := testkit.Game(t, rules, "start")
		testkit.NewRandom(t, 6).PlayOn(game, 200)
		games = append(games, game)
	}
	for _, game := range games {
		wantConsistent(t, game, review(t, newAnalyst(t), game, 100*time.Millisecond))
	}
}

// With no time there is only the first iteration, which is the same on any machine.
func TestAdviceBanksAsMuchAsGreedyWithNoTime(t *testing.T) {
	const rules = "avalanche:seeds=5" // which has no book to know better
	for _, position := range []string{"4-4-4-4-4-4-4-4-4-4-4-4", "6-4-3-6-2-5-6-4-3-6-2-5", "6-5-2-4-6-3-6-5-2-4-6-3"} {
		analyst, game := newAnalyst(t), testkit.Game(t, rules, position)
		greedy, err := lookahead.Search(t.Context(), game, lookahead.Request{Turns: 1, Time: ample})
		must(t, err)
		hint, err := analyst.Hint(t.Context(), i18n.English, game, 0)
		must(t, err)
		analysis, err := analyst.Analyse(t.Context(), game, 0, func(Evaluation) {})
		must(t, err)
		line := review(t, analyst, played(t, rules, position, "B"), time.Nanosecond).Moves[0].Line
		for job, moves := range map[string]string{"hint": hint.Chain, "analysis": analysis.Chain, "review": line} {
			if got := played(t, rules, position, moves).Position().Lead(mancala.South); got != greedy.Score {
				t.Errorf("%s: the %s's %s leads by %d, and Greedy by %d", position, job, moves, got, greedy.Score)
			}
		}
	}
}

func TestAChainGivesWayToAProofOfMore(t *testing.T) {
	game := testkit.Game(t, "avalanche", "start")
	line := played(t, "avalanche", "start", "FCBE").Moves()
	for _, proven := range game.Legal() {
		e, err := newPositionValues(game)
		must(t, err)
		e.candidate(line[0]).estimate = estimate{24, 24, line}
		if a := e.evaluation(game); a.Chain != "FCBE" {
			t.Fatalf("got %+v", a)
		}
		if e.candidate(proven).trivial.Upper < 40 {
			continue
		}
		e.addProof(solve.Result{Bounds: solve.Bounds{Lower: 40, Upper: 48}, Move: proven})
		a := e.evaluation(game)
		if wantCoherent(t, game, a); a.Chain != proven.String() || a.Value.Seeds != 40 || proven != line[0] && a.Moves[line[0].Pit()].Value.Seeds != 24 {
			t.Errorf("after a proof of %s: %+v", proven, a)
		}
	}
}

func TestAGameThatWentOnPastARepetitionCanBeStudied(t *testing.T) {
	game, analyst := testkit.Game(t, "oware", "0-0-0-0-0-0-1-0-0-0-0-1-23-23-N"), newAnalyst(t)
	resumed := false
	for _, letter := range "fAaBbCcDdEeFf" {
		move, err := game.ParseMove(string(letter))
		must(t, err)
		must(t, game.Play(move))
		review(t, analyst, game, 5*time.Millisecond)
		resumed = game.Resume() || resumed
		must(t, review(t, analyst, game, 5*time.Millisecond).Annotate(i18n.English, record.New(game)))
		a, err := analyst.Analyse(t.Context(), game, 5*time.Millisecond, func(Evaluation) {})
		must(t, err)
		wantCoherent(t, game, a)
		_, err = analyst.Hint(t.Context(), i18n.English, game, 5*time.Millisecond)
		must(t, err)
		NamedView(i18n.English, Names{}, game)
	}
	if !resumed {
		t.Error("no position was repeated")
	}
}

// longGame is a game of Oware with no capture.
func longGame(t testing.TB, moves int) *mancala.Game {
	t.Helper()
	random, game := testkit.NewRandom(t, 7), testkit.Game(t, "oware", "start")
	for len(game.Moves()) < moves {
		if random.PlayOn(game, 1); game.Over() || seedsInPlay(game.Position()) < game.Start().Total() {
			for range 1 + random.IntN(2)*random.IntN(3) {
				game.Undo()
			}
		}
	}
	return game
}

func TestPositionsThatAreLeftAtTheDeadlineGetNoSearch(t *testing.T) {
	game := longGame(t, 100)
	positions, err := valuesBeforeEachMove(t.Context(), game)
	must(t, err)
	job := newReviewJob(solve.Options{Threads: 1}, game, positions, Effort{Time: time.Nanosecond}, time.Now())
	job.tick = sync.OnceFunc(func() { time.Sleep(gracePeriod) })
	must(t, job.estimate(t.Context()))
	if positions[len(positions)-1].depth > 0 {
		t.Error("the last position was searched")
	}
	r, err := newReview(i18n.English, game, seedGraders(game, positions))
	must(t, err)
	must(t, r.Annotate(i18n.English, record.New(game)))
}

func BenchmarkReviewOfALongGame(b *testing.B) {
	game := longGame(b, 9000)
	for b.Loop() {
		must(b, review(b, newAnalyst(b), game, time.Second).Annotate(i18n.English, record.New(game)))
	}
}
