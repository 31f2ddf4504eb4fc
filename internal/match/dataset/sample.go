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
	// maxGamesWithoutNew is how many consecutive games may yield no new position before sampling
	// stops.
	maxGamesWithoutNew = 20_000
	// A level plays one move in randomOneIn at random, so that its games differ.
	randomOneIn = 4
	// candidatesPerGame is how many positions are taken from a game, in case the first ones are
	// duplicates.
	candidatesPerGame = 4
	// gamesPerBatch is how many games each thread plays before their positions are looked at.
	gamesPerBatch = 32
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
		candidatesByGame := make([][]mancala.Position, gamesPerBatch*threads)
		for first, gamesWithoutNew := 0, 0; ; first += len(candidatesByGame) {
			if control.ForEach(ctx, threads, len(candidatesByGame), func(_, i int) (err error) {
				candidatesByGame[i], err = j.play(ctx, first+i)
				return err
			}) != nil { // only the end of the context stops a game
				return
			}
			for _, candidates := range candidatesByGame {
				if gamesWithoutNew++; gamesWithoutNew > maxGamesWithoutNew {
					return
				}
				if i := slices.IndexFunc(candidates, isNew); i >= 0 {
					if gamesWithoutNew = 0; !yield(candidates[i]) {
						return
					}
				}
			}
		}
	}
}

// play returns the first positions of a game once its board is down to a number of seeds
// drawn from the range. Each game has its own random numbers, so any thread may play it.
func (j Job) play(ctx context.Context, number int) (candidates []mancala.Position, err error) {
	game, random := j.From.Clone(), rand.New(rand.NewPCG(j.Seed, uint64(number)))
	if game.Rules().FourRows() {
		return j.playFourRows(ctx, game, random)
	}
	target := j.MinSeeds + random.IntN(j.MaxSeeds-j.MinSeeds+1)
	for !game.Over() && SeedsOf(game.Position()) >= j.MinSeeds && len(candidates) < candidatesPerGame {
		if SeedsOf(game.Position()) <= target {
			candidates = append(candidates, game.Position())
		}
		if err := j.playMove(ctx, game, random); err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

func (j Job) playMove(ctx context.Context, game *mancala.Game, random *rand.Rand) error {
	if j.Level == (engine.Level{}) || random.IntN(randomOneIn) == 0 {
		legal := game.Legal()
		return game.Play(legal[random.IntN(len(legal))])
	}
	choice, err := engine.Choose(ctx, game, j.Level, engine.Options{Time: math.MaxInt64, Random: random})
	if err != nil {
		return err
	}
	return game.Play(choice.Move)
}

// SeedsOf returns the seeds on the board.
func SeedsOf(position mancala.Position) int {
	return position.Row(mancala.South) + position.Row(mancala.North)
}

// digestOf hashes the pits as the mover sees them. A mirror image, or the same pits with other stores,
// is the same problem, and would leak answers from a training set into a test set.
func digestOf(position mancala.Position) uint64 {
	digest, text := fnv.New64a(), make([]byte, 0, 64)
	own, opponent, _ := viewOf(position)
	if position.FourRows() {
		opponent = append(opponent, marksOf(position).numbers()...)
	}
	for _, counts := range [][]int{own, opponent} {
		for _, count := range counts {
			text = binary.AppendVarint(text, int64(count))
		}
	}
	digest.Write(text)
	return digest.Sum64()
}

// viewOf returns the board as its mover sees it, with -1 for a claimed pit and -2 for a closed one.
func viewOf(position mancala.Position) (own, opponent []int, stores [2]int) {
	var rows [2][]int
	for i, side := range [...]mancala.Side{position.Turn(), position.Turn().Other()} {
		rows[i], stores[i] = make([]int, position.Pits()), position.Store(side)
		for pit := range rows[i] {
			if rows[i][pit] = position.Seeds(side, pit); position.Claimed(side, pit) {
				rows[i][pit] = -1
			} else if position.Closed(side, pit) {
				rows[i][pit] = -2
			}
		}
	}
	return rows[0], rows[1], stores
}
