package mock

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/sower/sower/mancala"
)

// Run takes a conduct, the number of the go that brings it on, and a log file. It
// answers any other with the first legal move of Oware. The log gets "pid N" for
// every process, and each command.
func Run(args []string) {
	args = append(args, "", "", "")
	conduct, log := args[0], io.Discard
	due, _ := strconv.Atoi(args[1])
	if file, err := os.OpenFile(args[2], os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		log = file
	}
	fmt.Fprintln(log, "pid", os.Getpid())
	if conduct == "silent" {
		linger()
	}
	var game *mancala.Game
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fmt.Fprintln(log, input.Text())
		switch command, rest, _ := strings.Cut(input.Text(), " "); command {
		case "uci":
			fmt.Print("Welcome\r\n\r\nid name Mock \x1b[31m1.0\r\noption name OwnBook type check default true\r\n",
				"option name Ponder type check default true\r\noption name Hash Size type spin default 1 min 1 max 99\r\n",
				"option name EngineTurn type combo default South var South var North\r\nuciok\r\n")
		case "isready":
			fmt.Println("readyok")
		case "position":
			game = gameOf(rest)
		case "go":
			if due--; due != 0 || !misbehave(conduct, log) {
				fmt.Println("info depth 7 score cp -250 nodes 99 string depth 1\nbestmove", game.Legal()[0])
			}
		case "quit":
			if conduct == "stubborn" {
				linger()
			}
			return
		}
	}
}

func gameOf(position string) *mancala.Game {
	rules, _ := mancala.ParseRules("oware")
	game := mancala.NewGame(rules)
	_, moves, _ := strings.Cut(position, "moves")
	if err := game.PlayMoves(moves); err != nil {
		panic(err)
	}
	return game
}

// misbehave reports whether it has dealt with a go.
func misbehave(conduct string, log io.Writer) bool {
	switch conduct {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of seeds\n\tat Mock.search")
		os.Exit(3)
	case "stall":
		linger()
	case "flood":
		for text := strings.Repeat("info string more\n", 1000); ; {
			fmt.Print(text)
		}
	case "endless-line":
		for text := strings.Repeat("x", 10_000); ; {
			fmt.Print(text)
		}
	case "illegal":
		fmt.Println("bestmove L\x1b")
		return true
	case "stubborn": // starts a helper that outlives it, and ignores quit
		args := Command("silent")
		if helper := exec.Command(args[0], args[1:]...); helper.Start() == nil {
			fmt.Fprintln(log, "pid", helper.Process.Pid)
		}
	}
	return false
}
