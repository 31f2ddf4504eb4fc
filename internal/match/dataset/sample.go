package dataset

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
)

const (
	// mostFruitless is how many games running may bring nothing new before the sampler gives up.
	mostFruitless = 20_000
	// randomOneIn is how seldom a level moves at random, which keeps its games apart.
	randomOneIn = 4
	// candidates is how many positions a game offers, in case the first are known.
	candidates = 4
	// batch is how many games each thread plays before their positions are looked at.
	batch = 32
)

// positions yields at most one from each game, since those of one game are much alike.
func (j Job) positions(ctx context.Context, threads int) iter.Seq[mancala.Position] {
	return func(yield func(mancala.Position) bool) {
		seen := map[uint64]struct{}{} // a collision of digests can only leave a position out
		isNew := func(position mancala.Position) bool {
			known := len(seen)
			seen[digestOf(position)] = struct{}{}
			return len(seen) > known
		}
		offers := make([][]mancala.Position, batch*threads)
		for first, fruitless := 0, 0; ; first += len(offers) {
			if control.ForEach(ctx, threads, len(offers), func(_, i int) (err error) {
				offers[i], err = j.play(ctx, first+i)
				return err
			}) != nil { // only the end of the context stops a game
				return
			}
			for _, offer := range offers {
				if fruitless++; fruitless > mostFruitless {
					return
				}
				if i := slices.IndexFunc(offer, isNew); i >= 0 {
					if fruitless = 0; !yield(offer[i]) {
						return
					}
				}
			}
		}
	}
}

// play returns the first positions of a game once its board is down to a number of seeds
// drawn from the range. Each game has its own random numbers, so any thread may play it.
func (j Job) play(ctx context.Context, number int) (offer []mancala.Position, err error) {
	game, random := j.From.Clone(), rand.New(rand.NewPCG(j.Seed, uint64(number)))
	target := j.MinSeeds + random.IntN(j.MaxSeeds-j.MinSeeds+1)
	for !game.Over() && SeedsOf(game.Position()) >= j.MinSeeds && len(offer) < candidates {
		if SeedsOf(game.Position()) <= target {
			offer = append(offer, game.Position())
		}
		move, err := j.choose(ctx, game, random)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			return nil, err
		}
	}
	return offer, nil
}

func (j Job) choose(ctx context.Context, game *mancala.Game, random *rand.Rand) (mancala.Move, error) {
	if j.Level == (engine.Level{}) || random.IntN(randomOneIn) == 0 {
		legal := game.Legal()
		return legal[random.IntN(len(legal))], nil
	}
	choice, err := engine.Choose(ctx, game, j.Level, engine.Options{Time: math.MaxInt64, Random: random})
	return choice.Move, err
}

// SeedsOf returns the seeds on the board.
func SeedsOf(position mancala.Position) int {
	return position.Row(mancala.South) + position.Row(mancala.North)
}

// digestOf is the same for a position and its mirror image, which are one problem.
func digestOf(position mancala.Position) uint64 {
	digest, text := fnv.New64a(), make([]byte, 0, 64)
	own, opponent, stores := viewOf(position)
	for _, counts := range [][]int{own, opponent, stores[:]} {
		for _, count := range counts {
			text = binary.AppendVarint(text, int64(count))
		}
	}
	digest.Write(text)
	return digest.Sum64()
}

// viewOf returns the board as its mover sees it, with -1 for a claimed pit.
func viewOf(position mancala.Position) (own, opponent []int, stores [2]int) {
	var rows [2][]int
	for i, side := range [...]mancala.Side{position.Turn(), position.Turn().Other()} {
		rows[i], stores[i] = make([]int, position.Pits()), position.Store(side)
		for pit := range rows[i] {
			if rows[i][pit] = position.Seeds(side, pit); position.Claimed(side, pit) {
				rows[i][pit] = -1
			}
		}
	}
	return rows[0], rows[1], stores
}
