package puzzles

import (
	"context"
	"slices"

	"github.com/sower/sower/mancala"
)

// The largest share of a set of tactics that each kind may have.
const (
	habitShare      = 0.28 // those that one blind habit solves, counting the known puzzles too
	leastHabitShare = 0.10 // what a habit may solve of the new ones, however many of the known it solves
	defenceShare    = 0.15
	oneStepShare    = 0.65
	seedsShare      = 0.82 // those for seeds, under rules that have claims
)

// turnsShares are the largest shares of tactics of one, two and three turns, which are easy, medium
// and hard. They add up to more than 1, or the rarest kind would hold up the others.
var turnsShares = [maxTacticTurns + 1]float64{1: 0.38, 2: 0.56, 3: 0.15}

// tacticMix keeps a set of tactics varied, by a quota for each kind.
type tacticMix struct {
	anyKind, anyHabit bool // those quotas are ignored
	claims            bool // the rules have them

	total, defences, oneStep, forSeeds int
	byTurns                            [maxTacticTurns + 1]int
	byHabit                            map[blindHabit]int
	// habitExcess is how far each habit is over its share of the known puzzles, divided by the number
	// of new ones.
	habitExcess map[blindHabit]float64
	positions   []mancala.Position
}

func newTacticMix(ctx context.Context, rules mancala.Rules, known []Puzzle, count int) *tacticMix {
	m := &tacticMix{claims: rules.Options().Claims, byHabit: map[blindHabit]int{}, habitExcess: map[blindHabit]float64{}}
	for habit, solved := range countHabits(ctx, known) {
		m.habitExcess[habit] = max(0, float64(solved)-float64(habitShare*float64(len(known)))) / float64(count)
	}
	for i := range known {
		m.positions = append(m.positions, known[i].Position)
	}
	return m
}

// isWithin reports whether a count is within its share. The slack lets a short run take what comes.
func (m *tacticMix) isWithin(count int, share float64) bool {
	const slack = 3
	return float64(count-1) < share*float64(m.total+slack)
}

func (m *tacticMix) hasRoom(count int, share float64) bool {
	return m.anyKind || m.isWithin(count, share)
}

func (m *tacticMix) wantsHabits(habits []blindHabit) bool {
	return m.anyHabit || !slices.ContainsFunc(habits, func(habit blindHabit) bool {
		return !m.isWithin(m.byHabit[habit], max(leastHabitShare, habitShare-m.habitExcess[habit]))
	})
}

// mostTurnsWanted saves the deepest searches while their tactics are not wanted.
func (m *tacticMix) mostTurnsWanted() int {
	turns := maxTacticTurns
	for turns > 1 && !m.hasRoom(m.byTurns[turns], turnsShares[turns]) {
		turns--
	}
	return turns
}

func (m *tacticMix) wantsOnlyClaims() bool { return m.claims && !m.hasRoom(m.forSeeds, seedsShare) }

func (m *tacticMix) wantsTarget(t Target) bool {
	return m.hasRoom(m.byTurns[t.Turns], turnsShares[t.Turns]) &&
		(t.Claim || !m.wantsOnlyClaims()) &&
		(t.value() > 0 || m.hasRoom(m.defences, defenceShare))
}

// wants refuses a tactic that has no theme, or that is solved without looking as far as its last
// turn.
func (m *tacticMix) wants(p *Puzzle) bool {
	return len(p.Themes) > 0 && (m.anyKind || p.Level() >= 2*p.Turns-1) && (len(p.Steps) > 1 || m.hasRoom(m.oneStep, oneStepShare))
}

func (m *tacticMix) hasSimilar(position mancala.Position) bool {
	return slices.ContainsFunc(m.positions, func(other mancala.Position) bool { return areSimilar(position, other) })
}

// areSimilar reports whether two boards, each seen by its side to move, differ by no more than
// moving two seeds.
func areSimilar(a, b mancala.Position) bool {
	const mostDifference = 4
	difference := 0
	for pit := 0; pit < a.Pits() && difference <= mostDifference; pit++ {
		own, opposing := a.Seeds(a.Turn(), pit)-b.Seeds(b.Turn(), pit), a.Seeds(a.Turn().Other(), pit)-b.Seeds(b.Turn().Other(), pit)
		difference += max(own, -own) + max(opposing, -opposing)
	}
	return difference <= mostDifference
}

// note counts a puzzle of any kind, for its position and the habits that solve it.
func (m *tacticMix) note(p *Puzzle, habits []blindHabit) {
	m.total++
	m.positions = append(m.positions, p.Position)
	for _, habit := range habits {
		m.byHabit[habit]++
	}
}

func (m *tacticMix) add(p *Puzzle, habits []blindHabit) {
	m.note(p, habits)
	m.byTurns[p.Turns]++
	if p.value() == 0 {
		m.defences++
	}
	if !p.Claim {
		m.forSeeds++
	}
	if len(p.Steps) == 1 {
		m.oneStep++
	}
}
