package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

const valueBanks = 2

// trainingParams are the hyperparameters of one kind of value net.
type trainingParams struct {
	depth       int     // of the search whose score is the target
	rate        float32 // at first
	errorClip   float32 // errors are clipped to this, as in Huber loss
	exploration float64 // the share of random moves, as a search must judge bad play too
	// lambda is the λ of TD(λ): the share of a position's target that comes from the next one's.
	lambda   float32
	maxMoves int // moves of a game
	// repeats ends a game at a repetition, which is needed where no endgame table ends it.
	repeats bool
}

var (
	sixPitParams = trainingParams{depth: 3, rate: 0.003, errorClip: 3, exploration: 0.15, lambda: 0.75, maxMoves: maxGameMoves}
	// Games on larger boards are longer and swing further, and each move has more replies.
	generalParams = trainingParams{depth: 2, rate: 0.0016, errorClip: 6, exploration: 0.04, lambda: 0.85, maxMoves: 3 * maxGameMoves}
)

// laterRoundShare is the share of games that have closed pits, where the net can learn them.
const laterRoundShare = 0.3

type valueSample struct {
	position packed.NarrowPosition // for a six-pit net
	inputs   groupInputs           // for a general one
	seeds    float32
	// What the move played gained, and +1 if the mover moved again, -1 if the opponent
	// did, or 0 if what followed says nothing of this position.
	gain, follows int16
}

// Value learns the weights of an [Evaluator]. Its errors are in seeds.
func (f Training) Value(ctx context.Context) (*Net, error) {
	switch packed.KindFor(f.Rules, randomStart(f.random(0), f.Rules, 1)) {
	case packed.NarrowKind:
		return trainValue(ctx, f, packed.NewNarrow(f.Rules))
	case packed.ToguzKind:
		return trainValue(ctx, f, packed.NewToguz(f.Rules))
	default:
		return trainValue(ctx, f, packed.NewWide(f.Rules))
	}
}

func trainValue[P comparable](ctx context.Context, f Training, board packed.Board[P]) (*Net, error) {
	var s *trainer
	r := generalParams
	if traits := packed.TraitsOf(f.Rules); traits.Pits <= NetPits && !traits.Claims {
		s, r = newTrainer(f.random(0), valueShape(valueBanks), boardSums, rowSums), sixPitParams
	} else {
		s = newGeneralTrainer(f.random(0), f.generalShape())
	}
	play := func(net *Net, random *rand.Rand, samples []valueSample) []valueSample {
		if net.knowsClosedPits() && random.Float64() < laterRoundShare {
			return f.playLaterRound(ctx, net, random, samples)
		}
		search := ShallowSearch[P]{Evaluator: Evaluator{net: net}, Board: board, Table: f.Table, NodeCounter: NodeCounter{Context: ctx}}
		seeds := f.Rules.Seeds()
		if random.IntN(5) == 0 { // the weights also serve the same game with other numbers of seeds
			seeds += [...]int{-1, 1, 2}[random.IntN(3)]
		}
		return search.playOut(board.Load(randomStart(random, f.Rules, seeds)), r, random, samples)
	}
	net, err := train(ctx, f, s, r.rate, play, func(sample valueSample, rate float32) float32 {
		return learnValue(s, sample, rate, r.errorClip)
	})
	if err == nil {
		net.quantize()
	}
	return net, err
}

// generalShape has inputs for closed pits if the rules do, unless the run began without them.
func (f Training) generalShape() shape {
	open := generalShape(f.Rules, valueBanks)
	if !f.Rules.HasRounds() || f.Resume != nil && f.decodeCheckpoint(f.Resume, f.newRun(blankTrainer(open))) == nil {
		return open
	}
	return open.withClosedPits()
}

func (f Training) playLaterRound(ctx context.Context, net *Net, random *rand.Rand, samples []valueSample) []valueSample {
	board, r := packed.NewWide(f.Rules), generalParams
	r.repeats = board.CanRepeat
	search := ShallowSearch[packed.WidePosition]{Evaluator: Evaluator{net: net}, Board: board, NodeCounter: NodeCounter{Context: ctx}}
	return search.playOut(board.Load(randomLaterRound(random, f.Rules)), r, random, samples)
}

func learnValue(s *trainer, sample valueSample, rate, worst float32) (residual float32) {
	clipped := func(miss float32) float32 { return max(-worst, min(miss, worst)) }
	if p := sample.position; !s.general() {
		seeds, _ := s.forward(p, valueInputs(p.Own.Sum(), p.Opp.Sum()))
		s.backward(rate*clipped(sample.seeds-seeds), 0)
		return sample.seeds - seeds
	}
	const errorWeight = 0.25 // so that the value keeps most of the hidden units
	seeds, expectedError := s.forwardGroups(&sample.inputs)
	residual = sample.seeds - seeds
	s.backward(rate*clipped(residual), rate*errorWeight*clipped(max(residual, -residual)-expectedError))
	return residual
}

// playOut plays a game to its end, or until it is well within the endgame table, and adds
// its positions to the samples.
func (s *ShallowSearch[P]) playOut(p P, r trainingParams, random *rand.Rand, samples []valueSample) []valueSample {
	const tabledMoves = 6
	var children packed.Children[P]
	var quiet []P // the positions since the last capture
	first, tabled := len(samples), 0
	for over := false; !over && tabled < tabledMoves && len(samples)-first < r.maxMoves; {
		count := s.Board.Expand(p, &children)
		if count == 0 { // the start has no legal move
			break
		}
		chosen, best := s.best(children[:count], r.depth, -Infinity, Infinity)
		sample := valueSample{seeds: float32(best) / Seed, gain: children[chosen].Gain, follows: -1}
		if s.net.general() {
			readGroups(&s.net.shape, p, &sample.inputs)
		} else if narrow, ok := any(&p).(*packed.NarrowPosition); ok {
			sample.position = *narrow
		}
		if children[chosen].Again {
			sample.follows = 1
		}
		if value, found := s.probe(p); found {
			sample.seeds, sample.follows = float32(value), 0
			tabled++
		}
		if explored := random.IntN(count); random.Float64() < r.exploration && explored != chosen {
			chosen, sample.follows = explored, 0
		}
		if quiet = append(quiet, p); children[chosen].Banked > 0 || !r.repeats {
			quiet = quiet[:0]
		}
		if p, over = children[chosen].Position, children[chosen].Over; recurs(quiet, p) {
			if over = true; sample.follows != 0 {
				sample.seeds = 0
			}
		}
		samples = append(samples, sample)
	}
	// Blend each target with the next, so that results reach the opening in fewer batches.
	for i := range slices.Backward(samples[first:max(first, len(samples)-1)]) {
		if this := &samples[first+i]; this.follows != 0 {
			this.seeds += r.lambda * (float32(this.gain) + float32(this.follows)*samples[first+i+1].seeds - this.seeds)
		}
	}
	return samples
}

// recurs reports whether a position is among those before it, in a game where the sides take turns.
func recurs[P comparable](before []P, p P) bool {
	for i := len(before) - 2; i >= 0; i -= 2 {
		if before[i] == p {
			return true
		}
	}
	return false
}
