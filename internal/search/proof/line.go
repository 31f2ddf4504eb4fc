package proof

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

// line plays perfectly from a position whose value is given, to the end of the game. It
// returns the pits played, or nil if the search was stopped. The history is since the last capture.
func (s *session[P]) line(history []node[P], n node[P], value int) (pits []int) {
	var children packed.Children[P]
	plan := newProgressSearch(s)
	for {
		var i int
		switch {
		case s.pathDependent:
			i = s.decide(history, n, value)
		case s.cyclic && value > 0:
			i = plan.move(n, value)
		default:
			i = s.decide(nil, n, value)
		}
		if i < 0 {
			return nil
		}
		s.backend.Expand(n.position, &children)
		child := &children[i]
		pits, history = append(pits, int(child.Pit)), append(history, n)
		if child.Banked > 0 {
			history, plan = nil, newProgressSearch(s)
		}
		if value -= int(child.Gain); !child.Again {
			value = -value
		}
		if n = s.backend.node(child.Position); child.Over || s.cyclic && isRepetition(history, n) {
			return pits
		}
	}
}

func isRepetition[P comparable](history []node[P], n node[P]) bool {
	for back, earlier := range slices.Backward(history) {
		if (len(history)-back)%2 == 0 && earlier.position == n.position {
			return true
		}
	}
	return false
}

// progressSearch finds how the side that is to gain can force the next capture or the end.
// Moves that merely keep the value could repeat a position and lose it. A position is
// marked won only after its successors, so following the marks never repeats.
type progressSearch[P comparable] struct {
	*session[P]
	steps map[turn[P]]*step
	// thorough tests every move of the gainer's. Until it is set, only those already known
	// to keep the value are tried.
	thorough bool
	// everyReply also follows the replies that are known to lose more.
	everyReply bool
}

type step struct {
	moves  []int // the children to look at; for the gainer, those that keep the value
	failed int   // the most moves within which no win was found
	won    bool
	winner int
}

func newProgressSearch[P comparable](s *session[P]) *progressSearch[P] {
	return &progressSearch[P]{session: s, steps: map[turn[P]]*step{}}
}

// move returns the gainer's child, or -1 if the search was stopped.
func (f *progressSearch[P]) move(n node[P], value int) int {
	for depth := 1; f.running(); depth += 2 + depth/4 {
		met := len(f.steps)
		if f.within(n, value, depth) {
			return f.steps[turn[P]{n.position, true}].winner
		}
		if len(f.steps) == met && !f.thorough {
			f.thorough = true
			for _, s := range f.steps {
				s.moves = nil
			}
		}
	}
	return -1
}

// within reports whether the gainer gets its value in the given number of moves; value is the
// mover's.
func (f *progressSearch[P]) within(n node[P], value, depth int) bool {
	gaining := value > 0
	s := f.steps[turn[P]{n.position, gaining}]
	if s == nil {
		s = new(step)
		f.steps[turn[P]{n.position, gaining}] = s
	}
	if s.won || s.failed >= depth || !f.keepGoing() {
		return s.won
	}
	s.failed = depth // set first, so that a repetition fails
	var children packed.Children[P]
	count := f.backend.Expand(n.position, &children)
	if s.moves == nil {
		s.moves = f.candidates(n, value, children[:count])
	}
	for _, i := range s.moves {
		child := &children[i]
		if won := child.Over || child.Banked > 0 || f.within(f.backend.node(child.Position), -value, depth-1); won == gaining {
			s.won, s.winner = won, i
			return won
		}
	}
	s.won = !gaining
	return s.won
}

// candidates returns the gainer's moves that keep the value, those that capture or end
// the game first; or the opponent's moves, but for those known to lose more.
func (f *progressSearch[P]) candidates(n node[P], value int, children []packed.Child[P]) []int {
	moves := []int{}
	for i := range children {
		child := &children[i]
		known, next := boundsByRules(child, n.seeds), f.backend.node(child.Position)
		if !child.Over {
			known = f.backend.probe(next).After(int(child.Gain), false)
		}
		keeps := known.Lower >= value || value < 0 && f.everyReply
		if !known.Decides(value) {
			keeps = value < 0 || f.thorough && f.decide(nil, next, child.Threshold(value)) < 0 && f.running()
		}
		if keeps && (child.Over || child.Banked > 0) {
			moves = slices.Insert(moves, 0, i)
		} else if keeps {
			moves = append(moves, i)
		}
	}
	if len(moves) == 0 && value > 0 {
		if i := f.decide(nil, n, value); i >= 0 {
			moves = append(moves, i)
		}
	}
	return moves
}
