// Package tui plays games in a terminal: on a board worked with the keys, or as a
// plain dialogue where there is no screen to draw on. Both save every move.
package tui

import (
	"cmp"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// Config is what the command line chose.
type Config struct {
	Setup   Setup
	Game    *mancala.Game  // to play on from; nil starts a game from Setup
	File    *record.Record // that Game came from, or nil
	Resume  *Resume        // in place of Game and of a new one
	Chosen  [2]bool        // whether the person named the player of each side
	Display Display
	Pause   bool             // wait before each of the computer's sowings
	Time    [2]time.Duration // the limit of a search, by side; zero for the level's own
	// Given are the computers that the command line named, by side. Each plays
	// while its side is set to its kind.
	Given [2]*player.Player
	Lang  i18n.Language
	App   *app.App
}

// Setup is the choices that start a game.
type Setup struct {
	Rules    mancala.Rules
	Players  [2]string // by side, each one of Players or a given outside engine
	First    Starter   // or "" for the usual side
	Shuffled bool
	Match    game.MatchTerms // of no kind for one game
	Swap     bool
	// FitOpponent says that nobody has chosen North, so a person gets the bot that fits their rating.
	FitOpponent bool
}

// FewestSets is the length of the shortest match.
const FewestSets = 2

func (s Setup) sets() int { return cmp.Or(s.Match.Sets, game.DefaultSets(s.Rules)) }

// Starter says who moves first.
type Starter string

// The ways to start.
const (
	SouthFirst  Starter = "south"
	NorthFirst  Starter = "north"
	RandomFirst Starter = play.RandomFirst
)

// starter returns who moves first, whether or not that was chosen.
func (s Setup) starter() Starter {
	switch {
	case s.First != "":
		return s.First
	case game.PersonBegins(s.Rules, model.Seat{Player: s.Players[mancala.South]}, model.Seat{Player: s.Players[mancala.North]}):
		return NorthFirst
	}
	return SouthFirst
}

// Starters returns the ways to start.
func Starters() []Starter { return []Starter{SouthFirst, NorthFirst, RandomFirst} }

// Players returns who can play a side: a person, the bots and then the other levels.
func Players() []string { return append([]string{model.Human}, game.LevelNames()...) }

// choices returns who can play one side.
func (c Config) choices(side mancala.Side) []string {
	if given := c.Given[side]; given != nil && given.Kind() == model.Outside {
		return append(Players(), model.Outside)
	}
	return Players()
}

// forget makes the experts start a game with nothing from the last.
func (c Config) forget() {
	c.App.Study.ForgetPositions()
	for _, given := range c.Given {
		if given != nil {
			given.Forget()
		}
	}
}

func (c Config) seat(side mancala.Side, kind string) model.Seat {
	if kind == model.Outside {
		return model.Seat{Player: kind, Name: game.FitName(c.Given[side].Name())}
	}
	return model.Seat{Player: kind}
}
