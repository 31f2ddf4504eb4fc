package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const onlyThese = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder

// completeWith has the shell offer these values for a flag, and no file names.
func completeWith(command *cobra.Command, flag string, values ...string) {
	if err := command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, onlyThese)); err != nil {
		panic(err) // the flag is misspelt, which any test of any command shows
	}
}

// completeRules offers the games; after a colon or a comma, the options not yet
// given; and after an equals sign, that option's values.
func completeRules(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, onlyThese
	}
	var offers []cobra.Completion
	directive := onlyThese
	settled := typed[:strings.LastIndexAny(typed, ":,")+1]
	name, _, _ := strings.Cut(settled, ":")
	named, _ := mancala.ParseRules(name) // an unknown game is offered the options too
	switch option, _, hasValue := strings.Cut(typed[len(settled):], "="); {
	case settled == "":
		for _, game := range mancala.Games() {
			offers = append(offers, cobra.CompletionWithDesc(game.Name(), i18n.English.Text("game."+game.Name()+".tagline")))
		}
	case named.FourRows(): // it has no options
	case hasValue:
		for _, value := range mancala.OptionValues(option) {
			offers = append(offers, settled+option+"="+value)
		}
	default:
		directive |= cobra.ShellCompDirectiveNoSpace
		for _, name := range mancala.OptionNames() {
			if !strings.Contains(settled, name+"=") {
				offers = append(offers, settled+name+"=")
			}
		}
	}
	return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typed) }), directive
}
