package puzzles

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// fewestChoices keeps out the wins that a guess would find.
	fewestChoices = 3
	// After maxGamesWithoutWin games with no new puzzle, the demand for variety is relaxed.
	maxGamesWithoutWin = 150
)

// makeWins is [Maker.Run] on four rows. It takes at most one win from the end of each game.
func (m Maker) makeWins(ctx context.Context) (made []Puzzle, err error) {
	rules, variety := m.From.Rules(), newVarietyTracker()
	mix := newTacticMix(ctx, rules, nil, m.Count)
	for games := 0; len(made) < m.Count; games++ {
		if games == maxFruitlessGames {
			return made, i18n.NewError("puzzles-too-few", i18n.Values{"rules": rules, "made": len(made)})
		}
		scarce := games >= maxGamesWithoutWin
		mix.anyHabit = games >= maxGamesForHabits
		for _, game := range m.lastPositions(ctx) {
			if len(game.Legal()) < fewestChoices || mix.hasSimilar(game.Position()) {
				continue
			}
			puzzle := findWin(ctx, game)
			// A long win that a shallow search stumbles on would be rated as easy, and is not.
			if puzzle == nil || puzzle.finish(ctx) == nil || puzzle.Level() < 2*puzzle.Turns-2 {
				continue
			}
			if habits := solvingHabits(ctx, game, puzzle.moves()[0]); mix.wantsHabits(habits) && variety.accepts(ctx, puzzle, scarce) && ctx.Err() == nil {
				variety.add(ctx, puzzle)
				mix.note(puzzle, habits)
				made, games = append(made, *puzzle), 0
				m.Progress(len(made))
				break
			}
		}
		if ctx.Err() != nil {
			return made, ctx.Err()
		}
	}
	return made, nil
}

// lastPositions plays a game, and returns the winner's last few positions as games with no moves, in
// a random order.
func (m Maker) lastPositions(ctx context.Context) (last []*mancala.Game) {
	game := m.From.Clone()
	players := casualPlayers(game.Position(), m.Random)
	for played := 0; !game.Over() && played < maxGameMoves; played++ {
		estimates := estimatesByCount(ctx, game, tacticPlayNodes)
		if len(estimates) == 0 {
			return nil
		}
		move := players[game.Position().Turn()].choose(game, estimates, m.Random)
		if played < randomMoves {
			move = estimates[m.Random.IntN(len(estimates))].Line[0]
		}
		_ = game.Play(move) // it is legal
	}
	for _, position := range slices.Backward(game.History()) {
		if hasWon(game, position.Turn()) && len(last) < maxWinTurns {
			withoutHistory, _ := mancala.NewGameFrom(game.Rules(), position) // it arose in play
			last = append(last, withoutHistory)
		}
	}
	m.Random.Shuffle(len(last), func(i, j int) { last[i], last[j] = last[j], last[i] })
	return last
}
