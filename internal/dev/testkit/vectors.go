// Package testkit holds what the tests of several packages share: the expected
// results in testdata/vectors, and random rules, positions and games.
package testkit

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/mancala"
)

// moduleRoot is found before any test can change the working folder.
var moduleRoot = func() string {
	dir, _ := os.Getwd() // without it, reading a vector fails
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Row is one line of a vector file, by column name. A "-" is read as "".
type Row map[string]string

// Vectors reads a file of testdata/vectors, such as "perft.tsv", and then those of the same
// name for the games with even captures and with relays, if there are any.
func Vectors(t testing.TB, name string) []Row {
	t.Helper()
	rows := readVectors(t, name)
	for _, folder := range []string{"even", "relay"} {
		if _, err := os.Stat(filepath.Join(moduleRoot, "testdata", "vectors", folder, name)); err == nil {
			rows = append(rows, readVectors(t, filepath.Join(folder, name))...)
		}
	}
	return rows
}

func readVectors(t testing.TB, name string) []Row {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(moduleRoot, "testdata", "vectors", name))
	if err != nil {
		t.Fatal(err)
	}
	var header []string
	var rows []Row
	for line := range strings.Lines(string(data)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if header == nil {
			header = cells
			continue
		}
		row := Row{}
		for i, cell := range cells {
			if cell != "-" {
				row[header[i]] = cell
			}
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", name)
	}
	return rows
}

// Case reads a file of testdata/cases, such as "games/clocks.pgn".
func Case(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(moduleRoot, "testdata", "cases", filepath.FromSlash(name)))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Name identifies the row in a test's output.
func (r Row) Name() string { return r["rules"] + " " + r["position"] }

// Int returns a numeric column.
func (r Row) Int(t testing.TB, column string) int {
	t.Helper()
	n, err := strconv.Atoi(r[column])
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Game returns a game at the row's position.
func (r Row) Game(t testing.TB) *mancala.Game {
	t.Helper()
	return Game(t, r["rules"], r["position"])
}

// Failer is the part of testing.T that rapid.T has too.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Rules parses rules that must be valid.
func Rules(t Failer, text string) mancala.Rules {
	t.Helper()
	rules, err := mancala.ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// Game returns a game at a position in notation, or at "start".
func Game(t Failer, rulesText, position string) *mancala.Game {
	t.Helper()
	rules := Rules(t, rulesText)
	if position == "start" {
		return mancala.NewGame(rules)
	}
	start, err := rules.ParseLayout(position, mancala.PitsFirst)
	if err != nil {
		t.Fatal(err)
	}
	return GameFrom(t, rules, start)
}

// GameFrom returns a game at a position that must suit the rules.
func GameFrom(t Failer, rules mancala.Rules, start mancala.Position) *mancala.Game {
	t.Helper()
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Play makes a move that must be legal.
func Play(t Failer, game *mancala.Game, move mancala.Move) {
	t.Helper()
	if err := game.Play(move); err != nil {
		t.Fatal(err)
	}
}
