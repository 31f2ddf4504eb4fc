// Peers times Sower's solver beside other solvers, whose commands it is given. It runs
// the two sides in turn, checks every answer, and prints the medians and their ratio.
// Run it from the root of the checkout; docs/reference/performance.md has the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

func main() {
	var p programs
	flag.StringVar(&p.sower, "sower", "sower", "Sower's `command`")
	flag.StringVar(&p.earlier, "earlier", "", "the `command` of an earlier Sower")
	flag.StringVar(&p.only, "only", "", "run only the contests whose name has this `text`")
	flag.StringVar(&p.generator, "generator", "", "the `command` of Irving's table generator")
	flag.StringVar(&p.solver, "solver", "", "the `command` of Irving's solver, with its options; needs -generator")
	flag.StringVar(&p.cmancala, "cmancala", "", "CMancala's `command`")
	flag.StringVar(&p.settings, "settings", "", "CMancala's `settings`, such as \"cache 26; egdb 16\"")
	runs := flag.Int("runs", 3, "runs of each side")
	flag.Parse()
	if flag.NArg() > 0 || *runs < 1 || p.solver != "" && p.generator == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := p.compare(context.Background(), *runs); err != nil {
		log.Fatal(err)
	}
}

func (p programs) compare(ctx context.Context, runs int) (err error) {
	if p.dir, err = os.MkdirTemp("", "sower-peers"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(p.dir) }() // it is only scratch
	contests, err := p.comparisons()
	if err != nil {
		return err
	}
	for _, c := range contests {
		if !strings.Contains(c.name, p.only) {
			continue
		}
		var times [2][]time.Duration
		if _, err := p.timeAll(ctx, c.before); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		for range runs {
			for side, jobs := range [][]job{c.theirs, c.ours} {
				took, err := p.timeAll(ctx, jobs)
				if err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
				times[side] = append(times[side], took.Round(time.Millisecond))
			}
		}
		theirs, ours := median(times[0]), median(times[1])
		fmt.Printf("%s\n  other %v %v\n  Sower %v %v\n  ratio %.2f\n", c.name, theirs, times[0], ours, times[1], theirs.Seconds()/ours.Seconds())
	}
	return nil
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func commandLine(format string, values ...any) []string {
	return strings.Fields(fmt.Sprintf(format, values...))
}
