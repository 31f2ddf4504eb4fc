package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

const (
	// seedsPerLogOdds puts the net's scores on the scale of a bot's errors.
	seedsPerLogOdds = 6
	// winInSeeds is more than any lead or error.
	winInSeeds = 1000
)

// fourRowMove is what a bot knows of a move in a four-row game.
type fourRowMove struct {
	bao.Counted
	worth    float64 // in seeds captured
	captured int
	drops    int
}

func (m fourRowMove) move() mancala.Move { return m.Line[0] }

// chooseOnFourRows scores every move, and then errs over those scores. The bot's judgement is its
// chance of using the net for this move, in place of a count of the seeds.
func (b Bot) chooseOnFourRows(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	style, turns := b.limitsFor(request)
	learned := request.Random.Float64() < style.judgement
	counted, err := bao.Count(ctx, game, bao.CountRequest{Turns: turns, Each: true, Nodes: uint64(style.nodes), Learned: learned})
	if err != nil {
		return Result{}, err
	}
	moves := make([]fourRowMove, len(counted.Moves))
	for i, c := range counted.Moves {
		moves[i] = fourRowMove{Counted: c, worth: float64(c.Score) / 2} // a captured seed counts twice in a lead
		if c.WinIn != 0 {
			moves[i].worth = float64(winInSeeds*cmp.Compare(c.WinIn, 0) - c.WinIn)
		} else if learned {
			moves[i].worth = float64(c.Score) * seedsPerLogOdds / eval.LogOdds
		}
		moves[i].captured, moves[i].drops = sowingOf(game, c.Line[0])
	}
	best := b.pickWithErrors(game, moves, style, request.Random)
	return Result{Move: best.move(), Estimate: float64(best.Lead), Turns: counted.Turns, Nodes: counted.Nodes}, nil
}

// pickWithErrors takes a move whose sowing it miscounts for an average one.
func (b Bot) pickWithErrors(game *mancala.Game, moves []fourRowMove, style style, random *rand.Rand) (best fourRowMove) {
	large := LargeCapture(game.Position().Total())
	noise := style.noise * float64(large)
	attentive := slices.ContainsFunc(moves, func(m fourRowMove) bool { return m.captured >= large || m.WinIn == 1 })
	if attentive {
		noise = min(noise, 2)
	}
	average, likings := 0.0, make([]float64, len(moves))
	for i, m := range moves {
		average += min(max(m.worth, -float64(2*large)), float64(2*large)) / float64(len(moves))
		likings[i] = float64(measureOnFourRows(b.Trait, game, m))
	}
	rescale(likings)
	highest := -2.0 * winInSeeds
	for i, m := range moves {
		worth := m.worth + float64(style.greed*float64(m.captured))
		if !attentive && random.Float64() < style.chanceToMiscount(m.drops) {
			worth = average
		}
		// The conversions forbid a fused multiply-add.
		if worth += float64(noise*random.Float64()) + float64(noise*traitShare*likings[i]); worth > highest {
			best, highest = m, worth
		}
	}
	return best
}

// sowingOf returns how many seeds a legal move captures, and how many it drops.
func sowingOf(game *mancala.Game, move mancala.Move) (captured, drops int) {
	events, _ := game.Events(move)
	for _, event := range events {
		switch event.Kind {
		case mancala.CaptureToHand:
			captured += event.Seeds
		case mancala.Drop:
			drops++
		default:
		}
	}
	return captured, drops
}

func measureOnFourRows(trait Trait, game *mancala.Game, m fourRowMove) int {
	side, pit := m.move().Side(), m.move().Pit()
	switch trait {
	case ShortSowings:
		return -game.Position().Seeds(side, pit)
	case LongSowings:
		return game.Position().Seeds(side, pit)
	case FrontPits: // a four-row game is sown both ways, so either end will do
		return max(pit%mancala.RowPits, mancala.RowPits-1-pit%mancala.RowPits)
	case Captures:
		return m.captured
	case Hoarding, Caution:
		after := game.Clone()
		_ = after.Play(m.move()) // it is legal
		if trait == Hoarding {
			return backRowSeeds(after.Position(), side)
		}
		return -largestCapture(after)
	case NoTrait:
	}
	return 0
}

// backRowSeeds counts those that cannot be captured.
func backRowSeeds(position mancala.Position, side mancala.Side) (seeds int) {
	for pit := mancala.RowPits; pit < mancala.FourRowPits; pit++ {
		seeds += position.Seeds(side, pit)
	}
	return seeds
}

func largestCapture(game *mancala.Game) (most int) {
	for _, move := range game.Legal() {
		captured, _ := sowingOf(game, move)
		most = max(most, captured)
	}
	return most
}
