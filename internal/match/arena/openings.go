package arena

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// RandomOpenings yields an endless series of openings, each made of random moves from a given game. No
// opening ends the game, and no position repeats while a new one can be found.
func RandomOpenings(from *mancala.Game, moves int, random *rand.Rand) iter.Seq[*mancala.Game] {
	const tries = 50
	return func(yield func(*mancala.Game) bool) {
		seen := map[mancala.Position]bool{}
		for {
			game := playRandomly(from, moves, random)
			for try := 1; seen[game.Position()]; try++ {
				if game = playRandomly(from, moves, random); try == tries {
					clear(seen)
				}
			}
			if seen[game.Position()] = true; !yield(game) {
				return
			}
		}
	}
}

func playRandomly(from *mancala.Game, moves int, random *rand.Rand) *mancala.Game {
	game := from.Clone()
	for range moves {
		legal := game.Legal()
		if game.Play(legal[random.IntN(len(legal))]) == nil && game.Over() {
			game.Undo()
			break
		}
	}
	return game
}

// Notation says how to read bare numbers.
type Notation struct {
	Layout    mancala.Layout
	Numbering mancala.Numbering
	// Warn, if set, is told of the first warning about a game in the file.
	Warn func(error)
}

func (n *Notation) doubt(warnings ...error) {
	if first := cmp.Or(warnings...); first != nil && n.Warn != nil {
		n.Warn(first)
		n.Warn = nil
	}
}

// ReadOpenings reads a game file or, if it has no tags, a position or a move list
// on each line. It yields them in order, over and over.
func ReadOpenings(file io.Reader, rules mancala.Rules, notation Notation) (iter.Seq[*mancala.Game], error) {
	text, err := readText(file)
	if err != nil {
		return nil, err
	}
	read := notation.readLines
	if tagLine.Match(text) {
		read = notation.readRecords
	}
	games, err := read(text, rules)
	if err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return nil, i18n.NewError("file-empty", nil)
	}
	for i, game := range games {
		switch {
		case !game.Rules().Equal(rules):
			return nil, i18n.NewError("opening-rules", i18n.Values{"number": i + 1, "own": game.Rules(), "rules": rules})
		case game.Over():
			return nil, i18n.NewError("opening-over", i18n.Values{"number": i + 1})
		}
		if game.Rules() != rules { // the match's games all have the name of its own rules
			games[i], _ = mancala.NewGameFrom(rules, game.Start()) // equal rules allow the same start and moves
			for _, move := range game.Moves() {
				_ = games[i].PlayOn(move)
			}
			games[i].Resume()
		}
	}
	return func(yield func(*mancala.Game) bool) {
		for i := 0; yield(games[i]); i = (i + 1) % len(games) {
			continue
		}
	}, nil
}

var tagLine = regexp.MustCompile(`(?m)^\[\s*\pL`)

func readText(file io.Reader) ([]byte, error) {
	text, err := spool.Load(file, record.MaxFileSize)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	decoded := bytes.NewBuffer(make([]byte, 0, text.Size()+bytes.MinRead))
	_, err = decoded.ReadFrom(lines.Decode(text))
	return decoded.Bytes(), err
}

func (n *Notation) readRecords(text []byte, rules mancala.Rules) (games []*mancala.Game, err error) {
	reader := record.NewReader(bytes.NewReader(text))
	reader.SetDefaultRules(rules)
	reader.SetLayout(n.Layout)
	reader.SetNumbering(n.Numbering)
	for {
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return games, nil
		} else if err != nil {
			return nil, err
		}
		n.doubt(found.Warnings()...)
		games = append(games, found.Game())
	}
}

func (n *Notation) readLines(text []byte, rules mancala.Rules) (games []*mancala.Game, err error) {
	scanner := lines.NewScanner(bytes.NewReader(text), record.MaxGameSize)
	for number := 1; scanner.Scan(); number++ {
		if scanner.TooLong() {
			return nil, i18n.NewError("record-long-line", i18n.Values{"line": number, "max": record.MaxGameSize >> 10})
		}
		line, _, _ := strings.Cut(scanner.Text(), "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		found, err := n.readLine(strings.TrimSpace(line), rules)
		if fault, ok := errors.AsType[*record.Error](err); ok {
			err = fault.Unwrap()
		}
		if err != nil {
			return nil, player.LineError{Line: number, Cause: err}
		}
		games = append(games, found...)
	}
	return games, nil
}

func (n *Notation) readLine(line string, rules mancala.Rules) ([]*mancala.Game, error) {
	position, err := rules.ParseLayout(line, n.Layout)
	// Numbers that may be a board are taken as moves only if a numbering was named.
	if readings, _ := rules.Readings(line); err != nil && (len(readings) == 0 || n.Numbering != "") && strings.Count(line, "-") < 2 {
		return n.readRecords([]byte(line), rules)
	} else if err != nil {
		return nil, err
	}
	game, err := mancala.NewGameFrom(rules, position)
	return []*mancala.Game{game}, err
}
