package analysis

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// fourRowRounds search every move of a position, since a four-row game has few.
var fourRowRounds = []round{
	{nodesFactor: 2, clearFrom: neverClear, timeShare: 0.15, workShare: 0.1},
	{nodesFactor: 16, suspectFrom: 3, clearFrom: neverClear, timeShare: 0.4, workShare: 0.3},
	{nodesFactor: 120, suspectFrom: 10, clearFrom: neverClear, closest: 10, timeShare: 1, workShare: 0.6},
}

// openGame is how far from even the chances may be for a move that looks best to get the second
// round all the same: a short search can miss a loss altogether.
const openGame = 40

// fourRowReview is the searches of a four-row game's review.
type fourRowReview struct {
	*reviewJob
	results []bao.Result // for the position before each move
	proofs  []bao.Proof  // of the short wins there
}

func (a *Analyst) reviewFourRows(ctx context.Context, lang i18n.Language, game *mancala.Game, effort Effort, progress func(float64)) (*Review, error) {
	job := newReviewJob(a.options, game, nil, effort, time.Now())
	f := fourRowReview{job, make([]bao.Result, len(job.moves)), make([]bao.Proof, len(job.moves))}
	err := control.Watch(ctx, reportInterval, func() { progress(job.fraction()) }, func(ctx context.Context, tick func()) error {
		job.tick = tick
		return f.searchAll(ctx)
	})
	if err != nil {
		return nil, err
	}
	r, err := newReview(lang, game, func(i int, before *mancala.Game) grader { return f.grader(ctx, i, before) })
	return r, cmp.Or(err, control.Err(ctx))
}

func (f fourRowReview) searchAll(ctx context.Context) error {
	memory, threads := f.expertsMemory()
	experts := make([]*bao.Workspace, threads)
	for i := range experts {
		experts[i] = bao.NewWorkspace(bao.Config{Threads: 1, Memory: memory / 2, Data: f.options.Data, Warn: f.options.Warn})
		defer experts[i].Close()
	}
	indexes := make([]int, len(f.moves))
	for i := range indexes {
		// This gives figures to a position for which there turns out to be no time.
		if _, err := f.search(ctx, experts[0], i, bao.Request{Depth: 1}, false); err != nil {
			return err
		}
		indexes[i] = i
	}
	for number, r := range fourRowRounds {
		if number > 0 {
			indexes = f.suspects(r)
		}
		err := f.runRound(ctx, threads, r, indexes, number == 0, func(thread, i int, nodes uint64, limit time.Duration) (uint64, error) {
			if f.limit == 0 {
				limit = 0
			}
			experts[thread].Forget()
			return f.search(ctx, experts[thread], i, bao.Request{Nodes: nodes, Time: limit}, number == 0)
		})
		if err != nil {
			return err
		}
		f.propagateWins()
	}
	return control.Err(ctx)
}

// search finds the prospects of each move in one position, and if asked its short wins. It returns
// the expert's nodes.
func (f fourRowReview) search(ctx context.Context, w *bao.Workspace, i int, request bao.Request, prove bool) (uint64, error) {
	recent, err := recentHistory(f.rules, f.history[i], f.history, f.moves[:i])
	if err != nil {
		return 0, err
	}
	if prove {
		const nodesFactor, leastNodes = 10, 5000
		f.proofs[i] = shortWinsIn(ctx, recent, max(nodesFactor*cmp.Or(f.nodes, ReviewNodes), leastNodes))
	}
	request.Each, request.Progress = true, func(float64, int, uint64) { f.tick() }
	result, err := w.Search(ctx, recent, request)
	if err == nil && (result.Depth >= f.results[i].Depth || result.Final) {
		f.results[i] = withProof(result, f.proofs[i])
	}
	return result.Nodes, err
}

// suspects returns the indexes of the positions whose verdicts are still in doubt.
func (f fourRowReview) suspects(r round) (indexes []int) {
	lost := make([]int, len(f.moves))
	for i, result := range f.results {
		best, played := result.Moves[0], result.Moves[indexOfProspect(result, f.moves[i])]
		lost[i] = inPercent(best.Chance - played.Chance)
		isOpen := r.closest == 0 && max(inPercent(best.Chance)-evenChance, evenChance-inPercent(best.Chance)) <= openGame
		if settled := len(result.Moves) == 1 || best.WinIn != 0 && played.WinIn != 0; !settled && (lost[i] >= r.suspectFrom || isOpen) {
			indexes = append(indexes, i)
		}
	}
	return r.limit(indexes, lost)
}

// propagateWins gives each move that was played the win or the loss that is proven after it.
func (f fourRowReview) propagateWins() {
	for i := len(f.moves) - 2; i >= 0; i-- {
		result, next := f.results[i], f.results[i+1].Moves[0]
		played := &result.Moves[indexOfProspect(result, f.moves[i])]
		if next.WinIn == 0 || played.WinIn != 0 {
			continue
		}
		*played = bao.Move{Chance: 1 - next.Chance, WinIn: -next.WinIn, Line: append([]mancala.Move{f.moves[i]}, next.Line...)}
		if played.WinIn > 0 {
			played.WinIn++
		}
		sortProspects(result.Moves)
	}
}

func (f fourRowReview) grader(ctx context.Context, i int, before *mancala.Game) grader {
	result := f.results[i]
	evaluation, played := evaluationOf(before, result), result.Moves[indexOfProspect(result, f.moves[i])]
	grade := func(move mancala.Move) Judgement { return judgeByChance(evaluation, move, chanceNoise(result)) }
	if grade(f.moves[i]).IsMistake() {
		evaluation.line = truthfulLine(ctx, before, evaluation.line, evaluation.Value.WinIn)
	}
	return grader{grade, func() []mancala.Move { return truthfulLine(ctx, before, played.Line, played.WinIn) }}
}

// chanceNoise returns the percentage points by which a search's estimate of a loss may well be too high.
func chanceNoise(result bao.Result) int { return int(math.Round(3 * noiseFactor(result.Nodes))) }

// judgeByChance grades a four-row move. Its loss is in percentage points.
func judgeByChance(a Evaluation, move mancala.Move, noise int) Judgement {
	j := newJudgement(a, move)
	for _, m := range a.Moves {
		if j.Losses[m.Move] = max(*a.Value.Chance-*m.Value.Chance, 0); m.Move == j.Move {
			j.after = m.Value
		}
	}
	j.Loss, j.ChanceLost, j.Exact = j.Losses[j.Move], j.Losses[j.Move], j.Forced || j.isOutcomeProven()
	if j.chooseLine(move); j.Exact {
		noise = 0
	}
	j.Verdict = j.verdictFor(j.Loss - noise)
	return j
}

// chanceSentence is the verdict on a four-row move that loses something.
func (j Judgement) chanceSentence(lang i18n.Language, verdict i18n.Values) string {
	chances := i18n.Values{"before": *j.before.Chance, "after": *j.before.Chance - j.Loss}
	switch {
	case j.Verdict == Best:
		return lang.Text("review.harmless.estimate")
	case j.Exact:
		return lang.Text("review.chance.exact", verdict, chances) + j.lostOutcome(lang)
	}
	return lang.Text("review.chance.estimate", verdict, chances)
}
