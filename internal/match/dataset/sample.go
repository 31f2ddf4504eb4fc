package dataset

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

const (
	// mostFruitless is how many games running may bring nothing new before the sampler gives up.
	mostFruitless = 20_000
	// randomOneIn is how seldom a level moves at random, which keeps its games apart.
	randomOneIn = 4
)

// sampler takes one position from each game, since those of one game are much alike.
type sampler struct {
	Job
	random *rand.Rand
	// seen has 64 bits of each position. A collision can only leave one out.
	seen map[uint64]struct{}
}

func newSampler(job Job) *sampler {
	return &sampler{Job: job, random: rand.New(rand.NewPCG(job.Seed, 0)), seen: map[uint64]struct{}{}}
}

func (s *sampler) positions(ctx context.Context) iter.Seq[mancala.Position] {
	return func(yield func(mancala.Position) bool) {
		game, opening := s.From.Clone(), len(s.From.Moves())
		for fruitless := 0; fruitless < mostFruitless && ctx.Err() == nil; fruitless++ {
			if position, ok := s.sample(ctx, game); ok {
				if fruitless = 0; !yield(position) {
					return
				}
			}
			for range len(game.Moves()) - opening {
				game.Undo()
			}
		}
	}
}

// sample plays until the board is down to a number of seeds drawn from the range, and then
// until a position is new.
func (s *sampler) sample(ctx context.Context, game *mancala.Game) (mancala.Position, bool) {
	target := s.MinSeeds + s.random.IntN(s.MaxSeeds-s.MinSeeds+1)
	for !game.Over() && SeedsOf(game.Position()) >= s.MinSeeds {
		if position := game.Position(); SeedsOf(position) <= target {
			known := len(s.seen)
			if s.seen[digestOf(position)] = struct{}{}; len(s.seen) > known {
				return position, true
			}
		}
		if game.Play(s.choose(ctx, game)) != nil {
			break
		}
	}
	return mancala.Position{}, false
}

// choose returns no move once the context has ended.
func (s *sampler) choose(ctx context.Context, game *mancala.Game) mancala.Move {
	if s.Level == (engine.Level{}) || s.random.IntN(randomOneIn) == 0 {
		legal := game.Legal()
		return legal[s.random.IntN(len(legal))]
	}
	choice, _ := engine.Choose(ctx, game, s.Level, engine.Options{Time: math.MaxInt64, Random: s.random})
	return choice.Move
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
