package analysis

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
)

// firstDepth is searched before the first report.
const firstDepth = 3

// evaluateFourRows is [Analyst.evaluate] for a four-row game. It always searches every move,
// but unless each is set it is content with a short win.
func (a *Analyst) evaluateFourRows(ctx context.Context, game *mancala.Game, limit time.Duration, each bool, report func(Evaluation)) (Evaluation, error) {
	a.closeSolver() // they share its memory
	game = game.Clone()
	deepest, err := a.fourRows.Search(ctx, game, bao.Request{Depth: firstDepth, Each: true})
	if err != nil {
		return Evaluation{}, err
	}
	proof := shortWinsIn(ctx, game, smallProofNodes)
	deepest = withProof(deepest, proof)
	shown := evaluationOf(game, deepest)
	isOpen := func(found bao.Move) bool { return found.WinIn == 0 }
	if !each && proof.WinIn > 0 || !slices.ContainsFunc(deepest.Moves, isOpen) {
		shown.Done = true
		return shown, nil
	}
	report(shown)

	var mutex sync.Mutex // guards deepest
	keep := func(result bao.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if len(result.Moves) > 0 && (result.Depth >= deepest.Depth || result.Final) {
			deepest = withProof(result, proof)
		}
	}
	searched := game.Clone()
	reportChange := func() {
		mutex.Lock()
		now := evaluationOf(game, deepest)
		mutex.Unlock()
		if !reflect.DeepEqual(now, shown) {
			shown = now
			report(shown)
		}
	}
	err = control.Watch(ctx, reportInterval, reportChange, func(ctx context.Context, tick func()) error {
		result, err := a.fourRows.Search(ctx, searched, bao.Request{
			Time: max(limit, time.Nanosecond), Each: true, Report: keep, Progress: func(float64, int, uint64) { tick() },
		})
		keep(result)
		return err
	})
	last := evaluationOf(game, deepest)
	last.Done = true
	return last, err
}

// evaluationOf gives the figures of a search. The game is left as it was.
func evaluationOf(game *mancala.Game, result bao.Result) Evaluation {
	best, legal := result.Moves[0], game.Legal()
	a := Evaluation{
		Turn: game.Position().Turn().String(), Depth: result.Depth, Value: valueOfProspect(game, best),
		Best: best.Line[0].String(), Chain: best.Line[0].String(), line: legalPrefix(game, best.Line),
	}
	a.Line = mancala.FormatMoves(a.line)
	allProven := true
	for _, move := range legal {
		value := valueOfProspect(game, result.Moves[indexOfProspect(result, move)])
		if a.Moves = append(a.Moves, MoveValue{move.String(), value}); value.WinIn == 1 {
			a.immediateWins = append(a.immediateWins, move.String())
		}
		allProven = allProven && value.Certainty == Exact
	}
	if a.Value.Certainty == Exact && a.Value.WinIn == 0 && !allProven { // another move may be better than this draw
		a.Value = chanceValue(evenChance, false, 0)
	}
	return a
}

func indexOfProspect(result bao.Result, move mancala.Move) int {
	return slices.IndexFunc(result.Moves, func(found bao.Move) bool { return found.Line[0] == move })
}

// unsearchedValues returns what the rules alone say of each move of a four-row game.
func unsearchedValues(game *mancala.Game) (values []MoveValue) {
	game = game.Clone()
	for _, move := range game.Legal() {
		found := bao.Move{Line: []mancala.Move{move}, Chance: 0.5}
		if _ = game.Play(move); string(game.Winner()) == move.Side().String() { // it is legal
			found.Chance, found.WinIn = 1, 1
		}
		game.Undo()
		values = append(values, MoveValue{move.String(), valueOfProspect(game, found)})
	}
	return values
}
