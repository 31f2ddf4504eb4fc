// Command ladder calibrates and measures the bots. docs/internals/bots.md has the method.
//
//	ladder calibrate JOURNAL [GAME...]  finds the skills, and prints internal/search/bot/skills.txt
//	ladder measure SEED [GAME...]       plays each bot against the one below it
//	ladder agree FILE                   counts how often each bot plays the move of a real player
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"strconv"

	"github.com/sower/sower/mancala"
)

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

var errUsage = errors.New("usage: ladder calibrate JOURNAL [GAME...] | measure SEED [GAME...] | agree FILE")

func run(ctx context.Context, args []string) error {
	if len(args) < 2 {
		return errUsage
	}
	games, err := gamesNamed(args[2:])
	if err != nil {
		return err
	}
	switch args[0] {
	case "calibrate":
		return calibrate(ctx, os.Stdout, args[1], games)
	case "agree":
		return agree(ctx, os.Stdout, args[1])
	case "measure":
		seed, err := strconv.ParseUint(args[1], 10, 64)
		if err != nil {
			return errUsage
		}
		return measure(ctx, os.Stdout, seed, games)
	}
	return errUsage
}

// gamesNamed returns every named game if there are no names.
func gamesNamed(names []string) (games []mancala.Rules, err error) {
	if len(names) == 0 {
		return mancala.Games(), nil
	}
	for _, name := range names {
		rules, err := mancala.ParseRules(name)
		if err != nil {
			return nil, err
		}
		games = append(games, rules)
	}
	return games, nil
}
