package proof

import (
	"github.com/sower/sower/internal/search/eval"
)

const (
	leastSlice = 2048 // nodes
	// Below this many nodes a run is over before another thread would be of use.
	leastShared = 4096
)

// target is a position whose value is being closed in on. The work comes in slices
// that grow, and between them the table, the hash and the guess can all improve.
type target[P comparable] struct {
	node[P]
	history []node[P]
	care    Bounds
	known   Bounds
	winner  int // the child that is worth known.Lower, or -1 until one is found
	guess   int // in eval's units

	nodes     uint64
	guessedAt uint64 // the nodes when the guess was made
	spent     [fronts]uint64
	outlays   map[trial]outlay
}

// outlay is what has gone into a trial so far.
type outlay struct {
	nodes uint64
	fuel  int
}

// trial is a need, and the side that is to settle it in its own favour.
type trial struct {
	need        int
	moverProves bool
}

// The fronts on which a target is worked. The first asks about the value that is
// guessed. The outer ones get a small share, so that a search that is stopped has
// bounds to show; a need far from the value is settled quickly.
const (
	atGuess = iota
	againstGuess
	fromBelow
	fromAbove
	fronts
)

func (s *session[P]) newTarget(history []node[P], n node[P], care Bounds) *target[P] {
	return &target[P]{node: n, history: history, care: care, known: anything(n.seeds), winner: -1, outlays: map[trial]outlay{}}
}

// advance gives a target one slice of work.
func (s *session[P]) advance(t *target[P]) {
	// A guess cannot be interrupted, so it stops improving while it is still brief.
	const guessShare, longestGuess = 32, 1 << 17
	if t.nodes >= 2*t.guessedAt && t.guessedAt < guessShare*longestGuess/2 && t.care.Lower < t.care.Upper {
		guess, used := s.space.guess(t.position, min(t.nodes/guessShare+leastSlice/8, longestGuess))
		s.nodes.Add(used)
		t.guess, t.guessedAt = guess, max(t.nodes, leastSlice)
	}
	trials := s.trials(t)
	front := s.neediest(t, trials)
	this := trials[front]
	sofar := t.outlays[this]
	slice := sliceAfter(max(sofar.nodes, t.spent[front]/8)) // a new question may be far easier than the last
	if s.provide(slice, t.seeds); s.err != nil {
		return
	}

	threads := s.Threads
	if t.nodes+slice < leastShared {
		threads = 1
	}
	before := s.nodes.Load()
	sofar.fuel = max(firstFuel, sofar.fuel)
	result, finished, err := s.run(&question[P]{t.history, t.node, this.need, attempt{this.moverProves, sofar.fuel}}, threads, slice)
	used := s.nodes.Load() - before
	t.nodes, t.spent[front], sofar.nodes = t.nodes+used, t.spent[front]+used, sofar.nodes+used
	switch {
	case err != nil:
		s.err = err
	case !finished:
	case !result.proven && sofar.fuel == fuelMask: // no more fuel can outbid the notes
		s.notes.forget()
	case !result.proven:
		sofar.fuel = min(sofar.fuel+1+sofar.fuel/8, fuelMask)
	case result.value >= this.need:
		t.known.Lower, t.winner = s.roundUp(result.value, t.seeds), result.winner
	default:
		t.known.Upper = -s.roundUp(-result.value, t.seeds)
	}
	t.outlays[this] = sofar
}

func sliceAfter(spent uint64) uint64 { return max(leastSlice, spent/4) }

// roundUp returns the least value from a number on that a position can have.
func (s *session[P]) roundUp(value, seeds int) int {
	if s.traits.SharesEverySeed() {
		return value + (value+seeds)&1
	}
	return value
}

func (s *session[P]) trials(t *target[P]) [fronts]trial {
	open := Bounds{min(t.known.Lower+1, t.known.Upper), t.known.Upper}
	need := open.clamp(t.care.clamp(inSeeds(t.guess + eval.Seed/2)))
	if t.winner < 0 && t == s.root && s.goal.Enough(t.known) {
		need = t.known.Lower // all that is missing is a move
	}
	need = s.roundUp(need, t.seeds)
	likely := t.guess > need*eval.Seed-eval.Seed/2 || need <= t.known.Lower
	below := s.roundUp(t.care.clamp(open.Lower+(need-open.Lower)/3), t.seeds)
	above := s.roundUp(t.care.clamp(open.Upper-(open.Upper-need)/3), t.seeds)
	return [fronts]trial{{need, likely}, {need, !likely}, {below, true}, {above, false}}
}

// neediest returns the front that is furthest behind its share of the work.
func (s *session[P]) neediest(t *target[P], trials [fronts]trial) (front int) {
	shares := [fronts]uint64{1, 0, 32, 32} // one part in so many, or none
	if s.cyclic {
		shares = [fronts]uint64{1, 2, 4, 4}
	}
	due := func(i int) uint64 { return (t.spent[i] + sliceAfter(t.spent[i])) * shares[i] }
	for i, this := range trials {
		useful := !t.known.decides(this.need) && (i == againstGuess || this.need != trials[atGuess].need)
		if shares[i] > 0 && useful && due(i) < due(front) {
			front = i
		}
	}
	return front
}

// decide settles one need, and returns the child that reaches it, or -1 if none does
// or the search is no longer wanted.
func (s *session[P]) decide(history []node[P], n node[P], need int) int {
	t := s.newTarget(history, n, Bounds{need, need})
	t.guess = need * eval.Seed
	t.known.Lower = min(t.known.Lower, need-1) // even a need that any move reaches must be asked
	for s.wanted() && !t.known.decides(need) {
		s.advance(t)
	}
	return t.winner
}
