package solve_test

import (
	"context"
	"fmt"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func Example() {
	rules, err := mancala.ParseRules("kalah:seeds=2")
	if err != nil {
		panic(err)
	}
	solver, err := solve.New(rules, solve.Options{})
	if err != nil {
		panic(err)
	}
	defer solver.Close()

	result, err := solver.Solve(context.Background(), rules.Start(), solve.Request{Each: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.Outcome(), "by", result.Lower, "with", result.Move)
	for _, move := range result.Moves {
		fmt.Print(move.Move, ":", move.Outcome(), " ")
	}
	// Output:
	// win by 6 with E
	// A:loss B:loss C:loss D:loss E:win F:draw
}
