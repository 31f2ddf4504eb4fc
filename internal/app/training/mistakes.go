package training

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/mancala"
)

// searchedGames is how many of the latest games are searched for mistakes.
const searchedGames = 50

// searchVersion goes up when the search finds more, so that games are searched again.
const searchVersion = 2

// MistakesRequest asks for puzzles from the library's games.
type MistakesRequest struct {
	Rules string `json:"rules"`
	// Player is whose mistakes, as in a [library.Search]. With none they are the caller's own.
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
func (s *Service) FindMistakes(ctx context.Context, caller model.Caller, request MistakesRequest) (answer Mistakes, err error) {
	latest, err := s.library.Latest(ctx, caller, library.Search{Rules: cmp.Or(request.Rules, game.DefaultRules), Player: request.Player}, searchedGames)
	if err != nil {
		return answer, err
	}
	progress, err := s.Progress(ctx, caller)
	if err != nil {
		return answer, err
	}
	started := time.Now()
	for _, item := range latest {
		sides := sidesToSearch(caller, &item.Game, request.Player)
		mark := fmt.Sprintf("%s %d %d v%d", item.Game.ID, item.Game.MoveCount, sides, searchVersion)
		switch {
		case err != nil || len(sides) == 0 || slices.Contains(progress.Searched, mark):
		case time.Since(started) > analysis.ReviewTime:
			answer.Left++
		default:
			var found int
			found, err = s.searchGame(ctx, caller, item.Game.ID, sides, mark)
			answer.Found, answer.Games = answer.Found+found, answer.Games+1
		}
	}
	return answer, err
}

// sidesToSearch has none in a game that friends are still playing, where advice is not allowed.
func sidesToSearch(caller model.Caller, stored *model.Game, player string) []mancala.Side {
	if stored.Kind == model.Analysis || stored.IsOpen() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(game.Sides[:]), func(side mancala.Side) bool {
		if player != "" {
			return library.PlayerKey(stored.Seats[side]) != library.PlayerKey(model.Seat{Name: player})
		}
		return stored.Seats[side].Person != caller.Person()
	})
}

func (s *Service) searchGame(ctx context.Context, caller model.Caller, id string, sides []mancala.Side, mark string) (found int, err error) {
	saved, err := s.library.Load(ctx, caller, id)
	if err != nil {
		return 0, nil //nolint:nilerr // it has just been deleted, or is damaged, and the others can be searched
	}
	if s.play.CheckNotPlaying(ctx, caller, saved.Board) != nil || s.play.CheckNoHomeworkIn(ctx, caller, saved.Board) != nil {
		return 0, nil //nolint:nilerr // it has the position of a live game or of homework, and can be searched after that
	}
	var mistakes []puzzles.Mistake
	if err := s.withProver(ctx, saved.Board, func(ctx context.Context, prover *puzzles.Prover) { mistakes = prover.Mistakes(ctx, saved.Board, sides) }); err != nil {
		return 0, err
	}
	for i, move := range saved.Board.Moves() { // a first turn that was swapped is not the mistake of who took it over
		if saved.PlayerOf(i, move) != move.Side() && !slices.Contains(sides, move.Side().Other()) {
			before := saved.Board.History()[i]
			mistakes = slices.DeleteFunc(mistakes, func(m puzzles.Mistake) bool { return m.Position == before })
		}
	}
	err = s.changeProgress(ctx, caller, func(p *puzzles.Progress) {
		found = 0
		for _, m := range mistakes {
			if m.Game = id; p.AddMistake(m) {
				found++
			}
		}
		p.Searched = append(p.Searched[max(0, len(p.Searched)-searchedGames*len(mancala.Games())):], mark)
	})
	return found, err
}
