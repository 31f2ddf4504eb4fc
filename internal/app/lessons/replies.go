package lessons

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// punished names the tasks in which North answers a wrong first move with a capture, if it has one.
var punished = []string{"defend", "safe", "even-safe", "flee", "fill", "plug", "spoil", "deny", "bait", "close-gap", "plain-safe", "house-guard", "tax-safe"}

// replies returns North's moves after each list of moves that North answers.
func (t task) replies(rules mancala.Rules) map[string]string {
	replies := map[string]string{}
	for _, answer := range t.answers {
		line, _ := mancala.ParseMoves(answer) // a test plays every answer
		asked := 0                            // how many moves come before North's turn
		for i, move := range line {
			if move.Side() == mancala.South {
				asked = i + 1
			} else {
				replies[mancala.FormatMoves(line[:asked])] = mancala.FormatMoves(line[asked : i+1])
			}
		}
	}
	if !slices.Contains(punished, t.name) {
		return replies
	}
	position, _ := rules.ParsePosition(t.position)
	game, _ := mancala.NewGameFrom(rules, position)
	for _, move := range game.Legal() {
		_ = game.Play(move) // it is legal
		if line, _ := bestCapture(game); len(line) > 0 && line[0].Side() == mancala.North && !slices.Contains(t.answers, move.String()) {
			replies[move.String()] = mancala.FormatMoves(line)
		}
		game.Undo()
	}
	return replies
}

// bestCapture returns the turn in which the side to move claims a pit or else captures the most,
// with a number that ranks it. If there is no capture, it returns no moves.
func bestCapture(game *mancala.Game) (line []mancala.Move, rank int) {
	for _, move := range game.Legal() {
		var rest []mancala.Move
		worth := 0
		events, _ := game.Events(move)
		for _, event := range events {
			switch event.Kind {
			case mancala.Capture, mancala.CaptureToHand:
				worth += event.Seeds
			case mancala.Claim:
				worth += mancala.MaxTotalSeeds
			case mancala.ExtraMove:
				_ = game.Play(move) // it is legal
				rest, worth = bestCapture(game)
				game.Undo()
			default:
			}
		}
		if worth > rank {
			line, rank = append([]mancala.Move{move}, rest...), worth
		}
	}
	return line, rank
}
