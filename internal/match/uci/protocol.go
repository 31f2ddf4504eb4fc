// Package uci speaks the Universal Chess Interface in the dialect of the Oware
// programs Aualé and Aalina: as an engine, with [Serve], and to one, with [Client].
//
// Move lists have no spaces unless the game has four rows, South has the clock of White, and a
// seed is worth 100.
package uci

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// MaxLine is the most bytes in a line, in either direction.
	MaxLine = 1 << 20

	centiSeeds = 100
	noMove     = "0000"
)

// Limits bound one search. A zero is no limit.
type Limits struct {
	Time  time.Duration
	Nodes uint64
	Depth int
}

func (l Limits) command(clocks *clock.Clocks) string {
	text := "go"
	if clocks != nil {
		text += fmt.Sprintf(" wtime %d btime %d winc %d binc %[3]d",
			max(clocks.Left[mancala.South].Milliseconds(), 1), max(clocks.Left[mancala.North].Milliseconds(), 1), clocks.Increment.Milliseconds())
	}
	if l.Depth > 0 {
		text += fmt.Sprint(" depth ", l.Depth)
	}
	if l.Nodes > 0 {
		text += fmt.Sprint(" nodes ", l.Nodes)
	}
	if l.Time > 0 {
		text += fmt.Sprint(" movetime ", max(l.Time.Milliseconds(), 1))
	}
	return text
}

// cutWords splits words around the first that equals a keyword.
func cutWords(words []string, keyword string) (before, after []string) {
	for i, word := range words {
		if word == keyword {
			return words[:i], words[i+1:]
		}
	}
	return words, nil
}

func positionCommand(game *mancala.Game) string {
	text := "position fen " + game.Start().String()
	// An engine that was not told the rules has only one start.
	if rules := game.Rules(); game.Start() == rules.Start() && rules.Pits() == 6 && rules.Seeds() == 4 {
		text = "position startpos"
	}
	if moves := game.Moves(); len(moves) > 0 {
		text += " moves " + mancala.FormatMoves(moves)
	}
	return text
}

// parsePosition reads the words after "position". If the moves continue the last game, it plays only
// the new ones on a copy, since replaying long relay sowings would cost clock time.
func parsePosition(rules mancala.Rules, words []string, last *mancala.Game) (game *mancala.Game, err error) {
	start, moves := cutWords(words, "moves")
	position := rules.Start()
	switch {
	case len(start) == 1 && start[0] == "startpos":
	case len(start) > 1 && start[0] == "fen":
		if position, err = rules.ParsePosition(strings.Join(start[1:], " ")); err != nil {
			return nil, err
		}
	default:
		return nil, i18n.NewError("uci-position", nil)
	}
	if game, err = mancala.NewGameFrom(rules, position); err != nil {
		return nil, err
	}
	if !rules.FourRows() {
		moves = strings.Split(strings.Join(moves, ""), "")
	}
	if last != nil && last.Rules() == rules && last.Start() == position {
		if played := mancala.SplitMoves(mancala.FormatMoves(last.Moves())); slices.Equal(played, moves[:min(len(played), len(moves))]) {
			game, moves = last.Clone(), moves[len(played):]
		}
	}
	for _, text := range moves {
		move, err := parseMove(game, text)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			return nil, err
		}
	}
	return game, nil
}

// parseMove accepts a move only in the letter case of the side to move. People may type either case,
// but a program that sends the wrong one has lost track of the game.
func parseMove(game *mancala.Game, text string) (mancala.Move, error) {
	move, err := game.ParseMove(text)
	if err == nil && move.String() != text && !game.Rules().FourRows() { // a four-row move always names its side
		err = i18n.NewError("uci-move", i18n.Values{"text": i18n.Quote(text)})
	}
	return move, err
}

func infoLine(choice engine.Choice, elapsed time.Duration) string {
	return fmt.Sprintf("info depth %d score %s nodes %d time %d pv %s",
		choice.Depth, scoreText(choice), choice.Nodes, elapsed.Milliseconds(), mancala.FormatMoves(choice.Line))
}

// scoreText gives a chance as its log odds, with 100 for a factor of e.
func scoreText(choice engine.Choice) string {
	const mostLogOdds = 30
	score := choice.Estimate
	if choice.WinIn != 0 {
		return fmt.Sprint("mate ", choice.WinIn)
	} else if choice.HasChance {
		score = max(-mostLogOdds, min(math.Log(choice.Chance/(1-choice.Chance)), mostLogOdds))
	}
	return fmt.Sprint("cp ", int(math.Round(centiSeeds*score)))
}

func bestMoveLine(choice engine.Choice) string {
	if len(choice.Line) > 1 && choice.Line[1].Side() != choice.Move.Side() {
		return fmt.Sprint("bestmove ", choice.Move, " ponder ", choice.Line[1])
	}
	return fmt.Sprint("bestmove ", choice.Move)
}
