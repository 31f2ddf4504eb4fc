package puzzles

import (
	"cmp"
	"hash/crc32"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/order"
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

const (
	// nearestByRating is how many of the puzzles closest to a person's rating take turns in a run,
	// with any others that are as close.
	nearestByRating = 8
	// beginnerTries is how many puzzles of a game a person tries before a theme starts at their
	// rating, and not with its easiest puzzle.
	beginnerTries = 20
	// dailyRating is the middle of the medium puzzles, and dailySpread how far they are from it.
	dailyRating, dailySpread = 1095, 150
)

// Practice chooses and counts the puzzles of one game for one person, at a given time.
type Practice struct {
	Rules    mancala.Rules
	Pack     *Pack
	Progress *Progress
	Now      time.Time
	Day      time.Time // the person's date, at midnight UTC
	// IsHomework, if set, tells the puzzles that only the daily one may be.
	IsHomework func(mancala.Rules, mancala.Position) bool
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
	if t.Count++; a.isSolved() {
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
	for _, theme := range Themes() {
		if tally, found := byTheme[theme]; found {
			s.Themes = append(s.Themes, ThemeTally{theme, tally})
		}
	}
	for _, ref := range p.ownMistakes() {
		s.Own.add(attempts[ref.key()])
	}
	s.Due = len(p.failedPuzzles(func(a *Attempt) bool { return a.isDue(p.Now) }))
	s.Waiting = len(p.failedPuzzles(func(a *Attempt) bool { return a.Due > 0 })) - s.Due
	s.DailySolved = slices.ContainsFunc(p.daily(), func(ref Ref) bool { return attempts[ref.key()].isSolved() })
	return s
}

// daily returns the day's puzzle, if there are any. The medium puzzles take turns, or else those
// nearest to them in rating. Where puzzles come with Sower only those are used, so that everybody
// has the same.
func (p Practice) daily() []Ref {
	all := p.Pack.Puzzles
	if rules := p.Rules.Simplified(); rules == rules.Base() {
		all = all[:p.Pack.builtIn]
	}
	type turn struct {
		ref   Ref
		order uint32 // mixes the kinds of puzzle, however a file groups them
	}
	var turns []turn
	for _, puzzle := range nearest(pointersTo(all), dailyRating, 1, dailySpread) {
		turns = append(turns, turn{puzzle.Ref(), crc32.ChecksumIEEE([]byte(puzzle.Position.String()))})
	}
	if len(turns) == 0 {
		return nil
	}
	order.Stable(turns, func(a, b turn) int { return cmp.Compare(a.order, b.order) })
	day := int(p.Day.Unix() / (24 * 60 * 60) % int64(len(turns)))
	return []Ref{turns[(day+len(turns))%len(turns)].ref}
}

func pointersTo(puzzles []Puzzle) []*Puzzle {
	pointers := make([]*Puzzle, len(puzzles))
	for i := range puzzles {
		pointers[i] = &puzzles[i]
	}
	return pointers
}

// nearest returns the count puzzles that are closest to a rating, with all others that are as close
// or within spread of it. It keeps their order.
func nearest(puzzles []*Puzzle, rating, count, spread int) []*Puzzle {
	if len(puzzles) == 0 {
		return nil
	}
	gap := func(puzzle *Puzzle) int { return max(puzzle.Rating-rating, rating-puzzle.Rating) }
	gaps := make([]int, len(puzzles))
	for i, puzzle := range puzzles {
		gaps[i] = gap(puzzle)
	}
	slices.Sort(gaps)
	widest := max(spread, gaps[min(count, len(gaps))-1])
	return slices.DeleteFunc(slices.Clone(puzzles), func(puzzle *Puzzle) bool { return gap(puzzle) > widest })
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
	order.Stable(attempts, func(a, b Attempt) int { return cmp.Compare(a.Due, b.Due) })
	for _, a := range attempts {
		refs = append(refs, a.Ref)
	}
	return refs
}

// Next chooses a puzzle other than the one just left, and reports whether there is any. Run and
// ByTheme offer failed puzzles that are due first, then untried ones near the person's rating,
// and last those already seen. Nothing is left to chance, so asking again gives the same puzzle.
func (p Practice) Next(mode Mode, theme analysis.Theme, left mancala.Position) (Ref, bool) {
	attempts := p.Progress.byRef()
	due := p.failedPuzzles(func(a *Attempt) bool { return a.isDue(p.Now) })
	isHomework := func(ref Ref) bool {
		return mode != Daily && p.IsHomework != nil && p.IsHomework(ref.Rules, ref.Position)
	}
	var choices []Ref
	switch mode {
	case Daily:
		choices = p.daily()
	case Again:
		choices = due
	case Own:
		choices = slices.DeleteFunc(p.ownMistakes(), func(ref Ref) bool { return attempts[ref.key()] != nil && !attempts[ref.key()].isDue(p.Now) })
	case Run, ByTheme:
		pool := slices.DeleteFunc(pointersTo(p.Pack.Puzzles), func(puzzle *Puzzle) bool {
			return mode == ByTheme && !slices.Contains(puzzle.Themes, theme) || isHomework(puzzle.Ref())
		})
		inPool := make(map[refKey]bool, len(pool))
		for _, puzzle := range pool {
			inPool[puzzle.Ref().key()] = true
		}
		choices = slices.DeleteFunc(due, func(ref Ref) bool { return !inPool[ref.key()] })
		choices = append(choices, p.pickByRating(pool, attempts, left, mode == ByTheme && p.isBeginner())...)
	}
	if i := slices.IndexFunc(choices, func(ref Ref) bool { return ref.Position != left && !isHomework(ref) }); i >= 0 {
		return choices[i], true
	}
	return Ref{}, false
}

func (p Practice) isBeginner() bool {
	tries := 0
	for _, a := range p.Progress.Attempts {
		if p.covers(a.Rules) {
			tries++
		}
	}
	return tries < beginnerTries
}

// pickByRating picks an untried puzzle near the person's rating or among the easiest, or else the
// one that they tried longest ago. Of those that fit, it takes the first that follows the puzzle
// just left or last tried, so that a skipped puzzle does not come straight back.
func (p Practice) pickByRating(pool []*Puzzle, attempts map[refKey]*Attempt, left mancala.Position, easiest bool) []Ref {
	lastTried := func(puzzle *Puzzle) int64 {
		if a := attempts[puzzle.Ref().key()]; a != nil {
			return a.Last
		}
		return -1
	}
	byLastTry := func(a, b *Puzzle) int { return cmp.Compare(lastTried(a), lastTried(b)) }
	from := slices.IndexFunc(pool, func(puzzle *Puzzle) bool { return puzzle.Position == left })
	skipped := from >= 0 && lastTried(pool[from]) < 0
	if from < 0 && len(pool) > 0 {
		from = slices.Index(pool, slices.MaxFunc(pool, byLastTry))
	}
	pool = slices.DeleteFunc(slices.Concat(pool[from+1:], pool[:from+1]), func(puzzle *Puzzle) bool { return puzzle.Position == left })
	fresh := slices.DeleteFunc(slices.Clone(pool), func(puzzle *Puzzle) bool { return lastTried(puzzle) >= 0 })
	switch {
	case len(pool) == 0:
		return nil
	case len(fresh) == 0:
		return []Ref{slices.MinFunc(pool, byLastTry).Ref()}
	case easiest && skipped:
		fresh = nearest(fresh, 0, nearestByRating, 0)
	case easiest:
		fresh = nearest(fresh, 0, 1, 0)
	default:
		fresh = nearest(fresh, p.Progress.Rating(p.Rules.Simplified().Name()), nearestByRating, 0)
	}
	return []Ref{fresh[0].Ref()}
}
