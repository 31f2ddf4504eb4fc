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

// A move of Bao is a whole turn: a pit, a direction, and a > to go on from the house.
func ExampleRules_FourRows() {
	rules, err := mancala.ParseRules("bao")
	if err != nil {
		log.Fatal(err)
	}
	game := mancala.NewGame(rules)
	if err := game.PlayMoves("A6L a5L A3R a5L A5L a3R A1L a5R"); err != nil {
		log.Fatal(err)
	}
	const house = 4 // pits count from 0, the front row first
	for _, move := range game.Legal() {
		after := game.Clone()
		if err := after.Play(move); err != nil {
			log.Fatal(err)
		}
		position := after.Position()
		fmt.Println(move, "goes on:", move.Safari(), "keeps the house:", position.House(mancala.South, house))
	}
	fmt.Println(game.Position().Reserve(mancala.South), "seeds in reserve")
	// Output:
	// A2L goes on: false keeps the house: true
	// A2L> goes on: true keeps the house: false
	// 18 seeds in reserve
}

// North ends a round with 34 seeds, which fill four pits. The other three are closed.
func ExampleRules_NextRound() {
	rules, err := mancala.ParseRules("congkak")
	if err != nil {
		log.Fatal(err)
	}
	end, err := rules.ParsePosition("0-0-0-0-0-0-0-0-0-0-0-0-0-0-64-34-S")
	if err != nil {
		log.Fatal(err)
	}
	start, ok := rules.NextRound(rules.Start(), end)
	if !ok {
		log.Fatal("the match is over")
	}
	round, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(start, mancala.FormatMoves(round.Legal()))
	// Output: 7-7-7-7-7-7-7-C-C-C-7-7-7-7-15-6-N defg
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
