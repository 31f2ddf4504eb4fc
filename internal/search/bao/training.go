package bao

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

const (
	selfPlayDepth = 2    // of the search whose score is the target, not counting forced moves
	selfPlayPlies = 8    // forced moves included
	exploration   = 0.06 // the share of random moves, as a search must judge bad play too
	randomOpening = 10   // the most random moves with which a game begins
	maxGameMoves  = 300
	// lambda is the λ of TD(λ): the share of a position's target that comes from the next one's.
	lambda = 0.7
)

// Train learns a net by self-play. Its errors are in percentage points.
func Train(ctx context.Context, training eval.Training) (*eval.Net, error) {
	start := load(training.Rules.Start())
	kujifunza, err := mancala.ParseRules("kujifunza")
	if err != nil {
		return nil, err
	}
	withoutReserve := load(kujifunza.Start())
	return training.Chances(ctx, func(net *eval.Net, random *rand.Rand, samples []eval.ChanceSample) []eval.ChanceSample {
		game := selfPlay{evaluator: evaluator{net: net}, random: random}
		if random.IntN(4) == 0 { // Bao's weights serve Kujifunza too
			return game.playOut(withoutReserve, samples)
		}
		return game.playOut(start, samples)
	})
}

type selfPlay struct {
	evaluator
	random *rand.Rand
	frames [selfPlayPlies]children
}

// playOut plays a game, and adds its positions to the samples.
func (s *selfPlay) playOut(p position, samples []eval.ChanceSample) []eval.ChanceSample {
	const largestSwing = 3 * logOdds
	first, moves := len(samples), &s.frames[0]
	for opening := s.random.IntN(randomOpening + 1); opening > 0 && p.expand(moves) < 0; opening-- {
		p = moves.positions[s.random.IntN(moves.count)]
	}
	var explored [maxGameMoves]bool
	for played := 0; played < maxGameMoves && !p.lost(); played++ {
		if p.marks&(ownsHouse|ownsHouse<<oppShift|blockedMask) == 0 && s.random.IntN(2) == 0 {
			p.mirror()
		}
		static, _ := s.estimate(&p)
		sample := eval.ChanceSample{Inputs: s.inputs}
		chosen, score := s.best(0, &p, selfPlayDepth, -infinity, infinity)
		sample.Chance, sample.Swing = float32(chanceOf(score)), float32(min(max(score-static, static-score), largestSwing))/logOdds
		if other := s.random.IntN(moves.count); s.random.Float64() < exploration && other != chosen {
			chosen, explored[played] = other, true
		}
		samples, p = append(samples, sample), moves.positions[chosen]
	}
	game := samples[first:]
	for i := len(game) - 2; i >= 0; i-- {
		if !explored[i] {
			game[i].Chance += lambda * (1 - game[i+1].Chance - game[i].Chance)
		}
	}
	return samples
}

// mirror swaps left and right, which changes nothing once the houses are gone.
func (p *position) mirror() {
	for _, r := range []*row{&p.own.front, &p.own.back, &p.opp.front, &p.opp.back} {
		*r = row(bits.ReverseBytes64(uint64(*r)))
	}
}

func (s *selfPlay) best(ply int, p *position, depth, alpha, beta int) (chosen, best int) {
	c := &s.frames[ply]
	if lost := p.expand(c); lost >= 0 {
		return lost, won - ply - 1
	}
	if c.count > 1 {
		depth--
	}
	var order ranking
	for i := range c.count {
		order.add(i, -c.positions[i].seeds())
	}
	best = -infinity
	for rank := 0; rank < c.count && best < beta; rank++ {
		i := order.child(rank)
		var score int
		if depth == 0 || ply+1 == selfPlayPlies {
			score, _ = s.estimate(&c.positions[i])
		} else {
			_, score = s.best(ply+1, &c.positions[i], depth, -beta, -max(alpha, best))
		}
		if -score > best {
			chosen, best = i, -score
		}
	}
	return chosen, best
}
