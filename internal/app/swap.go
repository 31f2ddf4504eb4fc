package app

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/mancala"
)

// The limits of each search for an answer to the swap. The nodes decide, unless the machine is slow.
const (
	swapNodes  = 500_000
	swapTime   = 2 * time.Second
	swapMemory = 16 << 20
)

// wantsSwap is a level's answer to the swap. It waits its turn among the computer's moves.
func (a *App) wantsSwap(ctx context.Context, caller model.Caller, ref game.Ref, player string) (bool, error) {
	level, err := engine.ParseLevel(player)
	if err != nil {
		return false, err
	}
	judge := &swapJudge{level: level}
	_, err = a.Study.Think(ctx, caller, study.ThinkRequest{Ref: ref, Engine: judge}, study.Observer{})
	return judge.swaps, err
}

// swapJudge takes the side that stands better as far as its level can see. Level 0 tosses a coin.
type swapJudge struct {
	level engine.Level
	swaps bool
}

// Choose implements study.Engine. The move is the one that it would play in place of the swap.
func (j *swapJudge) Choose(ctx context.Context, board *mancala.Game, random *rand.Rand, _ func(engine.Progress)) (engine.Choice, error) {
	workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Memory: swapMemory})
	defer workspace.Close()
	options := engine.Options{Nodes: swapNodes, Time: swapTime, Random: random, Workspace: workspace}
	own, err := engine.Choose(ctx, board, j.level, options)
	switch {
	case err != nil:
		return own, err
	case j.level == engine.Level{}:
		j.swaps = random.IntN(2) == 0
		return own, nil
	case own.WinIn != 0:
		j.swaps = own.WinIn < 0
		return own, nil
	case own.HasChance:
		j.swaps = own.Chance < 0.5
		return own, nil
	}
	lead := own.Estimate
	// A look of so many turns flatters whoever has the last of them, so it is set against the
	// same look by the other side, one turn later.
	if after := afterTurn(board, own.Line); j.level != engine.Expert() && !after.Over() && after.Position().Turn() != board.Position().Turn() {
		reply, err := engine.Choose(ctx, after, j.level, options)
		if lead -= reply.Estimate; err != nil {
			return own, err
		}
	}
	j.swaps = lead < 0
	return own, nil
}

// afterTurn returns a game after as much of a line as belongs to the side to move.
func afterTurn(board *mancala.Game, line []mancala.Move) *mancala.Game {
	after := board.Clone()
	for _, move := range line {
		if move.Side() != board.Position().Turn() || after.Play(move) != nil {
			break
		}
	}
	return after
}
