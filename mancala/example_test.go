package mancala_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/sower/sower/mancala"
)

func Example() {
	rules, err := mancala.ParseRules("kalah:pits=3,seeds=2")
	if err != nil {
		log.Fatal(err)
	}
	game := mancala.NewGame(rules)
	for !game.Over() {
		if err := game.Play(game.Legal()[0]); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(mancala.FormatMoves(game.Moves()), game.Position(), game.Ending(), game.Winner())
	// Output: AaBaC 0-0-0-0-0-0-2-10-N empty-row north
}

func ExampleParseRules() {
	rules, err := mancala.ParseRules("Mancala: capture=always, pits=6, seeds=6")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules)
	fmt.Println(rules.Option("store"))
	// Output:
	// kalah:seeds=6,capture=always
	// sown
}

func ExampleGame_Events() {
	rules, err := mancala.ParseRules("awari:seeds=2")
	if err != nil {
		log.Fatal(err)
	}
	events, err := mancala.NewGame(rules).Events(mancala.NewMove(mancala.South, 4))
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range events {
		place := "store"
		if event.Pit != mancala.StorePit {
			place = mancala.NewMove(event.Side, event.Pit).String()
		}
		fmt.Println(event.Kind, place, event.Seeds)
	}
	// Output:
	// lift E 2
	// drop F 1
	// drop store 1
	// extra-move store 0
}

func ExampleError() {
	var awele mancala.Rules
	err := mancala.NewGame(awele).PlayMoves("D f A")
	fmt.Println(err)
	if fault, ok := errors.AsType[*mancala.Error](err); ok {
		fmt.Println(fault.Code(), fault.Values()["legal"])
	}
	// Output:
	// move 3 (A) is illegal: in awele a move must reach the opponent's row; legal moves are B C E F
	// must-cross B C E F
}
