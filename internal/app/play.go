package app

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/text/i18n"
)

// MoveRequest is a move for the side to move, person or computer.
type MoveRequest struct {
	Ref
	Move string `json:"move"`
}

// Move plays a move, and forgets the undone ones.
func (a *App) Move(ctx context.Context, caller Caller, request MoveRequest) (*Game, error) {
	return a.change(ctx, caller, request.Ref, func(g *savedGame) error {
		move, err := g.play.ParseMove(request.Move)
		if err != nil {
			return err
		}
		return g.move(move)
	}, liveMove(request.Move))
}

// Undo takes back a resignation or an agreement, or else goes back to before a person's last move.
func (a *App) Undo(ctx context.Context, caller Caller, ref Ref) (*Game, error) {
	return a.change(ctx, caller, ref, (*savedGame).undo, propose(Takeback))
}

// Redo replays undone moves up to a person's next turn.
func (a *App) Redo(ctx context.Context, caller Caller, ref Ref) (*Game, error) {
	return a.change(ctx, caller, ref, (*savedGame).redo, notBetweenFriends)
}

// Agree ends a game by agreement, unless the computer refuses.
func (a *App) Agree(ctx context.Context, caller Caller, ref Ref) (*Game, error) {
	return a.change(ctx, caller, ref, (*savedGame).agree, propose(Stop))
}

// ResignRequest gives up for a side, which is usually the game's Resigner.
type ResignRequest struct {
	Ref
	Side string `json:"side"`
}

// Resign ends a game as a loss for one side.
func (a *App) Resign(ctx context.Context, caller Caller, request ResignRequest) (*Game, error) {
	return a.change(ctx, caller, request.Ref, func(g *savedGame) error {
		side, err := parseSide("side", request.Side)
		if err != nil {
			return err
		}
		return g.play.Resign(side)
	}, liveResign(request.Side))
}

// SeatsRequest replaces either seat or both. A seat with no player keeps the one it has.
type SeatsRequest struct {
	Ref
	South *Seat `json:"south"`
	North *Seat `json:"north"`
}

// SetSeats changes who plays a game that is not over.
func (a *App) SetSeats(ctx context.Context, caller Caller, request SeatsRequest) (*Game, error) {
	return a.change(ctx, caller, request.Ref, func(g *savedGame) error {
		if request.South == nil && request.North == nil {
			return BadField("south, north")
		}
		for _, side := range sides {
			if seat := [2]*Seat{request.South, request.North}[side]; seat != nil {
				if err := g.setSeat(side, seat.or(g.Seats[side].Player)); err != nil {
					return err
				}
			}
		}
		return nil
	}, liveRename([2]*Seat{request.South, request.North}))
}

// ShiftLevels makes Sower's own players some levels stronger, or weaker if steps is negative.
func (a *App) ShiftLevels(ctx context.Context, caller Caller, ref Ref, steps int) (*Game, error) {
	return a.change(ctx, caller, ref, func(g *savedGame) error {
		levels := LevelNames()
		if !isLevel(g.Seats[0].Player) && !isLevel(g.Seats[1].Player) {
			return i18n.NewError("no-computer", nil)
		}
		for _, side := range sides {
			seat := g.Seats[side]
			if rank := slices.Index(levels, seat.Player); rank >= 0 {
				seat.Player = levels[max(0, min(rank+steps, len(levels)-1))]
			}
			if err := g.setSeat(side, seat); err != nil {
				return err
			}
		}
		return nil
	}, notBetweenFriends)
}
