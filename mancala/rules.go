package mancala

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/text/i18n"
)

// Rules are a named game with any options that differ from it. They are always
// valid, and == exactly when their strings are; [Rules.Equal] ignores the name. The zero
// value is Awele.
type Rules struct {
	preset uint8
	// changed has, for each option, 0 if it has the preset's value, and otherwise 1 + the index
	// of its value.
	changed [optionCount]uint8
}

// ParseRules reads rules such as "awari" or "kalah:seeds=6,capture=always".
// Case, accents and spaces around the parts are ignored.
func ParseRules(text string) (Rules, error) {
	name, settings, _ := strings.Cut(text, ":")
	rules, err := findGame(name)
	if err != nil {
		return Rules{}, err
	}
	var given [optionCount]bool
	for setting := range strings.SplitSeq(settings, ",") {
		if strings.TrimSpace(setting) == "" {
			continue
		}
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return Rules{}, newError("option-syntax", i18n.Values{"text": i18n.Quote(setting)})
		}
		opt, err := rules.set(name, value)
		if err != nil {
			return Rules{}, err
		}
		if given[opt] {
			return Rules{}, newError("option-twice", i18n.Values{"option": optionTable[opt].name})
		}
		given[opt] = true
	}
	return rules.validated()
}

// With returns the rules with one option changed.
func (r Rules) With(option, value string) (Rules, error) {
	if _, err := r.set(option, value); err != nil {
		return Rules{}, err
	}
	return r.validated()
}

// Name returns the name of the game that the rules are based on.
func (r Rules) Name() string { return presets[r.preset].name }

// Base returns the game that the rules are based on, with no option changed.
func (r Rules) Base() Rules { return Rules{preset: r.preset} }

// Clockwise reports whether the game's players draw it with the seeds going clockwise, as those of
// Congkak do. That is the same game seen in a mirror.
func (r Rules) Clockwise() bool { return r.Name() == "congkak" }

// Pits returns the number of pits a side, which is [FourRowPits] in a four-row game.
func (r Rules) Pits() int {
	if r.FourRows() {
		return FourRowPits
	}
	return int(r.chosen(optPits)) + 1
}

// Seeds returns the number of seeds a pit at the usual start, or 0 if the pits differ, as in Bao.
func (r Rules) Seeds() int {
	if r.FourRows() {
		return r.fourRows().seeds
	}
	return int(r.chosen(optSeeds)) + 1
}

// Option returns the text of the value in force of one of [OptionNames], or "" for any other
// name and in a four-row game. To act on a value, use [Rules.Options].
func (r Rules) Option(name string) string {
	opt, ok := findOption(name)
	if !ok || r.FourRows() {
		return ""
	}
	return r.valueText(opt)
}

// String returns the canonical form: the name, then the options that differ from it.
func (r Rules) String() string {
	text, separator := r.Name(), ":"
	for opt := range optionCount {
		if r.changed[opt] != 0 {
			text += separator + optionTable[opt].name + "=" + r.valueText(opt)
			separator = ","
		}
	}
	return text
}

// chosen returns the position of the value in force among the option's values.
func (r Rules) chosen(opt option) uint8 {
	if index := r.changed[opt]; index != 0 {
		return index - 1
	}
	return presetChoices[r.preset][opt]
}

func (r Rules) valueText(opt option) string { return optionTable[opt].values[r.chosen(opt)] }

func (r *Rules) set(name, value string) (option, error) {
	if r.FourRows() {
		return 0, newError("no-options", i18n.Values{"rules": r.Name()})
	}
	opt, ok := findOption(normalizeName(name))
	if !ok {
		return 0, newError("unknown-option", i18n.Values{"text": i18n.Quote(name), "options": strings.Join(OptionNames(), ", ")})
	}
	values := optionTable[opt].values
	index := slices.Index(values, strings.TrimLeft(normalizeName(value), "0"))
	switch {
	case index < 0 && (opt == optPits || opt == optSeeds):
		return 0, newError("option-range", i18n.Values{
			"option": optionTable[opt].name, "text": i18n.Quote(value), "max": values[len(values)-1],
		})
	case index < 0:
		return 0, newError("option-value", i18n.Values{
			"option": optionTable[opt].name, "text": i18n.Quote(value), "values": strings.Join(values, ", "),
		})
	}
	r.choose(opt, uint8(index))
	return opt, nil
}

// choose sets an option to the value at a position among its values.
func (r *Rules) choose(opt option, index uint8) {
	if r.changed[opt] = 0; index != presetChoices[r.preset][opt] {
		r.changed[opt] = index + 1
	}
}

// validated refuses the combinations of options that make no playable game.
func (r Rules) validated() (Rules, error) {
	switch o := r.Options(); {
	case r.FourRows():
	case !o.SownStore && o.Relay:
		return Rules{}, newError("endless-relay", nil)
	case !o.SownStore && o.Capture == CaptureRule{} && o.Fours == FoursNo:
		return Rules{}, newError("no-scoring", nil)
	case o.Origin == OriginKept && o.Relay:
		return Rules{}, newError("kept-relay", nil)
	case o.RelayNext && (o.SownStore || o.Origin == OriginKept):
		return Rules{}, newError("next-needs", nil)
	case o.Capture.Beyond && !o.RelayNext:
		return Rules{}, newError("beyond-needs", nil)
	case o.Claims && (o.RelayNext || o.Fours != FoursNo):
		return Rules{}, newError("claim-alone", nil)
	case o.Claims && (o.Capture != CaptureRule{Even: true} || o.SownStore):
		return Rules{}, newError("claim-needs", nil)
	}
	return r, nil
}

func findGame(text string) (Rules, error) {
	name := normalizeName(text)
	if meanings := gameAliases[strings.Join(strings.FieldsFunc(name, isNameSeparator), "")]; len(meanings) == 1 {
		name = meanings[0]
	} else if len(meanings) > 1 {
		return Rules{}, newError("ambiguous-game", i18n.Values{"text": i18n.Quote(text), "games": strings.Join(meanings, ", ")})
	}
	var names []string
	for _, game := range Games() {
		if game.Name() == name {
			return game, nil
		}
		names = append(names, game.Name())
	}
	return Rules{}, newError("unknown-game", i18n.Values{"text": i18n.Quote(text), "games": strings.Join(names, ", ")})
}

// isNameSeparator reports whether a character may stand between the words of a game's name.
func isNameSeparator(c rune) bool { return unicode.In(c, unicode.White_Space, unicode.Pd, unicode.Pc) }

// normalizeName drops case, accents and surrounding spaces.
func normalizeName(text string) string { return i18n.Fold(strings.TrimSpace(text)) }
