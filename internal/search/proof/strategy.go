package proof

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sower/sower/internal/certificate"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// ErrFalse is the error for bounds that do not hold.
var ErrFalse = errors.New("the bounds to certify do not hold")

// Strategies returns, in the form of package certificate, how the mover gains the lower bound
// and how the opponent holds the mover to the upper. The position must not be over.
func (p *Prover) Strategies(ctx context.Context, position mancala.Position, bounds Bounds, progress func(steps int)) (both [2][]byte, err error) {
	whole := p.Memory
	defer func() { p.Memory = whole }()
	p.Memory /= 2 // the rest is for the strategies
	p.retryOnDamagedTables(func() {
		var s anySession
		if s, err = p.open(ctx, position, Goal{}); err == nil {
			defer s.close()
			both, err = s.strategies(position, bounds, progress)
		}
	})
	return both, err
}

// strategyWriter walks one side's strategy depth first: its own move at each of its turns,
// and every reply.
type strategyWriter[P comparable] struct {
	*session[P]
	steps    []byte
	written  map[turn[P]]writtenStep
	path     []node[P]
	plans    map[int]*progressSearch[P] // by the gain that is still needed
	children []*packed.Children[P]      // by ply
	report   func(steps int)
}

// writtenStep is where a position's strategy starts, and the prover's net gain from there.
type writtenStep struct {
	at   uint32
	gain int32
}

func (s *session[P]) strategies(position mancala.Position, bounds Bounds, progress func(steps int)) (both [2][]byte, err error) {
	err = s.guard(func() error {
		root := s.backend.node(s.backend.Load(position))
		for i, threshold := range []int{bounds.Lower, bounds.Upper + 1} {
			moverProves := i == 0
			if known := s.test(nil, root, threshold, moverProves).known; known.Decides(threshold) && known.Lower >= threshold != moverProves {
				return ErrFalse
			}
			w := strategyWriter[P]{session: s, written: map[turn[P]]writtenStep{}, plans: map[int]*progressSearch[P]{}}
			w.report = func(steps int) { progress(len(both[0]) + steps) }
			if err := w.write(root, threshold, moverProves); err != nil {
				return err
			}
			both[i] = w.steps
		}
		return nil
	})
	return both, err
}

// gainFor returns the prover's gain that a threshold for the mover stands for.
func gainFor(threshold int, moverProves bool) int {
	if moverProves {
		return threshold
	}
	return 1 - threshold
}

// history returns the positions since the last capture, where a result can depend on them.
func (w *strategyWriter[P]) history(n node[P]) []node[P] {
	first := len(w.path)
	for w.cyclic && first > 0 && w.path[first-1].seeds == n.seeds {
		first--
	}
	return w.path[first:]
}

func (w *strategyWriter[P]) write(n node[P], threshold int, moverProves bool) error {
	const shownBytes = 96 // at most, in a map that is growing
	gain, key, history := gainFor(threshold, moverProves), turn[P]{n.position, moverProves}, w.history(n)
	if gain <= -n.seeds || isRepetition(history, n) {
		return nil
	}
	if err := w.check(); err != nil {
		return err
	}
	// The format goes by the rules alone, even where a claim keeps positions from recurring.
	shareable := !w.Prover.traits.PathDependent || len(w.path) == 0 || w.path[len(w.path)-1].seeds > n.seeds
	if earlier, found := w.written[key]; found && shareable && int(earlier.gain) >= gain {
		w.steps[earlier.at] |= certificate.Remember
		w.steps = append(w.steps, certificate.BackReference)
		return nil
	}
	at := len(w.steps)
	if len(w.children) == len(w.path) {
		w.children = append(w.children, new(packed.Children[P]))
	}
	all := w.children[len(w.path)]
	children := all[:w.backend.Expand(n.position, all)]
	if w.steps = append(w.steps, certificate.EveryMove); moverProves {
		i := w.choose(history, n, threshold, children)
		if i < 0 {
			return errors.Join(w.err, control.Err(w.ctx), w.falseUnlessStopped())
		}
		children, w.steps[at] = children[i:i+1], certificate.FirstPit+children[i].Pit
	}
	w.path = append(w.path, n)
	for i := range slices.Backward(children) { // in sowing order
		if child := &children[i]; !child.Over {
			if err := w.write(w.backend.node(child.Position), child.Threshold(threshold), moverProves == child.Again); err != nil {
				return err
			}
		}
	}
	w.path = w.path[:len(w.path)-1]
	if shareable && len(w.steps) > at+1 && int64(len(w.written))*shownBytes < w.Memory*3/4 {
		w.written[key] = writtenStep{uint32(at), int32(gain)}
	}
	return nil
}

func (w *strategyWriter[P]) falseUnlessStopped() error {
	if w.running() {
		return ErrFalse
	}
	return nil
}

func (w *strategyWriter[P]) check() error {
	const pollEvery = 1 << 12
	if most := min(w.Memory/8, certificate.MaxSteps); int64(len(w.steps)) >= most {
		return i18n.NewError("proof-too-large", i18n.Values{"steps": most})
	}
	if len(w.path) >= mancala.MaxMoves-1 {
		return i18n.NewError("proof-too-deep", i18n.Values{"max": mancala.MaxMoves})
	}
	if len(w.steps)%pollEvery != 0 {
		return nil
	}
	w.report(len(w.steps))
	return control.Err(w.ctx)
}

// choose returns the child for the prover to play, or -1 if there is none or the search was stopped.
func (w *strategyWriter[P]) choose(history []node[P], n node[P], threshold int, children []packed.Child[P]) int {
	if w.pathDependent {
		return w.decide(history, n, threshold)
	}
	best, most := -1, math.MinInt
	for i := range children {
		child := &children[i]
		if boundsByRules(child, n.seeds).Lower >= threshold {
			return i
		}
		if child.Over || w.cyclic && threshold > 0 && child.Banked == 0 { // a gainer's quiet move may make no progress
			continue
		}
		worth := w.backend.probe(w.backend.node(child.Position)).After(int(child.Gain), child.Again).Lower
		if worth < threshold {
			continue
		}
		// The strategy that is shown already costs nothing; otherwise, the one that scores most
		// and soonest.
		earlier, found := w.written[turn[P]{child.Position, child.Again}]
		if found && int(earlier.gain) >= gainFor(child.Threshold(threshold), child.Again) {
			return i
		}
		merit := worth + int(child.Gain)
		if child.Again {
			merit++
		}
		if merit > most {
			best, most = i, merit
		}
	}
	switch {
	case w.cyclic && threshold > 0 && best < 0:
		if w.plans[threshold] == nil {
			w.plans[threshold] = newProgressSearch(w.session)
			w.plans[threshold].everyReply = true
		}
		return w.plans[threshold].move(n, threshold)
	case best < 0:
		return w.decide(nil, n, threshold)
	}
	return best
}
