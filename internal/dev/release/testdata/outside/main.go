// This program stands for someone else's, in a module of its own. It solves a small
// game, has the expert play it out, and writes it as a file.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

func main() {
	ctx := context.Background()
	rules, err := mancala.ParseRules("kalah:seeds=2")
	check(err)

	solver, err := solve.New(rules, solve.Options{})
	check(err)
	defer solver.Close()
	result, err := solver.Solve(ctx, rules.Start(), solve.Request{})
	check(err)
	fmt.Println("solved:", result.Outcome(), "by", result.Lower)

	game := mancala.NewGame(rules)
	for !game.Over() {
		choice, err := engine.Choose(ctx, game, engine.Expert(), engine.Options{Nodes: 100_000})
		check(err)
		check(game.Play(choice.Move))
	}
	check(record.Write(os.Stdout, record.New(game)))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
