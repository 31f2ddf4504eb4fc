package solve_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func Example() {
	rules, err := mancala.ParseRules("kalah:seeds=2")
	if err != nil {
		log.Panic(err)
	}
	solver, err := solve.New(rules, solve.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer solver.Close()

	result, err := solver.Solve(context.Background(), rules.Start(), solve.Request{Each: true})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Outcome(), "by", result.Lower, "with", result.Move)
	for _, move := range result.Moves {
		fmt.Print(move.Move, ":", move.Outcome(), " ")
	}
	// Output:
	// win by 6 with E
	// A:loss B:loss C:loss D:loss E:win F:draw
}

// A search that is stopped still returns what it has proven.
func ExampleSolver_Solve_timeLimit() {
	rules, err := mancala.ParseRules("oware")
	if err != nil {
		log.Panic(err)
	}
	solver, err := solve.New(rules, solve.Options{Threads: 1, Memory: 64 << 20})
	if err != nil {
		log.Panic(err)
	}
	defer solver.Close()

	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	result, err := solver.Solve(ctx, rules.Start(), solve.Request{})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("exact:", result.Exact())
	fmt.Println("estimate within the bounds:", result.Lower <= result.Estimate && result.Estimate <= result.Upper)
	// Output:
	// exact: false
	// estimate within the bounds: true
}

func ExampleSolver_Solve_fourRows() {
	rules, _ := mancala.ParseRules("kujifunza")
	solver, err := solve.New(rules, solve.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer solver.Close()
	result, err := solver.Solve(context.Background(), rules.Start(), solve.Request{})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Outcome(), "in", result.WinIn, result.Quickest)
	// Output: win in 11 true
}
