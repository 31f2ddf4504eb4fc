package engine

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/search/bot"
	"github.com/sower/sower/internal/text/i18n"
)

// Level is a way of choosing moves. The zero value is level 0.
//
// Level 0 plays at random. Level N, up to 12, plays a move that is best after an
// exhaustive search N turns ahead, where a turn includes its extra moves and the
// score is the difference of the stores. In a four-row game it is the difference of the seeds on
// each side, reserves included, and a quicker win is better. Level "expert" plays as well as its
// time allows.
//
// The [Bots], "bot1" to "bot10", err as people do, and are evenly spaced in strength in each
// named game. Level "easy" plays as "bot2" does.
type Level struct {
	turns        int
	rung         int // of a bot, from 1
	easy, expert bool
}

const (
	maxLevel = 12
	easyRung = 2
)

// Levels returns the levels other than the [Bots], weakest first. In some games "easy"
// is stronger than "1".
func Levels() []Level {
	levels := []Level{{turns: 0}, Easy()}
	for turns := 1; turns <= maxLevel; turns++ {
		levels = append(levels, Level{turns: turns})
	}
	return append(levels, Expert())
}

// Bots returns "bot1" to "bot10", weakest first. They take no notice of a time limit, so
// they are equally strong on every machine.
func Bots() []Level {
	bots := make([]Level, bot.Count)
	for i := range bots {
		bots[i].rung = i + 1
	}
	return bots
}

// Easy returns the level for beginners.
func Easy() Level { return Level{rung: easyRung, easy: true} }

// Expert returns the strongest level.
func Expert() Level { return Level{expert: true} }

// ParseLevel reads "0" to "12", "bot1" to "bot10", "easy" or "expert", and also "random" and
// "greedy" for 0 and 1.
func ParseLevel(text string) (Level, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if number, ok := map[string]string{"random": "0", "greedy": "1"}[name]; ok {
		name = number
	}
	for _, level := range append(Levels(), Bots()...) {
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
	case l.rung > 0:
		return "bot" + strconv.Itoa(l.rung)
	}
	return strconv.Itoa(l.turns)
}
