package arena

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/kgp"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// ScheduledGame is a game to be played.
type ScheduledGame struct {
	Event   string
	Number  int               // from 1
	Players [2]*player.Player // by side
	Names   [2]string
	Opening *mancala.Game
	Clock   clock.Control
	Seed    uint64 // together with Number, seeds the game's random choices
}

// Outcome is a finished game.
type Outcome struct {
	Number int
	Record *record.Record
	Winner mancala.Winner
	// Fault is why the player named Offender forfeited, or nil.
	Fault    i18n.Coded
	Offender string

	log      *outside.Log // of the offender, if it is a program
	captured [2]int       // by side
}

// Loser returns the side that lost a game that was not drawn.
func (o Outcome) Loser() mancala.Side {
	if o.Winner == mancala.SouthWins {
		return mancala.North
	}
	return mancala.South
}

// Play referees the game. A player's fault forfeits the game and is not returned as an error. A
// failure of the machine, such as a lack of memory, is.
func (f ScheduledGame) Play(ctx context.Context) (Outcome, error) {
	played, game, clocks := Outcome{Number: f.Number}, f.Opening.Clone(), f.Clock.Start()
	random := rand.New(rand.NewPCG(f.Seed, uint64(f.Number-1)))
	for side, p := range f.Players {
		p.NewGame(f.Names[1-side])
	}
	var times []time.Duration // left after each move
	for !game.Over() {
		side := game.Position().Turn()
		move, err := askForMove(ctx, f.Players[side], game, clocks, random)
		switch fault, coded := errors.AsType[i18n.Coded](err); {
		case err == nil:
			played.countCaptures(game, move)
			if err = game.Play(move); clocks != nil {
				times = append(times, clocks.Left[side])
			}
		case ctx.Err() != nil:
			err = ctx.Err()
		case errors.Is(err, kgp.ErrClosedPits): // which is not the agent's fault
		case coded && clock.IsTimeout(fault):
			played.Fault, err = fault, game.LoseOnTime(side)
		case coded && f.Players[side].Kind() == player.Outside:
			played.Fault, err = fault, game.Forfeit(side)
		}
		if err != nil {
			return played, err
		}
	}
	if played.Winner = game.Winner(); played.Fault != nil {
		played.Offender, played.log = f.Names[played.Loser()], f.Players[played.Loser()].Log()
	}
	var err error
	played.Record, err = f.record(game, times, played.Fault)
	return played, err
}

func askForMove(ctx context.Context, mover *player.Player, game *mancala.Game, clocks *clock.Clocks, random *rand.Rand) (mancala.Move, error) {
	if clocks == nil {
		choice, err := mover.Choose(ctx, game, random, nil)
		return choice.Move, err
	}
	if err := mover.Prepare(ctx, game); err != nil {
		return mancala.Move{}, err
	}
	started := time.Now()
	choice, err := mover.ChooseOnClock(ctx, game, clocks, random)
	if err == nil {
		err = clocks.Charge(game.Position().Turn(), time.Since(started))
	}
	return choice.Move, err
}

func (o *Outcome) countCaptures(game *mancala.Game, move mancala.Move) {
	events, _ := game.Events(move) // playing the move reports any fault
	for _, event := range events {
		if event.Kind == mancala.Capture || event.Kind == mancala.CaptureToHand || event.Kind == mancala.Four {
			o.captured[event.To] += event.Seeds
		}
	}
}

func (f ScheduledGame) record(game *mancala.Game, times []time.Duration, fault error) (*record.Record, error) {
	r, opening := record.New(game), f.Opening.Moves()
	for i, left := range times {
		r.MainLine().SetClock(len(opening)+i+1, left)
	}
	tags := map[string]string{
		"Event": f.Event, "Date": time.Now().Format("2006.01.02"), "Round": strconv.Itoa(f.Number),
		"South": f.Names[mancala.South], "North": f.Names[mancala.North],
		"Opening": mancala.FormatMoves(opening), "TimeControl": f.Clock.String(),
	}
	if fault != nil {
		tags["Reason"] = fault.Error()
	}
	var err error
	for name, value := range tags {
		err = errors.Join(err, r.SetTag(name, value))
	}
	return r, err
}
