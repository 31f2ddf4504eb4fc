package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/match/bench"
	"github.com/sower/sower/internal/text/i18n"
)

type benchResult struct {
	Name    string        `json:"name,omitzero"`
	Nodes   uint64        `json:"nodes"`
	Seconds float64       `json:"seconds"`
	Speed   uint64        `json:"speed"`
	Slowest float64       `json:"slowest"`
	Parts   []benchResult `json:"parts,omitzero"`
}

func benchResultOf(name string, run bench.Run) benchResult {
	return benchResult{Name: name, Nodes: run.Nodes, Seconds: run.Time.Seconds(), Speed: uint64(run.Speed()), Slowest: run.Slowest.Seconds()}
}

func (p *program) benchCommand() *cobra.Command {
	command := &cobra.Command{Use: "bench", Short: "Run a fixed workload, and print its node count and speed", Args: atMost(0)}
	asJSON := addJSONFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		var text strings.Builder
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, p.lang.Text("bench.columns"))
		var total bench.Run
		var parts []benchResult
		for _, part := range bench.Workload() {
			run, err := part.Run(command.Context())
			if err != nil {
				return err
			}
			total, parts = total.Add(run), append(parts, benchResultOf(part.Name, run))
			fmt.Fprintf(table, "%s\t%d\t%s\t%.1f M\t%s\n", part.Name, run.Nodes, roughly(run.Time), run.Speed()/1e6, roughly(run.Slowest))
		}
		result := benchResultOf("", total)
		if result.Parts = parts; *asJSON {
			return p.printJSON(result)
		}
		_ = table.Flush() // into memory
		return p.printLines(text.String() + p.lang.Text("bench.total", i18n.Values{"nodes": result.Nodes, "speed": result.Speed}))
	}
	return command
}
