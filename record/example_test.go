package record_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func ExampleWrite() {
	rules, err := mancala.ParseRules("kalah")
	if err != nil {
		log.Fatal(err)
	}
	game := mancala.NewGame(rules)
	if err := errors.Join(game.PlayMoves("CFbaA"), game.Resign(mancala.North)); err != nil {
		log.Fatal(err)
	}

	r := record.New(game)
	if err := r.SetTag("South", `Ama "Quick" Owusu`); err != nil {
		log.Fatal(err)
	}
	r.MainLine().SetComment(1, "The last seed falls in the store.")
	if _, err := r.MainLine().AddVariation(3, mancala.NewMove(mancala.North, 4)); err != nil {
		log.Fatal(err)
	}
	if err := record.Write(os.Stdout, r); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Variant "kalah"]
	// [Event "?"]
	// [Site "?"]
	// [Date "?"]
	// [Round "?"]
	// [South "Ama \"Quick\" Owusu"]
	// [North "?"]
	// [Result "2-1"]
	// [Termination "North resigned"]
	//
	// 1. C+1 { The last seed falls in the store. } F+1 b+1 ( 1... e+1 ) a 2. A 2-1
}

func ExampleReader() {
	const file = `[South "Ama"]
1. F f 2. B e *

[Variant "awele"]
1. A *

[Variant "awari"]
1. C+1 F+1 *
`
	reader := record.NewReader(strings.NewReader(file))
	for {
		r, err := reader.Read()
		if fault, ok := errors.AsType[*record.Error](err); ok {
			fmt.Println(fault) // the games after it can still be read
			continue
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Game().Rules(), r.Game().Position())
	}
	// Output:
	// oware 6-1-7-6-5-1-6-5-5-5-0-1-0-0-S
	// line 5: move 1 (A) is illegal: in awele a move must reach the opponent's row; legal moves are C D E F
	// awari 4-4-0-5-5-0-5-5-5-5-4-4-2-0-N
}
