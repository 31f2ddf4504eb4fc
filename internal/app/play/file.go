package play

import (
	"context"
	"errors"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// FileRequest plays on from a game file.
type FileRequest struct {
	File  *record.Record
	Board *mancala.Game // the file's game, perhaps with more moves
	Seats [2]model.Seat
	// Chosen says which of Seats the person asked for. Those replace the players of a game that goes on.
	Chosen [2]bool
}

// StartFromFile carries on with the game itself if Sower exported it unfinished and it stands
// where the file does. From any other file it makes an analysis, so that no game counts twice.
func (s *Service) StartFromFile(ctx context.Context, caller model.Caller, request FileRequest) (*game.Snapshot, error) {
	saved, err := s.library.ImportToPlayOn(ctx, caller, request.File, request.Board)
	if errors.Is(err, model.ErrNotFound) {
		state, err := game.New(caller.Person(), request.Board, request.Seats, model.Now())
		if err != nil {
			return nil, err
		}
		state.ID = library.IDOf(request.File)
		if saved, err = s.library.AddAnalysis(ctx, caller, library.Saved{State: state}, ""); err != nil {
			return nil, err
		}
		return saved.Snapshot(caller), nil
	} else if err != nil {
		return nil, err
	}
	var seats [2]*model.Seat
	for side, seat := range saved.Seats {
		if wanted := request.Seats[side]; (request.Chosen[side] || seat.Player == model.Outside) && wanted.Player != seat.Player {
			seats[side] = &wanted
		}
	}
	current := saved.Snapshot(caller)
	if seats == [2]*model.Seat{} {
		return current, nil
	}
	return s.Apply(ctx, caller, current.Ref(), game.SetSeats(seats))
}
