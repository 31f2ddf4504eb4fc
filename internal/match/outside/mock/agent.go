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

	"github.com/coder/websocket"
)

// RunAgent takes a conduct and the number of the board that brings it on. It answers any other
// with its first pit that has seeds.
func RunAgent(args []string) {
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
				misbehaveAsAgent(conduct, ref, move, say)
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
		if socket, _, err = websocket.Dial(context.Background(), host, nil); err == nil {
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

func misbehaveAsAgent(conduct, ref, move string, say func(...string)) {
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
