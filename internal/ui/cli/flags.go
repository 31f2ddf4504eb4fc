package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
)

// numberFlag adds a flag for a whole number within limits.
func numberFlag(command *cobra.Command, target *int, name string, least, most int, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		number, err := strconv.Atoi(text)
		if err != nil || number < least || number > most {
			return i18n.NewError("flag-range", i18n.Values{"option": "--" + name, "text": i18n.Quote(text), "min": least, "max": most})
		}
		*target = number
		return nil
	})
	completeWith(command, name)
}

// choiceFlag adds a flag for one of a few words.
func choiceFlag[T ~string](command *cobra.Command, target *T, name string, choices []T, usage string) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	command.Flags().Func(name, usage, func(text string) error {
		index := slices.Index(words, strings.ToLower(text))
		if index < 0 {
			return notOneOf("--"+name, text, words)
		}
		*target = choices[index]
		return nil
	})
	completeWith(command, name, words...)
}
