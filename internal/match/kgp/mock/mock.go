// Package mock is a KGP agent for tests, which misbehaves to order.
package mock

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

const marker = "mock-agent"

// Command returns a command that runs this test binary as [Run] with these arguments.
func Command(args ...string) []string {
	self, _ := os.Executable() // an empty command fails the test that uses it
	return append([]string{self, marker}, args...)
}

// Intercept belongs first in TestMain. It does not return in a process that [Command] started.
func Intercept() {
	if len(os.Args) > 1 && os.Args[1] == marker {
		Run(os.Args[2:])
		os.Exit(0)
	}
}

// Run takes a conduct and the number of the board that brings it on. It answers any other
// with its first pit that has seeds.
func Run(args []string) {
	args = append(args, "", "")
	conduct := args[0]
	due, _ := strconv.Atoi(args[1])
	if conduct == "absent" {
		linger()
	}
	conn := connect()
	say := func(lines ...string) { fmt.Fprint(conn, strings.Join(lines, "\r\n")+"\r\n") }
	for input := bufio.NewScanner(conn); input.Scan(); {
		words := strings.Fields(input.Text())
		ref := "@" + words[0] + " "
		switch {
		case words[0] == "goodbye":
			return
		case words[0] == "kgp" && conduct == "verify":
			say("mode verify")
		case words[0] == "kgp":
			say(`set info:name "Mock \"agent\"`+"\x1b"+`"`, `set auth:token "hush"`, "set no:such 1", `1 mode "freeplay"`)
		case words[1] == "ping":
			say(ref + "pong")
		case words[1] == "stop" && conduct == "deaf" && due == 0:
			linger()
		case words[1] == "state":
			numbers := strings.Split(words[2], ",")
			move := ref + "move " + strconv.Itoa(1+slices.IndexFunc(numbers[3:], func(seeds string) bool { return seeds != "0" }))
			if due--; due == 0 {
				misbehave(conduct, ref, move, say)
			} else {
				say(move, ref+"yield")
			}
		}
	}
}

func connect() (conn net.Conn) {
	host := os.Getenv("KGP_HOST")
	var err error
	if strings.HasPrefix(host, "ws://") {
		var socket *websocket.Conn
		if socket, _, err = websocket.Dial(context.Background(), host, nil); err == nil { //nolint:bodyclose // the library closes it
			conn = websocket.NetConn(context.Background(), socket, websocket.MessageText)
		}
	} else {
		conn, err = net.Dial("tcp", net.JoinHostPort(host, os.Getenv("KGP_PORT")))
	}
	if err != nil {
		panic(err)
	}
	return conn
}

func misbehave(conduct, ref, move string, say func(...string)) {
	switch conduct {
	case "crash":
		fmt.Println("thinking")
		fmt.Fprintln(os.Stderr, "ValueError: \x1b[2Jout of seeds")
		os.Exit(3)
	case "stall":
	case "flood":
		for {
			say(slices.Repeat([]string{move}, 100)...)
		}
	case "endless-line":
		say(strings.Repeat("x", 100_000))
	case "illegal":
		say(move, ref+"move 99", ref+"yield")
	case "wavering":
		say(ref+"move 99", "@1 yield", "nonsense!", move, "@1 move 99", ref+"yield")
	case "undecided":
		say(ref + "yield")
	default: // thinks until it is stopped
		say(move)
	}
}

// linger outlasts any test, but not by so much that a failed one litters the machine.
func linger() {
	time.Sleep(5 * time.Minute)
	os.Exit(0)
}
