package engine

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// Level is a way of choosing moves. The zero value is level 0.
//
// Level 0 plays at random. Level N, up to 12, plays a move that is best after an
// exhaustive search N turns ahead, where a turn includes its extra moves and the
// score is the difference of the stores. Level "easy" plays plausibly but
// overlooks things, so that a beginner can win. Level "expert" plays as well as its
// time allows.
type Level struct {
	turns        int
	easy, expert bool
}

const maxLevel = 12

// Levels returns all the levels, weakest first, as matches between them show. Oware is the
// exception among the named games: there "easy" is stronger than "1".
func Levels() []Level {
	levels := []Level{{turns: 0}, Easy()}
	for turns := 1; turns <= maxLevel; turns++ {
		levels = append(levels, Level{turns: turns})
	}
	return append(levels, Expert())
}

// Easy returns the level for beginners.
func Easy() Level { return Level{easy: true} }

// Expert returns the strongest level.
func Expert() Level { return Level{expert: true} }

// ParseLevel reads "0" to "12", "easy" or "expert", and also "random" and "greedy" for 0 and 1.
func ParseLevel(text string) (Level, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if number, ok := map[string]string{"random": "0", "greedy": "1"}[name]; ok {
		name = number
	}
	for _, level := range Levels() {
		if level.String() == name {
			return level, nil
		}
	}
	return Level{}, i18n.NewError("unknown-level", i18n.Values{"text": i18n.Quote(text), "max": maxLevel})
}

// String returns the name that [ParseLevel] reads.
func (l Level) String() string {
	switch {
	case l.easy:
		return "easy"
	case l.expert:
		return "expert"
	}
	return strconv.Itoa(l.turns)
}
