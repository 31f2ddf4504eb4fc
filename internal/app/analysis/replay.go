package analysis

import "github.com/sower/sower/mancala"

// gameAfter replays moves as they were played, which may be past a repeated position.
func gameAfter(rules mancala.Rules, start mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	game, err := mancala.NewGameFrom(rules, start)
	for _, move := range moves {
		if err == nil {
			err = game.PlayOn(move)
		}
	}
	return game, err
}

// resumedGameAfter is like gameAfter, but the game continues even if its last position is a
// repetition.
func resumedGameAfter(rules mancala.Rules, start mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	game, err := gameAfter(rules, start, moves)
	if err == nil {
		game.Resume()
	}
	return game, err
}

// withoutMajority plays the given moves from a game's start with majority=no, as values are
// defined.
func withoutMajority(game *mancala.Game, moves []mancala.Move) (*mancala.Game, error) {
	rules, err := game.Rules().With("majority", "no")
	if err != nil {
		return nil, err
	}
	return resumedGameAfter(rules, game.Start(), moves)
}

// withoutPlayersEnding returns a game without an ending that no move brought about, such as a
// resignation or a loss on time.
func withoutPlayersEnding(game *mancala.Game) *mancala.Game {
	if game.Ending().ByPlayers() {
		game = game.Clone()
		game.Undo()
	}
	return game
}

// maxHistoryMoves is how far back an estimate looks for positions that could recur. With
// all of them, each estimate in a game of thousands of moves would be slow to start.
const maxHistoryMoves = 60

// recentHistory returns a short game that ends in a position, with just the earlier positions
// that could recur. It goes back no further than the last change in the stores.
func recentHistory(rules mancala.Rules, position mancala.Position, history []mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	start, since := position, len(moves)
	for since > max(len(moves)-maxHistoryMoves, 0) && seedsInPlay(history[since-1]) == seedsInPlay(start) {
		since--
		start = history[since]
	}
	return resumedGameAfter(rules, start, moves[since:])
}

func seedsInPlay(position mancala.Position) int {
	return position.Row(mancala.South) + position.Row(mancala.North)
}
