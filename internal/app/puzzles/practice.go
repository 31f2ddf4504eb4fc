package puzzles

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

// Mode is a way of choosing puzzles.
type Mode string

// The modes.
const (
	Daily   Mode = "daily"
	Run     Mode = "run"
	ByTheme Mode = "theme"
	Again   Mode = "again" // failed puzzles that are due
	Own     Mode = "own"   // from the person's mistakes
)

// Modes returns them all.
func Modes() []Mode { return []Mode{Daily, Run, ByTheme, Again, Own} }

// nearestByRating is how many of the puzzles closest to a person's rating the next one is drawn
// from.
const nearestByRating = 8

// Practice chooses and counts the puzzles of one game for one person, at a given time.
type Practice struct {
	Rules    mancala.Rules
	Pack     *Pack
	Progress *Progress
	Now      time.Time
	Day      time.Time // the person's date, at midnight UTC
}

// Standing summarises a person's results in one game.
type Standing struct {
	Rating      int          `json:"rating"`
	Puzzles     Tally        `json:"puzzles"`
	Themes      []ThemeTally `json:"themes"` // those that the game has
	Own         Tally        `json:"own"`
	DailySolved bool         `json:"dailySolved"`
	Due         int          `json:"due"`     // failed puzzles that have come back
	Waiting     int          `json:"waiting"` // and those that will
}

// Tally counts some puzzles.
type Tally struct {
	Count  int `json:"count"`
	Solved int `json:"solved"`
}

// ThemeTally counts those of a theme.
type ThemeTally struct {
	Theme analysis.Theme `json:"theme"`
	Tally
}

func (t *Tally) add(a *Attempt) {
	if t.Count++; a.isDone() {
		t.Solved++
	}
}

// Standing returns how the person is doing.
func (p Practice) Standing() Standing {
	s, attempts := Standing{Rating: p.Progress.Rating(p.Rules.Simplified().Name()), Themes: []ThemeTally{}}, p.Progress.byRef()
	byTheme := map[analysis.Theme]Tally{}
	for i := range p.Pack.Puzzles {
		puzzle := &p.Pack.Puzzles[i]
		s.Puzzles.add(attempts[puzzle.Ref().key()])
		for _, theme := range puzzle.Themes {
			tally := byTheme[theme]
			tally.add(attempts[puzzle.Ref().key()])
			byTheme[theme] = tally
		}
	}
	for _, theme := range analysis.Themes() {
		if tally, found := byTheme[theme]; found {
			s.Themes = append(s.Themes, ThemeTally{theme, tally})
		}
	}
	for _, ref := range p.ownMistakes() {
		s.Own.add(attempts[ref.key()])
	}
	s.Due = len(p.failedPuzzles(func(a *Attempt) bool { return a.isDue(p.Now) }))
	s.Waiting = len(p.failedPuzzles(func(a *Attempt) bool { return a.Due > 0 })) - s.Due
	s.DailySolved = slices.ContainsFunc(p.daily(), func(ref Ref) bool { return attempts[ref.key()].isDone() })
	return s
}

// daily returns the day's puzzle, if there are any. It is one that comes with Sower, if it
// can be, so that everybody has the same.
func (p Practice) daily() []Ref {
	count := cmp.Or(p.Pack.builtIn, len(p.Pack.Puzzles))
	if count == 0 {
		return nil
	}
	day := int(p.Day.Unix() / (24 * 60 * 60) % int64(count))
	return []Ref{p.Pack.Puzzles[(day+count)%count].Ref()}
}

// covers reports whether the given rules are the game being practised, perhaps with other
// options.
func (p Practice) covers(rules mancala.Rules) bool {
	return rules.Equal(p.Rules) || rules.Simplified().Name() == p.Rules.Simplified().Name()
}

// ownMistakes returns the person's mistakes in the game, under any options, the latest first.
func (p Practice) ownMistakes() (refs []Ref) {
	for _, m := range slices.Backward(p.Progress.Mistakes) {
		if p.covers(m.Rules) && slices.Contains(goalsUnder(m.Rules), m.Goal) {
			refs = append(refs, m.Ref())
		}
	}
	return refs
}

// failedPuzzles returns the game's attempted puzzles that match, in the order they are due.
func (p Practice) failedPuzzles(matches func(*Attempt) bool) (refs []Ref) {
	attempts := slices.DeleteFunc(slices.Clone(p.Progress.Attempts), func(a Attempt) bool { return !matches(&a) || !p.covers(a.Rules) })
	slices.SortStableFunc(attempts, func(a, b Attempt) int { return cmp.Compare(a.Due, b.Due) })
	for _, a := range attempts {
		refs = append(refs, a.Ref)
	}
	return refs
}

// Next chooses a puzzle other than the one just left, and reports whether there is any. Run and
// ByTheme offer failed puzzles that are due first, then untried ones near the person's rating,
// and last those already seen.
func (p Practice) Next(mode Mode, theme analysis.Theme, left mancala.Position, random *rand.Rand) (Ref, bool) {
	attempts := p.Progress.byRef()
	due := p.failedPuzzles(func(a *Attempt) bool { return a.isDue(p.Now) })
	var choices []Ref
	switch mode {
	case Daily:
		choices = p.daily()
	case Again:
		choices = due
	case Own:
		choices = slices.DeleteFunc(p.ownMistakes(), func(ref Ref) bool { return attempts[ref.key()] != nil && !attempts[ref.key()].isDue(p.Now) })
	case Run, ByTheme:
		pool := slices.DeleteFunc(slices.Clone(p.Pack.Puzzles), func(puzzle Puzzle) bool {
			return puzzle.Position == left || mode == ByTheme && !slices.Contains(puzzle.Themes, theme)
		})
		choices = slices.DeleteFunc(due, func(ref Ref) bool {
			return !slices.ContainsFunc(pool, func(puzzle Puzzle) bool { return puzzle.Ref().key() == ref.key() })
		})
		choices = append(choices, p.pickByRating(pool, attempts, random)...)
	}
	if i := slices.IndexFunc(choices, func(ref Ref) bool { return ref.Position != left }); i >= 0 {
		return choices[i], true
	}
	return Ref{}, false
}

// pickByRating picks an untried puzzle near the person's rating, or else the one that they tried
// longest ago. It returns none if the pool is empty.
func (p Practice) pickByRating(pool []Puzzle, attempts map[refKey]*Attempt, random *rand.Rand) []Ref {
	if len(pool) == 0 {
		return nil
	}
	fresh := slices.DeleteFunc(slices.Clone(pool), func(puzzle Puzzle) bool { return attempts[puzzle.Ref().key()] != nil })
	if len(fresh) == 0 {
		oldest := slices.MinFunc(pool, func(a, b Puzzle) int { return cmp.Compare(attempts[a.Ref().key()].Last, attempts[b.Ref().key()].Last) })
		return []Ref{oldest.Ref()}
	}
	rating := p.Progress.Rating(p.Rules.Simplified().Name())
	gap := func(puzzle Puzzle) int { return max(puzzle.Rating-rating, rating-puzzle.Rating) }
	slices.SortStableFunc(fresh, func(a, b Puzzle) int { return gap(a) - gap(b) })
	return []Ref{fresh[random.IntN(min(nearestByRating, len(fresh)))].Ref()}
}
