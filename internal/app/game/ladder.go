package game

import (
	"slices"

	"github.com/sower/sower/engine"
)

// The levels form two series, each in order of strength, and each ending with the expert. How a
// bot compares with a numbered level depends on the game.
var (
	numberedSeries = namesOfLevels(engine.Levels())
	botSeries      = namesOfLevels(append(engine.Bots(), engine.Expert()))
	levels         = slices.Concat(BotNames(), numberedSeries)
)

func namesOfLevels(levels []engine.Level) (names []string) {
	for _, level := range levels {
		names = append(names, level.String())
	}
	return names
}

// LevelNames returns all the computer's levels: the bots, and then the others.
func LevelNames() []string { return slices.Clone(levels) }

// BotNames returns the bots, the weakest first.
func BotNames() []string { return namesOfLevels(engine.Bots()) }

// OtherLevelNames returns the levels that are not bots, the weakest first.
func OtherLevelNames() []string { return slices.Clone(numberedSeries) }

// IsLevel reports whether a player is one of the computer's levels.
func IsLevel(player string) bool { return slices.Contains(levels, player) }

// IsBot reports whether a player is one of the bots.
func IsBot(player string) bool { return IsLevel(player) && !slices.Contains(numberedSeries, player) }

// shiftedLevel returns the level that is some steps stronger in a level's series, or the one at its end.
func shiftedLevel(level string, steps int) string {
	series := numberedSeries
	if IsBot(level) {
		series = botSeries
	}
	return series[max(0, min(slices.Index(series, level)+steps, len(series)-1))]
}

// weakerOf returns the weaker of two computers, or Mixed if that depends on the game. Another
// program counts as weaker than any level, so that the game counts against none.
func weakerOf(a, b string) string {
	series := numberedSeries
	if IsBot(a) || IsBot(b) {
		series = botSeries
	}
	switch i, j := slices.Index(series, a), slices.Index(series, b); {
	case IsLevel(a) && IsLevel(b) && min(i, j) < 0:
		return Mixed
	case i < j:
		return a
	}
	return b
}
