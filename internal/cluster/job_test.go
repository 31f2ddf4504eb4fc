package cluster

import (
	"errors"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func config(tableSeeds int) proof.Config { return proof.NewConfig(1, 16<<20, tableSeeds, "", nil) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// finish runs a job with a few units out at a time, which come back in any order, some of them twice.
func finish(t *testing.T, job *Job, random testkit.Random, tableSeeds int) Status {
	t.Helper()
	worker := must(NewWorker(job.Question, config(tableSeeds)))
	defer worker.Close()
	var out []Unit
	for !job.Status().Done {
		if out = append(out, job.Next(3-job.Pending(), 3)...); len(out) == 0 {
			t.Fatalf("%s: no unit, at %+v", job.Question, job.Status())
		}
		i := random.IntN(len(out))
		if err := job.Record(must(worker.Do(t.Context(), out[i]))); err != nil {
			t.Fatalf("%s: %v", job.Question, err)
		}
		if random.IntN(8) > 0 {
			out = slices.Delete(out, i, i+1)
		}
	}
	return job.Status()
}

func TestAJobOfTinyUnitsAgreesWithTheSolver(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	units, lines := 0, 0
	const jobs = 60
	for checked := 0; checked < testkit.Fewer(jobs); {
		rules, _ := random.Rules(5).With("majority", "no")
		seeds := 10 + random.IntN(8)
		if rules.Option("store") == "unsown" {
			seeds = 3 + random.IntN(4)
		}
		game := random.Game(rules, seeds)
		if game.Over() {
			continue
		}
		checked++
		request := []solve.Request{{}, {}, {Each: true}, {OutcomeOnly: true}, {AtLeast: new(random.IntN(9) - 4)}}[checked%5]
		solver := must(solve.New(rules, solve.Options{Threads: 1, Memory: 16 << 20}))
		want := must(solver.Solve(t.Context(), game.Start(), solve.Request{Each: request.Each, SkipLine: true}))
		solver.Close()

		job := must(NewJob(NewQuestion(rules, game.Start(), request)))
		job.MinUnitNodes = 20
		got := finish(t, job, random, []int{solve.NoTable, 3, 0}[checked%3])
		units += got.Units
		_, answered := got.Reaches(job.Question.AtLeast)
		switch {
		case got.Lower > want.Lower || got.Upper < want.Lower,
			request.OutcomeOnly && got.Outcome() != want.Outcome(), request.AtLeast != nil && !answered,
			job.Question.Goal == goalValue && (!got.Exact() || !slices.Equal(got.Moves, want.Moves)):
			t.Fatalf("%s: got %+v, want %+v", job.Question, got, want)
		case len(got.Line) > 0:
			lines++
			for _, move := range got.Line {
				testkit.Play(t, game, move)
			}
			if !game.Over() || game.Position().Lead(game.Start().Turn()) != want.Lower {
				t.Fatalf("%s: %s does not end at %d", job.Question, mancala.FormatMoves(got.Line), want.Lower)
			}
		case job.Question.Goal == goalValue && rules.Option("store") == "sown":
			t.Fatalf("%s: no line", job.Question)
		}
	}
	if ran := testkit.Fewer(jobs); units < 5*ran || lines < ran/2 {
		t.Errorf("%d jobs took only %d units, and %d have a line", ran, units, lines)
	}
}

func TestAUnitThatIsTooLargeKeepsItsWork(t *testing.T) {
	rules := testkit.Rules(t, "kalah:seeds=3")
	job := must(NewJob(NewQuestion(rules, rules.Start(), solve.Request{AtLeast: new(2)})))
	worker := must(NewWorker(job.Question, config(solve.NoTable)))
	defer worker.Close()
	result := must(worker.Do(t.Context(), Unit{UnitKey{Threshold: 4}, []string{rules.Start().String()}, 50_000}))
	decided := 0
	for _, step := range result.Steps {
		for _, move := range step.Moves {
			if move.Nodes == 0 {
				decided++
			}
		}
	}
	if len(result.Steps) < 2 || decided == 0 || job.Record(result) != nil {
		t.Errorf("got %+v", result)
	}
}

func TestResultsThatContradictEachOtherStopTheJob(t *testing.T) {
	rules := testkit.Rules(t, "kalah")
	job := must(NewJob(NewQuestion(rules, rules.Start(), solve.Request{})))
	if err := job.Record(Result{UnitKey: UnitKey{Path: "A", Threshold: 2}, Lower: 2, Upper: 48}); err != nil {
		t.Fatal(err)
	}
	if err := job.Record(Result{UnitKey: UnitKey{Path: "A", Threshold: 2}, Lower: -48, Upper: 0}); codeOf(err) != "job-contradiction" {
		t.Errorf("got %v", err)
	}
}

// Units that only split make a tree with many transpositions.
func TestAJobsResultsAloneRestoreIt(t *testing.T) {
	random, rules := testkit.NewRandom(t, 2), testkit.Rules(t, "mangala")
	for range testkit.Fewer(20) {
		game := random.Game(rules, 13)
		if game.Over() {
			continue
		}
		question := NewQuestion(rules, game.Start(), solve.Request{})
		job, restored, worker := must(NewJob(question)), must(NewJob(question)), must(NewWorker(question, config(solve.NoTable)))
		t.Cleanup(worker.Close)
		for !job.Status().Done {
			unit := job.Next(1, 1)[0]
			if job.units < 300 {
				unit.Nodes = 0
			}
			result := must(worker.Do(t.Context(), unit))
			if err := errors.Join(job.Record(result), restored.Record(result)); err != nil {
				t.Fatal(err)
			}
		}
		if got, want := restored.Status(), job.Status(); !got.Done || got.Bounds != want.Bounds || !slices.Equal(got.Line, want.Line) {
			t.Errorf("%s: got %+v, want %+v", question, got, want)
		}
	}
}

// provenJob returns a job that lacks only its line, and a way to prove a node as a result does
// that comes by another path.
func provenJob(t *testing.T) (job *Job, prove func(*node)) {
	t.Helper()
	rules := testkit.Rules(t, "kalah:seeds=2")
	job = must(NewJob(NewQuestion(rules, rules.Start(), solve.Request{})))
	solver := must(solve.New(rules, solve.Options{Threads: 1, Memory: 16 << 20}))
	t.Cleanup(solver.Close)
	prove = func(n *node) {
		c, _, _ := job.find(n.path())
		p := c.game.Position()
		value := must(solver.Solve(t.Context(), p, solve.Request{SkipLine: true})).Lower - p.Lead(p.Turn())
		job.addBounds(n, proof.Bounds{Lower: value, Upper: value})
	}
	for _, e := range job.root.edges {
		prove(e.to)
	}
	return job, prove
}

func TestTheLineWaitsForAWorker(t *testing.T) {
	job, _ := provenJob(t)
	if units := job.Next(0, 1); units != nil || job.Pending() != 0 {
		t.Errorf("with no worker free: %v, and %d pending", units, job.Pending())
	}
	if units := job.Next(1, 1); len(units) != 1 || !units[0].Line {
		t.Errorf("got %v", units)
	}
}

func TestTheLineGoesOnAfterATransposition(t *testing.T) {
	job, prove := provenJob(t)
	split := func(n *node, threshold int) {
		if err := job.Record(Result{UnitKey: UnitKey{Path: n.path(), Threshold: threshold}, Lower: -n.seeds, Upper: n.seeds, Steps: []Step{{}}}); err != nil {
			t.Fatal(err)
		}
	}
	_, at := job.perfectLine()
	split(at.node, at.threshold)
	for _, r := range at.children {
		split(r.node, r.threshold)
	}
	for _, r := range at.children {
		for _, e := range r.edges {
			prove(e.to)
		}
	}
	if units := job.Next(1, 1); len(units) != 1 || !units[0].Line {
		t.Errorf("got %v at %+v", units, job.Status())
	}
}

func TestAFourRowGameHasNoJob(t *testing.T) {
	rules := testkit.Rules(t, "bao")
	if _, err := NewJob(NewQuestion(rules, rules.Start(), solve.Request{})); codeOf(err) != "no-options" {
		t.Errorf("got %v", err)
	}
}
