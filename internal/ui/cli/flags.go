package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/charset"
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

// encodingFlag adds --encoding, for the files and the standard input that a command reads.
func encodingFlag(command *cobra.Command, target *charset.Encoding) {
	command.Flags().Func("encoding", "`NAME` of the encoding of input that is not UTF-8, such as windows-1251", func(name string) (err error) {
		*target, err = charset.Lookup(name)
		return err
	})
	completeWith(command, "encoding", "utf-8", "windows-1251", "windows-1252", "windows-1254", "koi8-r", "macintosh", "utf-16le", "utf-16be")
}
