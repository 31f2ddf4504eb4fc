// Swisscheck compares Sower's Swiss pairings with those of another program that takes the arguments
// of bbpPairings. It exits with status 1 if any round differs. docs/internals/pairing.md has the
// method and the figures.
//
//	swisscheck [-events N] [-seed N] COMMAND...
//	swisscheck -time [-players N] [-rounds LIST] [-seed N] COMMAND...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "swisscheck:", err)
		os.Exit(1)
	}
}

func run() error {
	events := flag.Int("events", 1000, "how many random events to compare")
	seed := flag.Uint64("seed", 1, "the seed of the first event")
	timing := flag.Bool("time", false, "time both programs on one large event")
	players := flag.Int("players", 1000, "with -time, the number of players")
	rounds := flag.String("rounds", "2,9", "with -time, the rounds to time")
	flag.Parse()
	if flag.NArg() == 0 {
		return errors.New("name the other program's command after the flags")
	}
	dir, err := os.MkdirTemp("", "swisscheck")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p := peer{flag.Args(), dir}
	if *timing {
		return compareTimes(p, *players, *rounds, *seed)
	}
	return compareEvents(p, *events, *seed)
}
