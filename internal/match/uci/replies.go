package uci

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// offeredOptions are the options that an engine has declared, by their names in lower case.
type offeredOptions map[string]offeredOption

type offeredOption struct {
	name  string
	words []string // its type, default and choices
}

// read records the option that a line declares, if any.
func (o offeredOptions) read(words []string) {
	if len(words) > 2 && words[0] == "option" && words[1] == "name" {
		named, rest := cutWords(words[2:], "type")
		name := strings.Join(named, " ")
		o[strings.ToLower(name)] = offeredOption{name, rest}
	}
}

// supported returns those of the options that the engine has, spelt as the engine spells them.
func (o offeredOptions) supported(options ...Option) (offered []Option) {
	for _, option := range options {
		offeredOption, ok := o[strings.ToLower(option.Name)]
		if !ok {
			continue
		}
		option.Name = offeredOption.name
		for i, word := range offeredOption.words {
			if i > 0 && offeredOption.words[i-1] == "var" && strings.EqualFold(word, option.Value) {
				option.Value = word
			}
		}
		offered = append(offered, option)
	}
	return offered
}

func (o offeredOptions) names() string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(o)) {
		names = append(names, o[key].name)
	}
	return cmp.Or(outside.Printable(strings.Join(names, ", "), 400), "–")
}

func readName(words []string) string {
	if len(words) > 2 && words[0] == "id" && words[1] == "name" {
		return outside.Printable(strings.Join(words[2:], " "), outside.MaxNameLength)
	}
	return ""
}

// readInfo copies the depth and nodes of an "info" line into the choice, and reports whether it was
// such a line.
func readInfo(choice *engine.Choice, words []string) bool {
	if len(words) == 0 || words[0] != "info" {
		return false
	}
	words, _ = cutWords(words, "string")
	for i := 1; i+1 < len(words); i++ {
		number, err := strconv.Atoi(words[i+1])
		switch {
		case err != nil:
		case words[i] == "depth" && number >= 0:
			choice.Depth = number
		case words[i] == "nodes" && number >= 0:
			choice.Nodes = uint64(number)
		}
	}
	return true
}

// readBestMove takes the words after "bestmove".
func readBestMove(game *mancala.Game, words []string) (mancala.Move, error) {
	text := ""
	if len(words) > 0 {
		text = words[0]
	}
	move, err := parseMove(game, text)
	if err != nil || game.Check(move) != nil {
		return mancala.Move{}, i18n.NewError("engine-illegal", i18n.Values{
			"text": i18n.Quote(text), "position": game.Position(), "legal": mancala.FormatMoves(game.Legal()),
		})
	}
	return move, nil
}
