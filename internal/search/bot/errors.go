package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// candidate is a legal move as a bot sees it.
type candidate[P comparable] struct {
	packed.Child[P]     // which is wrong if the sowing was miscounted
	bias            int // added to what the search finds
}

// traitShare is the most that a trait adds to a move, as a share of the noise.
const traitShare = 0.2

// perceive draws a bot's errors for one move. It returns the legal moves with their biases, and
// decides which replies the search will overlook.
func (s *search[P]) perceive(game *mancala.Game, style style, trait Trait, random *rand.Rand) []candidate[P] {
	now := game.Position()
	var children packed.Children[P]
	moves := children[:s.board.Expand(s.board.Load(now), &children)]
	large := LargeCapture(now.Total())
	noise := style.noise * float64(large*eval.Seed)
	// Even a beginner counts again when there is a lot to take.
	attentive := slices.ContainsFunc(moves, func(move packed.Child[P]) bool { return int(move.Gain) >= large })
	if attentive {
		noise = min(noise, 2*eval.Seed)
	}
	likings := s.likings(trait, now, moves)
	candidates := make([]candidate[P], len(moves))
	for i, move := range moves {
		// The first test spares most moves the count of their relays.
		if draw := random.Float64(); !attentive && draw < style.miscount && draw < style.chanceToMiscount(s.sowingLength(game, now, move)) {
			move = s.miscounted(game.Rules(), now, move, 2*random.IntN(2)-1)
		}
		greed := int(style.greed * float64(max(move.Gain, 0)) * eval.Seed)
		candidates[i] = candidate[P]{move, greed + int(noise*random.Float64()) + int(noise*traitShare*likings[i])}
	}
	for pit := range now.Pits() {
		s.overlooked[pit] = random.Float64() < style.chanceToMiscount(now.Seeds(s.mover.Other(), pit))
	}
	random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	return candidates
}

// sowingLength returns how many seeds a move drops, relays included.
func (s *search[P]) sowingLength(game *mancala.Game, now mancala.Position, move packed.Child[P]) (seeds int) {
	if o := game.Rules().Options(); !o.Relay && !o.RelayNext {
		return now.Seeds(s.mover, int(move.Pit))
	}
	events, _ := game.Events(mancala.NewMove(s.mover, int(move.Pit))) // it is legal
	for _, event := range events {
		if event.Kind == mancala.Drop {
			seeds++
		}
	}
	return seeds
}

// miscounted returns what a move would do if its pit held a seed more or less. It returns the true
// move if that one would be illegal, or would not fit the board.
func (s *search[P]) miscounted(rules mancala.Rules, now mancala.Position, move packed.Child[P], offBy int) packed.Child[P] {
	counts := now.Counts()
	counts[int(s.mover)*now.Pits()+int(move.Pit)] += offBy
	imagined, err := rules.NewPosition(counts, s.mover)
	if err != nil || packed.KindFor(rules, imagined) != packed.KindFor(rules, now) {
		return move
	}
	children := &s.frameAt(0).children
	for _, child := range children[:s.board.Expand(s.board.Load(imagined), children)] {
		if child.Pit == move.Pit {
			return child
		}
	}
	return move
}

// likings says how well each move suits a trait, from 0 for the least suited to 1 for the most.
func (s *search[P]) likings(trait Trait, now mancala.Position, moves []packed.Child[P]) []float64 {
	likings := make([]float64, len(moves))
	for i := range moves {
		likings[i] = float64(s.measure(trait, now, &moves[i]))
	}
	rescale(likings)
	return likings
}

// rescale maps the least of some whole numbers to 0, and the most to 1.
func rescale(likings []float64) {
	least, most := slices.Min(likings), slices.Max(likings)
	for i := range likings {
		likings[i] = (likings[i] - least) / max(most-least, 1)
	}
}

func (s *search[P]) measure(trait Trait, now mancala.Position, move *packed.Child[P]) int {
	switch trait {
	case ShortSowings:
		return -now.Seeds(s.mover, int(move.Pit))
	case LongSowings:
		return now.Seeds(s.mover, int(move.Pit))
	case FrontPits:
		return int(move.Pit)
	case Captures:
		return int(move.Gain)
	case Hoarding:
		next, waiting := s.board.RowSums(move.Position)
		if move.Again {
			return next
		}
		return waiting
	case Caution:
		if move.Again || move.Over {
			return 0
		}
		most, replies := 0, &s.frameAt(0).children
		for _, reply := range replies[:s.board.Expand(move.Position, replies)] {
			most = max(most, int(reply.Gain))
		}
		return -most
	case NoTrait:
	}
	return 0
}
