package cli

import (
	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/match/uci"
)

func (p *program) uciCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "uci [RULES]",
		Short:   "Be the engine of another program, such as Aualé",
		Long:    "Speak UCI on standard input and output, as Aualé expects of its engine. The rules are oware unless named.",
		Example: "  sower uci\n  printf 'position startpos moves CF\\ngo depth 6\\n' | sower uci kalah",
	}
	flags, search, level := addRulesFlags(command), addResourceFlags(command), addLevelFlag(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		rules, err := flags.rules(append(args, "oware"))
		if err != nil {
			return err
		}
		return uci.Serve(command.Context(), uci.Settings{
			Version: version(), Random: search.random, Rules: rules, Level: *level, Resources: p.resources(search, 1),
		}, p.stdin, p.stdout)
	}
	return command
}
