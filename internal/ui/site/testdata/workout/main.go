// Command workout prints the results of searches, and of all that makes Go's runtime leave a function
// and resume it: channels, growing stacks, panics and the garbage collector.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

type link struct {
	next  *link
	value int
}

func chain(length int) *link {
	if length%500 == 0 {
		runtime.GC()
	}
	if length == 0 {
		return nil
	}
	return &link{chain(length - 1), length}
}

func recovered(work func()) (cause any) {
	defer func() { cause = recover() }()
	work()
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	values, sum := make(chan int), 0
	go func() {
		defer close(values)
		for l := chain(2000); l != nil; l = l.next {
			values <- l.value
		}
	}()
	for value := range values {
		sum += value
	}
	fmt.Println(sum, recovered(func() { _ = []int{1}[sum] }), recovered(func() { sum = chain(0).value }))

	for _, name := range []string{"kalah:seeds=2", "oware:pits=3,seeds=2"} {
		rules := must(mancala.ParseRules(name))
		solver := must(solve.New(rules, solve.Options{Threads: 1, Memory: 32 << 20, TableUpTo: solve.NoTable}))
		result := must(solver.Solve(context.Background(), rules.Start(), solve.Request{Each: true}))
		fmt.Println(string(must(json.Marshal(result))))
		solver.Close()
	}
}
