package puzzles

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// ProgressFormat marks a person's progress, as it is stored and exported.
const ProgressFormat = "sower-progress"

// progressVersion goes up with any change that an earlier Sower would misread. A new one
// needs a step in ReadProgress, and a file in testdata. Version 2 added mistakes that are not
// endings, and version 3 the games that [neededVersion] lists. Progress is written as the lowest
// version that holds it, so that an earlier Sower can import it.
const progressVersion = 3

// neededVersion returns the first version of progress that can name a puzzle.
func neededVersion(ref Ref) int {
	rules := ref.Rules
	if rules.FourRows() || rules.Name() == "congkak" || rules.Name() == "pallanguzhi" ||
		rules.Options().RelayNext || rules.Options().Fours != mancala.FoursNo || ref.Position.HasClosedPits() {
		return 3
	}
	return 1
}

// The most that progress holds. The oldest go first.
const (
	MaxProgressBytes = 2 << 20
	maxAttempts      = 5000
	maxMistakes      = 200
)

const initialRating = 900

// retryIntervals is how long a failed puzzle waits before it is offered again: after the failure,
// and then after each success.
var retryIntervals = []time.Duration{10 * time.Minute, 24 * time.Hour, 4 * 24 * time.Hour}

// Progress is what a person has done with puzzles.
type Progress struct {
	Format   string    `json:"format"`
	Version  int       `json:"version"`
	Attempts []Attempt `json:"attempts"` // in the order of First
	Mistakes []Mistake `json:"mistakes"` // the oldest first
	// Searched names the latest games that have been searched for mistakes.
	Searched []string `json:"searched,omitempty"`
}

// Attempt is how one puzzle has gone. Its times are in seconds since 1970.
type Attempt struct {
	Ref
	First  int64 `json:"first"`
	Solved bool  `json:"solved"`          // at the first try
	Rating int   `json:"rating,omitzero"` // the puzzle's, if that try counts for the person's
	Last   int64 `json:"last"`
	Due    int64 `json:"due,omitzero"`    // when it comes back, if it does
	Streak int   `json:"streak,omitzero"` // how often it has been solved since it was last failed
	// SolvedBefore is set when a repetition fails after an earlier one was solved, so that the
	// puzzle still counts as solved.
	SolvedBefore bool `json:"solvedBefore,omitzero"`
}

// Mistake is a puzzle from one of the person's games.
type Mistake struct {
	Puzzle
	Played mancala.Move `json:"played"`
	Game   string       `json:"game"`
}

var errBadProgress = i18n.NewError("progress-damaged", nil)

// rawAttempt has the fields of an [Attempt] that would silently get their zero values if they were
// left out or null.
type rawAttempt struct {
	Rules                                    string
	First, Last, Solved, Rating, Due, Streak json.RawMessage
}

func (a rawAttempt) isIncomplete() bool {
	isNull := func(field json.RawMessage) bool { return string(field) == "null" }
	return a.Rules == "" || a.First == nil || a.Last == nil ||
		slices.ContainsFunc([]json.RawMessage{a.First, a.Last, a.Solved, a.Rating, a.Due, a.Streak}, isNull)
}

// ReadProgress reads a file of progress.
func ReadProgress(text []byte) (*Progress, error) {
	var head struct {
		Format   string
		Version  int
		Attempts []rawAttempt
	}
	err := json.Unmarshal(text, &head)
	if head.Format != ProgressFormat || head.Version < 1 {
		return nil, errBadProgress
	} else if head.Version > progressVersion {
		return nil, i18n.NewError("progress-newer", nil)
	}
	p := NewProgress()
	if err != nil || slices.ContainsFunc(head.Attempts, rawAttempt.isIncomplete) || json.Unmarshal(text, p) != nil ||
		slices.ContainsFunc(p.Attempts, Attempt.isInvalid) || slices.ContainsFunc(p.Mistakes, Mistake.isInvalid) {
		return nil, errBadProgress
	}
	joined := NewProgress() // a file may have one puzzle under two names of its rules
	joined.Merge(p)
	joined.Searched = p.Searched
	return joined, nil
}

// NewProgress returns that of someone who has tried nothing.
func NewProgress() *Progress {
	return &Progress{Format: ProgressFormat, Version: 1, Attempts: []Attempt{}, Mistakes: []Mistake{}}
}

func (a Attempt) isInvalid() bool {
	_, err := mancala.NewGameFrom(a.Rules, a.Position)
	return err != nil || a.Rating < 0 || a.Rating > maxRating || a.Streak < 0 || a.Streak > len(retryIntervals) || min(a.First, a.Last, a.Due) < 0
}

func (m Mistake) isInvalid() bool {
	const longestID = 100
	return !m.Valid() || len(m.Game) > longestID || m.Played.Pit() < 0 || m.Played.Pit() >= m.Rules.Pits()
}

func (p *Progress) byRef() map[refKey]*Attempt {
	attempts := make(map[refKey]*Attempt, len(p.Attempts))
	for i := range p.Attempts {
		attempts[p.Attempts[i].key()] = &p.Attempts[i]
	}
	return attempts
}

