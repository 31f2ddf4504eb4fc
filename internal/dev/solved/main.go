// Solved measures how often the expert finds a right move in solved positions, which it
// reads from standard input. With -make it writes such positions instead.
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"time"

	"github.com/sower/sower/engine"
)

func main() {
	rules := flag.String("make", "", "write positions of these `rules`")
	count := flag.Int("count", 150, "how many to write")
	data := flag.String("data", "", "a data `folder` with tables")
	limit := flag.Duration("time", time.Second, "for a move")
	flag.Parse()
	var err error
	if *rules != "" {
		err = makeProblems(context.Background(), *rules, *count, *data)
	} else {
		err = examine(context.Background(), *limit, *data)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func examine(ctx context.Context, limit time.Duration, data string) error {
	workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Data: data})
	defer workspace.Close()
	var total, outcomes, values, proven int
	lines := bufio.NewScanner(os.Stdin)
	for ; lines.Scan(); total++ {
		p, err := parseProblem(lines.Text())
		if err != nil {
			return fmt.Errorf("line %d: %w", total+1, err)
		}
		workspace.Forget()
		choice, err := engine.Choose(ctx, p.game, engine.Expert(), engine.Options{Time: limit, Workspace: workspace})
		if err != nil {
			return err
		}
		got, best := p.values[choice.Move], p.best()
		if got != best {
			fmt.Printf("%s: %s is worth %d\n", p, choice.Move, got)
		}
		outcomes, values, proven = outcomes+oneIf(sign(got) == sign(best)), values+oneIf(got == best), proven+oneIf(choice.Proven)
	}
	fmt.Printf("kept the outcome: %s\nkept the value:   %s\nproved it:        %s\n", share(outcomes, total), share(values, total), share(proven, total))
	return lines.Err()
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// share gives Wilson's 95% interval, which holds near 100% too.
func share(count, total int) string {
	const z = 1.96
	k, n := float64(count), float64(total)
	middle, spread := (k+z*z/2)/(n+z*z), z*math.Sqrt(k*(n-k)/n+z*z/4)/(n+z*z)
	return fmt.Sprintf("%d of %d, %.1f%% (%.1f to %.1f)", count, total, 100*k/n, 100*(middle-spread), 100*(middle+spread))
}
