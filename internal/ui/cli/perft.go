package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

type perftResult struct {
	Leaves uint64            `json:"leaves"`
	Moves  map[string]uint64 `json:"moves,omitzero"`
}

func (p *program) perftCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "perft [RULES] --depth N",
		Short:   "Count move sequences, to compare with another program",
		Example: "  sower perft oware --depth 6\n  sower perft kalah --depth 3 --divide --json",
	}
	flags, asJSON := p.addGameFlags(command), addJSONFlag(command)
	var depth int
	numberFlag(command, &depth, "depth", 0, mancala.MaxMoves, "count sequences of exactly `N` moves")
	divide := command.Flags().Bool("divide", false, "give the count after each first move too")

	command.RunE = func(command *cobra.Command, args []string) error {
		game, err := flags.game(args)
		if err != nil {
			return err
		}
		if !command.Flags().Changed("depth") {
			return badInput(i18n.NewError("flag-needs-value", i18n.Values{"flag": "--depth", "command": command.CommandPath()}))
		}
		result, err := p.perft(command.Context(), game, depth)
		if err != nil {
			return err
		}
		if !*divide {
			result.Moves = nil
		}
		if *asJSON {
			return p.printJSON(result)
		}
		var lines []string
		for _, move := range slices.Sorted(maps.Keys(result.Moves)) {
			lines = append(lines, fmt.Sprint(move, " ", result.Moves[move]))
		}
		return p.printLines(append(lines, strconv.FormatUint(result.Leaves, 10))...)
	}
	return command
}

func (p *program) perft(ctx context.Context, game *mancala.Game, depth int) (perftResult, error) {
	result := perftResult{Moves: map[string]uint64{}}
	if depth == 0 {
		result.Leaves = 1
		return result, nil
	}
	bar := p.newProgressBar()
	defer bar.clear()
	legal := game.Legal()
	for i, move := range legal {
		bar.update(float64(i)/float64(len(legal)), move.String())
		if err := game.Play(move); err != nil {
			return result, err
		}
		leaves, err := game.Perft(ctx, depth-1)
		if err != nil {
			return result, err
		}
		game.Undo()
		result.Moves[move.String()] = leaves
		result.Leaves += leaves
	}
	return result, nil
}
