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

const (
	// firstDepth is searched before the first report. It takes under a millisecond.
	firstDepth = 3
	// A proof of the line of a win has this memory and these nodes.
	winLineMemory, winLineNodes = 1 << 20, 200_000
)

// evaluateFourRows is [Analyst.evaluate] for a four-row game, whose expert finds the proofs too.
func (a *Analyst) evaluateFourRows(ctx context.Context, game *mancala.Game, limit time.Duration, each bool, report func(Evaluation)) (Evaluation, error) {
	a.closeSolver() // they share its memory
	game = game.Clone()
	deepest, err := a.fourRows.Search(ctx, game, bao.Request{Depth: firstDepth, Each: each})
	if err != nil {
		return Evaluation{}, err
	}
	shown := evaluationOf(game, deepest)
	report(shown)

	var mutex sync.Mutex // guards deepest
	keep := func(result bao.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if result.Depth >= deepest.Depth || result.Final {
			deepest = result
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
			Time: max(limit, time.Nanosecond), Each: each, Report: keep, Progress: func(float64, int, uint64) { tick() },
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
	allProven := len(result.Moves) == len(legal)
	for _, move := range legal {
		at := indexOfProspect(result, move)
		if at < 0 {
			continue
		}
		value := valueOfProspect(game, result.Moves[at])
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

// truthfulLine returns a move's line, changed so that it ends in a win only if that is proven, and
// in as many moves. Reasons believe what they see, and a search's line may be cut short or stray.
func truthfulLine(ctx context.Context, game *mancala.Game, line []mancala.Move, winIn int) []mancala.Move {
	line = legalPrefix(game, line)
	isWon := endsInWin(game, line)
	if isWon && len(line) == max(2*winIn-1, -2*winIn) {
		return line
	}
	if winIn != 0 {
		if proven := provenLine(ctx, game, line[0], max(winIn, -winIn)); proven != nil {
			return proven
		}
	}
	if isWon && len(line) > 1 {
		return line[:len(line)-1]
	}
	return line
}

// endsInWin reports whether a legal line ends the game with a win for either side.
func endsInWin(game *mancala.Game, line []mancala.Move) bool {
	end := game.Clone()
	for _, move := range line {
		_ = end.Play(move)
	}
	return end.Over() && end.Winner() != mancala.Draw
}

// provenLine returns a move and the quickest win that follows it, or nil if that is too hard to find.
func provenLine(ctx context.Context, game *mancala.Game, move mancala.Move, within int) []mancala.Move {
	after := game.Clone()
	if after.Play(move) != nil || after.Over() {
		return nil
	}
	prover := bao.NewProver(winLineMemory)
	defer prover.Close()
	proof, err := prover.Prove(ctx, after, bao.Goal{Line: true, Within: within, MaxNodes: winLineNodes})
	if err != nil || proof.WinIn == 0 || len(proof.Line) == 0 {
		return nil
	}
	return append([]mancala.Move{move}, proof.Line...)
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
