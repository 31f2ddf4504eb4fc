package tui

import (
	"cmp"
	"strconv"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// field is one line of the form.
type field struct {
	name   string // a key of the catalogue
	option string // of the rules, if the field is a number that can be typed
	value  func(i18n.Language, Setup) string
	shift  func(f *setupForm, steps int) error
	// applies says whether a setup has the field. With none, every setup has.
	applies func(Setup) bool
	note    func(Setup) string // the key of a text that explains the value, if there is one
}

var allFields = []field{
	{
		name:  "terminal.setup.game",
		value: func(lang i18n.Language, s Setup) string { return lang.Text("game." + s.Rules.Name()) },
		shift: (*setupForm).shiftGame,
	},
	numberField("seeds"),
	numberField("pits"),
	playerField(mancala.South),
	playerField(mancala.North),
	{
		name: "terminal.setup.first",
		value: func(lang i18n.Language, s Setup) string {
			if s.starter() == RandomFirst {
				return lang.Text("terminal.setup.random")
			}
			return lang.Text("side." + string(s.starter()))
		},
		shift: func(f *setupForm, steps int) error {
			f.setup.First = cycle(Starters(), f.setup.starter(), steps)
			return nil
		},
	},
	{
		name: "terminal.setup.shuffled", applies: setsUpTwoRows,
		value: func(lang i18n.Language, s Setup) string { return yesOrNo(lang, s.Shuffled) },
		shift: func(f *setupForm, _ int) error {
			f.setup.Shuffled = !f.setup.Shuffled
			return nil
		},
	},
	{
		name: "page.match",
		value: func(lang i18n.Language, s Setup) string {
			return lang.Text("page.match.kind." + cmp.Or(string(s.Match.Kind), "none"))
		},
		note: func(s Setup) string { return onlyIf(s.Match.Kind != "", "page.match.note."+string(s.Match.Kind)) },
		shift: func(f *setupForm, steps int) error {
			f.setup.Match = game.MatchTerms{Kind: cycle(matchKinds(f.setup.Rules), f.setup.Match.Kind, steps)}
			return nil
		},
	},
	{
		name: "page.match.length", applies: func(s Setup) bool { return s.Match.Kind == model.Sets },
		value: func(_ i18n.Language, s Setup) string { return strconv.Itoa(s.sets()) },
		shift: func(f *setupForm, steps int) error {
			f.setup.Match.Sets = min(max(f.setup.sets()+steps, FewestSets), model.MaxMatchGames)
			return nil
		},
	},
	{
		name:  "page.swap",
		value: func(lang i18n.Language, s Setup) string { return yesOrNo(lang, s.Swap) },
		note:  func(Setup) string { return "page.swap.note" },
		shift: func(f *setupForm, _ int) error {
			f.setup.Swap = !f.setup.Swap
			return nil
		},
	},
}

func setsUpTwoRows(s Setup) bool { return !s.Rules.FourRows() }

// matchKinds returns those that some rules can be played as, after the kind of a single game.
func matchKinds(rules mancala.Rules) []model.MatchKind {
	if rules.HasRounds() {
		return []model.MatchKind{"", model.Sets, model.Rounds}
	}
	return []model.MatchKind{"", model.Sets}
}

func yesOrNo(lang i18n.Language, yes bool) string {
	if yes {
		return lang.Text("terminal.setup.yes")
	}
	return lang.Text("terminal.setup.no")
}

func numberField(option string) field {
	return field{
		name:    "terminal.setup." + option,
		option:  option,
		applies: setsUpTwoRows,
		value:   func(_ i18n.Language, s Setup) string { return s.Rules.Option(option) },
		shift: func(f *setupForm, steps int) error {
			return f.set(option, cycle(mancala.OptionValues(option), f.setup.Rules.Option(option), steps))
		},
	}
}

func playerField(side mancala.Side) field {
	return field{
		name:  "side." + side.String(),
		value: func(lang i18n.Language, s Setup) string { return playerName(lang, s.Players[side]) },
		shift: func(f *setupForm, steps int) error {
			f.setup.Players[side] = cycle(f.players[side], f.setup.Players[side], steps)
			f.setup.FitOpponent = false
			return nil
		},
	}
}
