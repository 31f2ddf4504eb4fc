// Package kgp speaks the Kalah Game Protocol 1.1 in its freeplay mode, over TCP and
// WebSocket: as the server of one agent, with [Agent], and as a client, with [Play].
//
// The side to move is always South, and its pits count from 1 in sowing order.
package kgp

import (
	"regexp"
	"strconv"
	"strings"
)

// MaxLine is the most bytes in a command.
const MaxLine = 16384

// command is one line of the protocol: "ID@REFERENCE NAME ARGUMENTS", where both numbers
// are optional. They stay text, since they have no limit and are only compared.
type command struct {
	id, ref string
	name    string
	args    []string // as read, without quotation marks; to be written, with any that they need
}

var (
	commandText  = regexp.MustCompile(`^\s*(?:(\d*)(?:@(\d+))?\s+)?([[:alnum:]]+)(?:\s+(.*))?$`)
	argumentText = regexp.MustCompile(`"(?:\\.|[^"\\])*"|<[^<>"]*>|\S+`)
	escape       = regexp.MustCompile(`\\(.)`)
	escapes      = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ")
)

// parseCommand returns a command with no name for a line that is not one.
func parseCommand(line string) command {
	match := commandText.FindStringSubmatch(line)
	if match == nil {
		return command{}
	}
	c := command{id: match[1], ref: match[2], name: match[3], args: argumentText.FindAllString(match[4], -1)}
	for i, arg := range c.args {
		if len(arg) > 1 && arg[0] == '"' && arg[len(arg)-1] == '"' {
			c.args[i] = escape.ReplaceAllString(arg[1:len(arg)-1], "$1")
		}
	}
	return c
}

// arg returns an argument, or "" if there are too few.
func (c command) arg(index int) string {
	if index < len(c.args) {
		return c.args[index]
	}
	return ""
}

func (c command) String() string {
	numbers := c.id
	if c.ref != "" {
		numbers += "@" + c.ref
	}
	return strings.TrimSpace(numbers + " " + c.name + " " + strings.Join(c.args, " "))
}

// reply returns a command that refers to this one.
func (c command) reply(name string, args ...string) command {
	return command{ref: c.id, name: name, args: args}
}

func quote(text string) string { return `"` + escapes.Replace(text) + `"` }

func setText(option, value string) command {
	return command{name: "set", args: []string{option, quote(value)}}
}

func setNumber(option string, value int) command {
	return command{name: "set", args: []string{option, strconv.Itoa(value)}}
}
