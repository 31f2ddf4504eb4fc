package puzzles

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
)

// varietyTracker keeps a set of puzzles varied, by rejecting more of the kinds that it already
// has many of.
type varietyTracker struct {
	total, obvious, short int
	difficulties          map[Difficulty]int
	themes                map[analysis.Theme]int
	firstPits             map[int]int
}

func newVarietyTracker() *varietyTracker {
	return &varietyTracker{difficulties: map[Difficulty]int{}, themes: map[analysis.Theme]int{}, firstPits: map[int]int{}}
}

func (s *varietyTracker) isRare(theme analysis.Theme) bool { return 10*s.themes[theme] < s.total }

// wants reports whether any of the given themes is still in no more than half of the puzzles.
func (s *varietyTracker) wants(themes []analysis.Theme) bool {
	return slices.ContainsFunc(themes, func(theme analysis.Theme) bool { return 2*s.themes[theme] <= s.total })
}

// isGuessable reports whether a pit begins well over half of the solutions.
func (s *varietyTracker) isGuessable(pit int) bool { return 2*s.firstPits[pit] > s.total+20 }

// accepts reports whether a puzzle adds variety, and rates it if so. When puzzles are scarce, it
// enforces only the limit on obvious ones, which is one in six.
func (s *varietyTracker) accepts(ctx context.Context, p *Puzzle, scarce bool) bool {
	if len(p.Themes) == 0 || p.isObvious(ctx) && 6*(s.obvious+1) > s.total+1 {
		return false
	}
	welcome := scarce || slices.ContainsFunc(p.Themes, s.isRare)
	if !welcome && (len(p.Steps) == 1 && 3*s.short > s.total || !s.wants(p.Themes)) {
		return false
	}
	p.Rate(ctx)
	return welcome || 3*s.difficulties[p.Difficulty()] <= s.total
}

func (s *varietyTracker) add(ctx context.Context, p *Puzzle) {
	s.total++
	s.firstPits[p.moves()[0].Pit()]++
	s.difficulties[p.Difficulty()]++
	for _, theme := range p.Themes {
		s.themes[theme]++
	}
	if len(p.Steps) == 1 {
		s.short++
	}
	if p.isObvious(ctx) {
		s.obvious++
	}
}
