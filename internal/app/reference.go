package app

import (
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// The calls in this file never touch the store.

// Catalogue is what there is to choose from, in display order.
type Catalogue struct {
	Version   string          `json:"version"`
	Language  i18n.Language   `json:"language"`
	Languages []i18n.Language `json:"languages"`
	Games     []Preset        `json:"games"`
	Options   []Option        `json:"options"`
	Levels    []string        `json:"levels"`
	Limits    Limits          `json:"limits"`
	Role      string          `json:"role"`
	Friends   bool            `json:"friends"` // games between friends can be played here
}

// Preset is a built-in game, with the value of every option.
type Preset struct {
	Name    string            `json:"name"`
	Options map[string]string `json:"options"`
}

// Option is an option of the rules, with the values that it can take.
type Option struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// Limits are the bounds that a form should keep to.
type Limits struct {
	TotalSeeds int `json:"totalSeeds"`
	Name       int `json:"name"`
}

// Catalogue returns the games, options, levels and limits.
func (a *App) Catalogue(caller Caller) Catalogue {
	c := Catalogue{
		Version: a.version, Language: caller.Lang, Languages: i18n.Languages(),
		Levels: LevelNames(), Limits: Limits{mancala.MaxTotalSeeds, MaxName}, Role: caller.Role.String(), Friends: a.referee != nil,
	}
	for _, game := range mancala.Games() {
		preset := Preset{game.Name(), map[string]string{}}
		for _, name := range mancala.OptionNames() {
			preset.Options[name] = game.Option(name)
		}
		c.Games = append(c.Games, preset)
	}
	for _, name := range mancala.OptionNames() {
		c.Options = append(c.Options, Option{name, mancala.OptionValues(name)})
	}
	return c
}

// ExplainedRules are rules as their canonical string, and in sentences.
type ExplainedRules struct {
	Rules   string        `json:"rules"`
	Summary []string      `json:"summary"`
	Tagline string        `json:"tagline"`
	Tips    []lessons.Tip `json:"tips"` // those that hold under these rules
}

// ExplainRules checks and explains a rules string.
func (*App) ExplainRules(caller Caller, text string, start describe.Start) (ExplainedRules, error) {
	rules, err := parseRules(text)
	if err != nil {
		return ExplainedRules{}, err
	}
	return ExplainedRules{
		rules.String(), describe.RulesFrom(caller.Lang, rules, start), describe.Tagline(caller.Lang, rules),
		lessons.TipsFor(caller.Lang, rules, start == describe.Usual),
	}, checkChoice("start", start, []describe.Start{describe.Shuffled, describe.SetUp})
}

// View describes any moment of any game, and saves nothing.
func (*App) View(caller Caller, play Play) (analysis.View, error) {
	game, err := play.game()
	if err != nil {
		return analysis.View{}, err
	}
	return analysis.NamedView(caller.Lang, play.names(), game), nil
}
