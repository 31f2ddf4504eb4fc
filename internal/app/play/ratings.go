package play

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/rating"
)

// idlePeriod is the time without a game in which a deviation grows by one of Glicko-2's rating periods.
const idlePeriod = 5 * 24 * time.Hour

// newRating has the values that Glickman gives an unrated player.
var newRating = rating.Rating{Value: 1500, Deviation: 350, Volatility: 0.06}

// CurrentRating returns a stored rating as it stands at some time, or that of a newcomer if it has no games.
func CurrentRating(stored model.Rating, now time.Time) rating.Rating {
	if stored.Games() == 0 {
		return newRating
	}
	last := rating.Rating{Value: stored.Value, Deviation: stored.Deviation, Volatility: stored.Volatility}
	current := last.AfterIdle(max(float64(now.Sub(stored.Updated))/float64(idlePeriod), 0))
	current.Deviation = min(current.Deviation, newRating.Deviation)
	return current
}

// Round returns a rating's value or deviation as it is shown.
func Round(value float64) int { return int(math.Round(value)) }

// rate writes the players' ratings into the seats of a rated game that begins or ends. For one
// that has a result it returns their new ratings, to be saved with it.
func (r *Referee) rate(ctx context.Context, state *game.State) (after []model.Rating, err error) {
	if !state.Live.Rated {
		return nil, nil
	}
	var stored [2]model.Rating
	var before [2]rating.Rating
	for side := range state.Seats {
		seat := &state.Seats[side]
		if stored[side], err = r.store.Rating(ctx, seat.Person, state.Board.Rules().Name()); err != nil {
			return nil, err
		}
		before[side] = CurrentRating(stored[side], state.Updated)
		seat.Rating, seat.RatingChange = Round(before[side].Value), 0
	}
	if !state.Board.Over() {
		return nil, nil
	}
	for _, side := range game.Sides {
		next, halfPoints := stored[side], state.HalfPoints(side)
		rated := before[side].After(rating.Result{Opponent: before[side.Other()], Score: float64(halfPoints) / 2})
		next.Value, next.Deviation, next.Volatility, next.Updated = rated.Value, rated.Deviation, rated.Volatility, state.Updated
		*[...]*int{&next.Losses, &next.Draws, &next.Wins}[halfPoints]++
		state.Seats[side].RatingChange = Round(next.Value) - state.Seats[side].Rating
		after = append(after, next)
	}
	return after, nil
}
