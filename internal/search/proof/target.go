package proof

import (
	"github.com/sower/sower/internal/search/eval"
)

const (
	minSlice = 2048 // nodes
	// Below this many nodes a run is over before another thread would be of use.
	minSharedNodes = 4096
	maxGuessNodes  = 1 << 17
)

// target is a position whose bounds are being narrowed. The work comes in slices of
// growing size; between them the endgame and transposition tables grow, and the guess at
// the value improves.
type target[P comparable] struct {
	node[P]
	history []node[P]
	window  Bounds
	known   Bounds
	winner  int // the child that is worth known.Lower, or -1 until one is found
	guess   int // in eval's units

	nodes              uint64
	guessedAt          uint64  // the nodes when the guess was made
	predictedNodes     float64 // nodes, with an endgame table of this many seeds:
	predictedWithTable int
	spent              [trialKinds]uint64
	trials             map[trial]trialState
}

// trialState is the nodes spent on a trial so far, and its present budget.
type trialState struct {
	nodes           uint64
	quietMoveBudget int
}

// trial is a threshold, and the side that tries to decide it in its own favour.
type trial struct {
	threshold   int
	moverProves bool
}

// The trials that take turns on a target. The first tests the guessed value. The outer two
// get a small share of the nodes, so that a search that is stopped has bounds to show: a
// threshold far from the value is decided quickly.
const (
	atGuess = iota
	againstGuess
	fromBelow
	fromAbove
	trialKinds
)

func (s *session[P]) newTarget(history []node[P], n node[P], window Bounds) *target[P] {
	return &target[P]{node: n, history: history, window: window, known: trivialBounds(n.seeds), winner: -1, trials: map[trial]trialState{}}
}

// advance gives a target one slice of work.
func (s *session[P]) advance(t *target[P]) {
	// The guess gets a small share of the nodes, and is made again each time that they
	// double.
	const guessShare = 32
	if t.nodes >= 2*t.guessedAt && t.guessedAt < guessShare*maxGuessNodes/2 && t.window.Lower < t.window.Upper {
		guess, used := s.backend.estimate(t.position, min(t.nodes/guessShare+minSlice/8, maxGuessNodes))
		s.nodes.Add(used)
		t.guess, t.guessedAt = guess, max(t.nodes, minSlice)
	}
	trials := s.nextTrials(t)
	kind := s.nextTrialKind(t, trials)
	this := trials[kind]
	state := t.trials[this]
	slice := sliceAfter(max(state.nodes, t.spent[kind]/8)) // a new test may be far easier than the last
	if s.growTables(slice, s.predictedNodesFor(t, trials[atGuess].threshold), t.seeds); s.err != nil {
		return
	}

	threads := s.Threads
	if t.nodes+slice < minSharedNodes {
		threads = 1
	}
	before := s.nodes.Load()
	state.quietMoveBudget = max(firstBudget(&s.traits), state.quietMoveBudget)
	result, finished, err := s.run(&test[P]{t.history, t.node, this.threshold, attempt{this.moverProves, state.quietMoveBudget}}, threads, slice)
	used := s.nodes.Load() - before
	t.nodes, t.spent[kind], state.nodes = t.nodes+used, t.spent[kind]+used, state.nodes+used
	switch {
	case err != nil:
		s.err = err
	case !finished:
	case !result.proven && state.quietMoveBudget == maxBudget: // the budget cannot grow past the cached failures
		s.failures.forget()
	case !result.proven:
		state.quietMoveBudget = min(state.quietMoveBudget+1+state.quietMoveBudget/8, maxBudget)
	case result.value >= this.threshold:
		t.known.Lower, t.winner = s.roundUpToParity(result.value, t.seeds), result.winner
	default:
		t.known.Upper = -s.roundUpToParity(-result.value, t.seeds)
	}
	t.trials[this] = state
}

func sliceAfter(spent uint64) uint64 { return max(minSlice, spent/4) }

// roundUpToParity returns the least value from a number on that a position can have.
func (s *session[P]) roundUpToParity(value, seeds int) int {
	if s.traits.AwardsEverySeed() {
		return value + (value+seeds)&1
	}
	return value
}

func (s *session[P]) nextTrials(t *target[P]) [trialKinds]trial {
	open := Bounds{min(t.known.Lower+1, t.known.Upper), t.known.Upper}
	threshold := open.clamp(t.window.clamp(inSeeds(t.guess + eval.Seed/2)))
	if t.winner < 0 && t == s.root && s.goal.Enough(t.known) {
		threshold = t.known.Lower // all that is missing is a move
	}
	threshold = s.roundUpToParity(threshold, t.seeds)
	likely := t.guess > threshold*eval.Seed-eval.Seed/2 || threshold <= t.known.Lower
	below := s.roundUpToParity(t.window.clamp(open.Lower+(threshold-open.Lower)/3), t.seeds)
	above := s.roundUpToParity(t.window.clamp(open.Upper-(open.Upper-threshold)/3), t.seeds)
	return [trialKinds]trial{{threshold, likely}, {threshold, !likely}, {below, true}, {above, false}}
}

// nextTrialKind returns the kind of trial that is furthest behind its share of the work.
func (s *session[P]) nextTrialKind(t *target[P], trials [trialKinds]trial) (kind int) {
	shares := [trialKinds]uint64{1, 0, 32, 32} // one part in this many, or none
	if s.cyclic {
		shares = [trialKinds]uint64{1, 2, 4, 4}
	}
	due := func(i int) uint64 { return (t.spent[i] + sliceAfter(t.spent[i])) * shares[i] }
	for i, this := range trials {
		useful := !t.known.Decides(this.threshold) && (i == againstGuess || this.threshold != trials[atGuess].threshold)
		if shares[i] > 0 && useful && due(i) < due(kind) {
			kind = i
		}
	}
	return kind
}

// decide tests one threshold, and returns the child that reaches it, or -1 if none does or
// the search was stopped.
func (s *session[P]) decide(history []node[P], n node[P], threshold int) int {
	return s.test(history, n, threshold, true).winner
}

// test works on one threshold until it is decided or the search is stopped, given whether the
// mover is likely to reach it.
func (s *session[P]) test(history []node[P], n node[P], threshold int, likely bool) *target[P] {
	t := s.newTarget(history, n, Bounds{threshold, threshold})
	if t.guess = threshold * eval.Seed; !likely {
		t.guess -= 2 * eval.Seed
	}
	t.known.Lower = min(t.known.Lower, threshold-1) // a test must run even if every move reaches the threshold, to name one
	for s.running() && !t.known.Decides(threshold) {
		s.advance(t)
	}
	return t
}
