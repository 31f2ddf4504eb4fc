// Package reference answers what needs no store: the games on offer, their rules, and the view of any position.
package reference

import (
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Catalogue is what there is to choose from, in display order.
type Catalogue struct {
	Version   string          `json:"version"`
	Language  i18n.Language   `json:"language"`
	Languages []i18n.Language `json:"languages"`
	Games     []Preset        `json:"games"`
	Options   []Option        `json:"options"`
	Levels    []string        `json:"levels"` // other than the bots, the weakest first
	Bots      []string        `json:"bots"`   // likewise
	Limits    Limits          `json:"limits"`
	Role      string          `json:"role" enum:"owner,visitor,guest"`
	Friends   bool            `json:"friends"`          // games between friends can be played here
	Account   string          `json:"account,omitzero"` // the name of a visitor's
	Pupil     model.Enrolment `json:"pupil,omitzero"`   // if a coach made that account
}

// Preset is a built-in game, with the value of every option. A four-row game has no options.
type Preset struct {
	Name     string            `json:"name"`
	Options  map[string]string `json:"options"`
	FourRows bool              `json:"fourRows,omitzero"`
	Rounds   bool              `json:"rounds,omitzero"` // it can be played as a match of rounds
	Start    analysis.Board    `json:"start"`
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

// NewCatalogue returns the games, options, levels and limits of one version of Sower.
func NewCatalogue(caller model.Caller, version string, friends bool) Catalogue {
	c := Catalogue{
		Version: version, Language: caller.Lang, Languages: i18n.Languages(),
		Levels: game.OtherLevelNames(), Bots: game.BotNames(),
		Limits: Limits{mancala.MaxTotalSeeds, game.MaxName}, Role: caller.Role.String(), Friends: friends, Account: caller.Account, Pupil: caller.Pupil,
	}
	for _, rules := range mancala.Games() {
		preset := Preset{rules.Name(), map[string]string{}, rules.FourRows(), rules.HasRounds(), analysis.BoardOf(rules.Start())}
		for _, name := range mancala.OptionNames() {
			if value := rules.Option(name); value != "" {
				preset.Options[name] = value
			}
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
func ExplainRules(caller model.Caller, text string, start describe.Start) (ExplainedRules, error) {
	rules, err := game.ParseRules(text)
	if err != nil {
		return ExplainedRules{}, err
	}
	return ExplainedRules{
		rules.String(), describe.RulesFrom(caller.Lang, rules, start), describe.Tagline(caller.Lang, rules),
		lessons.TipsFor(caller.Lang, rules, start == describe.Usual),
	}, model.CheckChoice("start", start, []describe.Start{describe.Shuffled, describe.SetUp})
}

// View describes any moment of any game, and saves nothing.
func View(caller model.Caller, spec game.Spec) (analysis.View, error) {
	board, err := spec.Play()
	if err != nil {
		return analysis.View{}, err
	}
	return analysis.NamedView(caller.Lang, spec.Names(), board), nil
}
