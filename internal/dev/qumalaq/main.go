// Qumalaq lets "sower match" play Toguz kumalak against 9Qumalaq, whose command it is given.
// It speaks UCI on its own input and output, and that engine's protocol to the command.
// docs/reference/strength.md has the method.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: qumalaq COMMAND serve")
	}
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stderr = os.Stderr
	in, errIn := command.StdinPipe()
	out, errOut := command.StdoutPipe()
	if err := errors.Join(errIn, errOut, command.Start()); err != nil {
		return err
	}
	p := peer{in, bufio.NewScanner(out)}
	p.answers.Scan() // it says that it is ready
	return errors.Join(p.relay(ctx, os.Stdin, os.Stdout), in.Close(), command.Wait())
}

type peer struct {
	commands io.Writer
	answers  *bufio.Scanner
}

// relay answers the part of UCI that a match uses.
func (p peer) relay(ctx context.Context, in io.Reader, out io.Writer) (err error) {
	var game *mancala.Game
	for lines := bufio.NewScanner(in); err == nil && lines.Scan(); {
		switch command, rest, _ := strings.Cut(lines.Text(), " "); command {
		case "uci":
			fmt.Fprintln(out, "id name 9Qumalaq\nuciok")
		case "isready":
			fmt.Fprintln(out, "readyok")
		case "ucinewgame":
			_, err = p.ask("newgame")
		case "position":
			game, err = gameOf(rest)
		case "go":
			var move mancala.Move
			if move, err = p.choose(ctx, game, strings.TrimPrefix(rest, "movetime ")); err == nil {
				fmt.Fprintln(out, "bestmove", move)
			}
		case "quit":
			return nil
		}
	}
	return err
}

func gameOf(position string) (*mancala.Game, error) {
	rules, _ := mancala.ParseRules("toguz") // a preset
	fen, moves, _ := strings.Cut(strings.TrimPrefix(position, "fen "), " moves ")
	start, err := rules.ParsePosition(fen)
	if err != nil {
		return nil, err
	}
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	return game, game.PlayMoves(moves)
}

func (p peer) ask(command string) (words []string, err error) {
	if _, err := fmt.Fprintln(p.commands, command); err != nil {
		return nil, err
	}
	if p.answers.Scan() {
		words = strings.Fields(p.answers.Text())
	}
	if len(words) == 0 || words[0] == "error" {
		return nil, fmt.Errorf("%s: the answer is %q", command, words)
	}
	return words, nil
}

func (p peer) choose(ctx context.Context, game *mancala.Game, milliseconds string) (mancala.Move, error) {
	position := notation(game.Position())
	if _, err := p.ask("position " + position); err != nil { // for its history
		return mancala.Move{}, err
	}
	words, err := p.ask("go time " + milliseconds + " pos " + position)
	if err != nil {
		return mancala.Move{}, err
	}
	// It takes the game for over once either row is empty. By the rules it still has a move,
	// and gets a good one rather than a forfeit.
	if words[0] == "terminal" {
		level, _ := engine.ParseLevel("8") // a level
		choice, err := engine.Choose(ctx, game, level, engine.Options{})
		return choice.Move, err
	}
	pit, err := strconv.Atoi(words[min(1, len(words)-1)])
	return mancala.NewMove(game.Position().Turn(), pit), err
}

// notation writes SOUTH/NORTH/STORES/CLAIMS/SIDE. A claim is the pit that a side holds in the
// other row, from 0, or -1.
func notation(p mancala.Position) string {
	var rows [2][]string
	claims := [2]int{-1, -1}
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		for pit := range p.Pits() {
			if rows[side] = append(rows[side], strconv.Itoa(p.Seeds(side, pit))); p.Claimed(side, pit) {
				claims[side.Other()] = pit
			}
		}
	}
	return fmt.Sprintf("%s/%s/%d,%d/%d,%d/%d", strings.Join(rows[0], ","), strings.Join(rows[1], ","),
		p.Store(mancala.South), p.Store(mancala.North), claims[0], claims[1], int(p.Turn()))
}