// Record notes a try at a puzzle with some rating, or with 0 if it is not to count, and reports
// whether the puzzle will come back. Only a first try is rated, and a failed puzzle is not cleared
// before it is due, so repeating a call changes nothing. A solved puzzle stays solved: its owner
// may look at the solution or try other moves, which matters only while a repetition is due.
func (p *Progress) Record(ref Ref, rating int, solved bool, now time.Time) (comesBack bool) {
	a := p.byRef()[ref.key()]
	if a == nil {
		p.Version = max(p.Version, neededVersion(ref))
		p.Attempts = append(p.Attempts, Attempt{Ref: ref, First: now.Unix(), Solved: solved, Rating: rating})
		if a = &p.Attempts[len(p.Attempts)-1]; !solved {
			a.Due = now.Add(retryIntervals[0]).Unix()
		}
	}
	switch a.Last = now.Unix(); {
	case !solved && (a.isDue(now) || a.Due > 0 && a.Streak == 0):
		a.SolvedBefore = a.SolvedBefore || a.Streak > 0
		a.Streak, a.Due = 0, now.Add(retryIntervals[0]).Unix()
	case a.isDue(now):
		if a.Streak, a.Due = a.Streak+1, 0; a.Streak < len(retryIntervals) {
			a.Due = now.Add(retryIntervals[a.Streak]).Unix()
		}
		a.Streak = min(a.Streak, len(retryIntervals))
	}
	p.trim()
	return a.Due > 0
}

func (a *Attempt) isDue(now time.Time) bool { return a.Due > 0 && a.Due <= now.Unix() }

// isSolved reports whether any try that counted was a success.
func (a *Attempt) isSolved() bool {
	return a != nil && (a.Solved || a.SolvedBefore || a.Due == 0 || a.Streak > 0)
}

// Mistake returns the puzzle from the person's own games that a Ref identifies, or nil.
func (p *Progress) Mistake(ref Ref) *Mistake {
	if i := slices.IndexFunc(p.Mistakes, func(m Mistake) bool { return m.Position == ref.Position && m.Rules.Equal(ref.Rules) }); i >= 0 {
		return &p.Mistakes[i]
	}
	return nil
}

// AddMistake reports whether the mistake is new.
func (p *Progress) AddMistake(m Mistake) bool {
	if p.Mistake(m.Ref()) != nil {
		return false
	}
	p.Version = max(p.Version, neededVersion(m.Ref()))
	if p.Mistakes = append(p.Mistakes, m); m.Proof() != BySolver {
		p.Version = max(p.Version, 2)
	}
	p.trim()
	return true
}

func (p *Progress) trim() {
	p.Attempts, p.Mistakes = p.Attempts[max(0, len(p.Attempts)-maxAttempts):], p.Mistakes[max(0, len(p.Mistakes)-maxMistakes):]
}

// Merge takes in the progress made elsewhere, and returns how many puzzles that changed. Of
// two records of a puzzle, the earlier first try stands, and the later schedule, and a puzzle that
// either has solved is solved.
func (p *Progress) Merge(other *Progress) (changed int) {
	p.Attempts = slices.Grow(p.Attempts, len(other.Attempts)) // so that the pointers hold
	known := p.byRef()
	for _, theirs := range other.Attempts {
		ours := known[theirs.key()]
		if ours == nil {
			p.Attempts, p.Version = append(p.Attempts, theirs), max(p.Version, neededVersion(theirs.Ref))
			known[theirs.key()] = &p.Attempts[len(p.Attempts)-1]
			changed++
			continue
		}
		before := *ours
		if theirs.First < ours.First {
			ours.First, ours.Solved, ours.Rating = theirs.First, theirs.Solved, theirs.Rating
		}
		if theirs.Last > ours.Last {
			ours.Last, ours.Due, ours.Streak = theirs.Last, theirs.Due, theirs.Streak
		}
		if (before.isSolved() || theirs.isSolved()) && !ours.isSolved() {
			ours.SolvedBefore = true
		}
		if *ours != before {
			changed++
		}
	}
	order.Stable(p.Attempts, func(a, b Attempt) int { return cmp.Compare(a.First, b.First) })
	for _, m := range other.Mistakes[max(0, len(other.Mistakes)-maxMistakes):] {
		if p.AddMistake(m) && known[m.Ref().key()] == nil {
			changed++
		}
	}
	p.trim()
	return changed
}

// Rating returns the person's rating in one game, which is named as [mancala.Rules.Simplified]
// names it. It applies Elo's formula to their first tries, with a K-factor that shrinks as the
// tries add up.
func (p *Progress) Rating(game string) int {
	rating, tries := float64(initialRating), 0.0
	for _, a := range p.Attempts {
		if a.Rating == 0 || a.Rules.Simplified().Name() != game {
			continue
		}
		scoreAboveExpected := -1 / (1 + math.Pow(10, (float64(a.Rating)-rating)/400))
		if a.Solved {
			scoreAboveExpected++
		}
		rating, tries = rating+scoreAboveExpected*(32+640/(4+tries)), tries+1
	}
	return int(math.Round(rating))
}
