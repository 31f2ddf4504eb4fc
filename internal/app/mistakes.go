package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/mancala"
)

// searchedGames is how many of the latest games are searched for mistakes.
const searchedGames = 50

// MistakesRequest asks for puzzles from the library's games.
type MistakesRequest struct {
	Rules string `json:"rules"`
	// Player is whose mistakes, as in a [Search]. With none they are the caller's, in the games played here.
	Player string `json:"player"`
}

// Mistakes is what a search for them found.
type Mistakes struct {
	Found int `json:"found"` // new puzzles
	Games int `json:"games"` // that were searched
	Left  int `json:"left"`  // that there was no time for
}

// FindMistakes adds the mistakes in the latest games to the caller's own puzzles. It stops
// after about the time of a review, and the next call goes on from there.
func (a *App) FindMistakes(ctx context.Context, caller Caller, request MistakesRequest) (answer Mistakes, err error) {
	filter, err := a.filterFor(ctx, caller, Search{Rules: cmp.Or(request.Rules, DefaultRules), Player: request.Player})
	if err != nil {
		return answer, err
	}
	progress, err := a.Progress(ctx, caller)
	if err != nil {
		return answer, err
	}
	latest, _, err := a.store.List(ctx, filter, Cursor{}, searchedGames)
	started := time.Now()
	for _, listed := range latest {
		sides := a.sidesToSearch(ctx, caller, listed, request.Player)
		mark := fmt.Sprintf("%s %d %d", sharedID(listed.ID), listed.MoveCount, sides)
		switch {
		case err != nil || len(sides) == 0 || slices.Contains(progress.Searched, mark):
		case time.Since(started) > analysis.ReviewTime:
			answer.Left++
		default:
			var found int
			found, err = a.searchGame(ctx, caller, listed.ID, sides, mark)
			answer.Found, answer.Games = answer.Found+found, answer.Games+1
		}
	}
	return answer, err
}

// sidesToSearch has none in an unfinished game with a friend, where advice is not allowed.
func (a *App) sidesToSearch(ctx context.Context, caller Caller, g StoredSummary, player string) []mancala.Side {
	if g.Origin == FromAnalysis || g.Origin == WithFriend && g.Ending == "" {
		return nil
	}
	if g.Origin == WithFriend && player == "" {
		if shared, err := a.load(ctx, sharedID(g.ID)); err == nil && shared.live != nil {
			if side, plays := shared.live.sideOf(caller); plays {
				return []mancala.Side{side}
			}
		}
		return nil
	}
	return slices.DeleteFunc(slices.Clone(sides[:]), func(side mancala.Side) bool {
		if player != "" {
			return PlayerKey(g.Seats[side]) != PlayerKey(Seat{Name: player})
		}
		return g.Origin != Played || !g.Seats[side].IsHuman()
	})
}

func (a *App) searchGame(ctx context.Context, caller Caller, id string, sides []mancala.Side, mark string) (found int, err error) {
	g, err := a.load(ctx, id)
	if err != nil {
		return 0, nil //nolint:nilerr // it has just been deleted, or is damaged, and the others can be searched
	}
	var mistakes []puzzles.Mistake
	if err := a.withProver(ctx, g.play, func(ctx context.Context, prover *puzzles.Prover) { mistakes = prover.Mistakes(ctx, g.play, sides) }); err != nil {
		return 0, err
	}
	err = a.changeProgress(ctx, caller, func(p *puzzles.Progress) {
		found = 0
		for _, m := range mistakes {
			if m.Game = sharedID(id); p.AddMistake(m) {
				found++
			}
		}
		p.Searched = append(p.Searched[max(0, len(p.Searched)-searchedGames*len(mancala.Games())):], mark)
	})
	return found, err
}
