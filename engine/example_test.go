package engine_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

func ExampleChoose() {
	rules, err := mancala.ParseRules("awari")
	if err != nil {
		log.Fatal(err)
	}
	game := mancala.NewGame(rules)
	if err := game.PlayMoves("CFba"); err != nil {
		log.Fatal(err)
	}
	level, err := engine.ParseLevel("2")
	if err != nil {
		log.Fatal(err)
	}
	lots := rand.New(rand.NewPCG(1, 0)) // two moves are equally good here
	choice, err := engine.Choose(context.Background(), game, level, engine.Options{Random: lots})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Move, "leads by", choice.Score, "after", choice.Depth, "turns")
	// Output: D leads by 1 after 2 turns
}

// The expert plays both sides of an ending. The workspace keeps what it finds out
// from one move to the next.
func ExampleWorkspace() {
	rules, err := mancala.ParseRules("kalah")
	if err != nil {
		log.Panic(err)
	}
	start, err := rules.ParsePosition("1-1-0-4-0-0-0-2-2-1-1-1-18-17-S")
	if err != nil {
		log.Panic(err)
	}
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		log.Panic(err)
	}

	workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Memory: 64 << 20})
	defer workspace.Close()
	for !game.Over() {
		choice, err := engine.Choose(context.Background(), game, engine.Expert(), engine.Options{Nodes: 1_000_000, Workspace: workspace})
		if err != nil {
			log.Panic(err)
		}
		if len(game.Moves()) == 0 {
			fmt.Println(choice.Move, "is worth", choice.Score, "- proven:", choice.Proven)
		}
		if err := game.Play(choice.Move); err != nil {
			log.Panic(err)
		}
	}
	fmt.Println(game.Winner(), "wins by", game.Position().Lead(mancala.North))
	// Output:
	// B is worth -2 - proven: true
	// north wins by 2
}

func ExampleLevels() {
	fmt.Println(engine.Levels())
	// Output: [0 easy 1 2 3 4 5 6 7 8 9 10 11 12 expert]
}
