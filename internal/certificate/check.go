package certificate

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Check returns the claim that a certificate proves. With an error it proves nothing. Progress is
// called, from any goroutine, with the share of the file that has been checked.
func Check(ctx context.Context, from io.Reader, progress func(share float64)) (Claim, error) {
	claim, compressed, err := read(from)
	if err != nil {
		return Claim{}, err
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	mover := claim.Position.Turn()
	for i, c := range []*checker{{prover: mover, requiredLead: claim.Lower}, {prover: mover.Other(), requiredLead: -claim.Upper}} {
		rest := bytes.NewReader(compressed[i])
		left := rest.Len()
		c.poll = func() error {
			progress(float64(done.Add(int64(left-rest.Len()))) / float64(len(compressed[0])+len(compressed[1])))
			left = rest.Len()
			return ctx.Err()
		}
		group.Go(func() error { return c.checkStrategy(claim, rest) })
	}
	if err := group.Wait(); err != nil {
		return Claim{}, err
	}
	return claim, nil
}

// checker verifies one strategy, by which the proving side must end at least requiredLead seeds
// ahead.
//
// A later position may refer back to a strategy only after all of it has been checked, so a cycle
// proves nothing. Under repetition=owner a result depends on the positions since the last
// capture, so there only a position straight after a capture may be remembered or referred to.
type checker struct {
	prover       mancala.Side
	requiredLead int

	game          *mancala.Game
	pathDependent bool
	steps         *bufio.Reader
	count         int
	remembered    map[board]int // the prover's gain from there on
	poll          func() error
}

// board is a position without its stores, seen from the side to move. Closed pits need no mark,
// since each side keeps its own to the end, and proverMoves tells the sides apart.
type board struct {
	pits        [2][mancala.MaxPits]int16
	proverMoves bool
}

func (c *checker) boardOf(p mancala.Position) board {
	b := board{proverMoves: p.Turn() == c.prover}
	for i, side := range [...]mancala.Side{p.Turn(), p.Turn().Other()} {
		for pit := range p.Pits() {
			if b.pits[i][pit] = int16(p.Seeds(side, pit)); p.Claimed(side, pit) {
				b.pits[i][pit] = -1
			}
		}
	}
	return b
}

func (c *checker) checkStrategy(claim Claim, compressed io.Reader) (err error) {
	if c.game, err = mancala.NewGameFrom(claim.Rules, claim.Position); err != nil {
		return err
	}
	steps, err := gzip.NewReader(compressed)
	if err != nil {
		return err
	}
	c.steps, c.remembered = bufio.NewReader(steps), map[board]int{}
	c.pathDependent = claim.Rules.Options().PathDependent()
	if err := c.checkFromHere(-1); err != nil {
		return err
	}
	if _, err := c.steps.ReadByte(); !errors.Is(err, io.EOF) {
		return newError("damaged", nil)
	}
	return nil
}

// checkFromHere checks the strategy from the game's position on, given the seeds that were on the
// board a move earlier.
func (c *checker) checkFromHere(seedsBefore int) error {
	const pollEvery = 1 << 12
	p := c.game.Position()
	seeds, needed := p.Row(mancala.South)+p.Row(mancala.North), c.requiredLead-p.Lead(c.prover)
	if c.game.Over() {
		if needed > 0 || c.game.Ending() == mancala.Limit { // values know no limit on moves
			return c.incompleteError()
		}
		return nil
	}
	if needed <= -seeds {
		return nil
	}
	if c.count++; c.count%pollEvery == 0 {
		if err := c.poll(); err != nil {
			return err
		}
	}
	step, err := c.steps.ReadByte()
	if err != nil || c.pathDependent && seeds == seedsBefore && (step == BackReference || step&Remember != 0) {
		return c.incompleteError()
	}
	var moves []mancala.Move
	switch kind := step &^ Remember; {
	case step == BackReference:
		if gain, found := c.remembered[c.boardOf(p)]; found && gain >= needed {
			return nil
		}
		return c.incompleteError()
	case kind == EveryMove && p.Turn() != c.prover:
		moves = c.game.Legal()
	case kind >= FirstPit && int(kind-FirstPit) < p.Pits() && p.Turn() == c.prover:
		moves = []mancala.Move{mancala.NewMove(c.prover, int(kind-FirstPit))}
	default:
		return c.incompleteError()
	}
	for _, move := range moves {
		if c.game.Play(move) != nil {
			return c.incompleteError()
		}
		if err := c.checkFromHere(seeds); err != nil {
			return err
		}
		c.game.Undo()
	}
	if step&Remember != 0 {
		c.remembered[c.boardOf(p)] = needed
	}
	return nil
}

func (c *checker) incompleteError() error {
	return newError("gap", i18n.Values{"position": c.game.Position(), "moves": len(c.game.Moves())})
}
