package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func (p *program) kgpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "kgp ADDRESS [RULES]",
		Short: "Play as a client of a Kalah Game Protocol server",
		Long: "Play as a client of a Kalah Game Protocol server, until it says goodbye.\n\n" +
			"ADDRESS is HOST:PORT, or a ws:// or wss:// URL. The rules are kalah unless named, on whatever board is sent.",
		Example:           "  sower kgp 127.0.0.1:2671\n  sower kgp ws://127.0.0.1:8080/socket --level 6 --name 'Sparring partner'",
		Args:              atMost(2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	search, level, asJSON := addThinkingFlags(command), addLevelFlag(command), addJSONFlag(command)
	search.addNodesFlag(command)
	name := command.Flags().String("name", "Sower", "`NAME` to play under")
	token := command.Flags().String("token", "", "`SECRET` by which the server knows this player again (default: $SOWER_KGP_TOKEN, or else a random one)")
	completeWith(command, "name")
	completeWith(command, "token")

	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return badInput(i18n.NewError("kgp-no-address", nil))
		}
		address, err := kgp.ParseAddress(args[0])
		if err != nil {
			return badInput(err)
		}
		rules, err := mancala.ParseRules(append(args, "kalah")[1])
		if err = cmp.Or(err, kgp.CheckRules(rules)); err != nil {
			return badInput(err)
		}
		bar, resources := p.newProgressBar(), p.resources(search, 1)
		resources.Warn = func(err error) {
			bar.clear()
			p.warn(err)
		}
		boards, err := kgp.Play(command.Context(), address, kgp.Settings{
			Name: *name, Token: cmp.Or(*token, os.Getenv("SOWER_KGP_TOKEN")), Rules: rules, Level: *level,
			Time: search.time, Nodes: search.nodes, Random: search.random, Resources: resources,
			OnConnect: func() { fmt.Fprintln(p.stderr, p.lang.Text("kgp.connected", i18n.Values{"address": address})) },
			OnBoard:   func(boards int) { bar.update(-1, p.lang.Count("kgp.boards", boards)) },
		})
		switch bar.clear(); {
		case err != nil && boards == 0:
			return err
		case *asJSON:
			return cmp.Or(p.printJSON(map[string]int{"boards": boards}), err)
		}
		return cmp.Or(p.printLines(p.lang.Count("kgp.boards", boards)), err)
	}
	return command
}
