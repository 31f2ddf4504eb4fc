package arena

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// playerPair is one instance of each player, which play one game at a time.
type playerPair [2]*player.Player

// scheduledGame is a game to be played.
type scheduledGame struct {
	index   int
	opening *mancala.Game
	random  *rand.Rand
}

// playerOf returns which player has a side.
func (f scheduledGame) playerOf(side mancala.Side) int { return (f.index + int(side)) % 2 }

type outcome struct {
	Game
	pair       int
	halfPoints int // of the first player
	offender   int
	captured   [2]int // by player
}

// names tells the players apart even if they are alike.
func (t playerPair) names() [2]string {
	names := [2]string{t[0].Name(), t[1].Name()}
	if names[0] == names[1] {
		return [2]string{names[0] + " #1", names[1] + " #2"}
	}
	return names
}

func (t playerPair) play(ctx context.Context, f scheduledGame) (played outcome, err error) {
	played.Number, played.pair = f.index+1, f.index/2
	game := f.opening.Clone()
	for _, p := range t {
		p.Forget()
	}
	for err == nil && !game.Over() {
		side := game.Position().Turn()
		switch choice, fault := t[f.playerOf(side)].Choose(ctx, game, f.random, nil); {
		case fault == nil:
			played.captured[f.playerOf(side)] += captureOf(game, choice.Move)
			err = game.Play(choice.Move)
		case ctx.Err() != nil:
			err = ctx.Err()
		case t[f.playerOf(side)].Kind() != player.Outside: // the machine's fault, such as a lack of memory
			err = fault
		default:
			played.Fault, played.offender = fault, f.playerOf(side)
			played.Offender, err = t.names()[played.offender], game.Forfeit(side)
		}
	}
	if err != nil {
		return played, err
	}
	switch firstIsSouth := f.playerOf(mancala.South) == 0; {
	case game.Winner() == mancala.Draw:
		played.halfPoints = 1
	case (game.Winner() == mancala.SouthWins) == firstIsSouth:
		played.halfPoints = 2
	}
	played.Record, err = t.record(f, game, played.Fault)
	return played, err
}

func captureOf(game *mancala.Game, move mancala.Move) (seeds int) {
	events, _ := game.Events(move) // playing the move reports any fault
	for _, event := range events {
		if event.Kind == mancala.Capture {
			seeds += event.Seeds
		}
	}
	return seeds
}

func (t playerPair) record(f scheduledGame, game *mancala.Game, fault error) (*record.Record, error) {
	r, names := record.New(game), t.names()
	tags := map[string]string{
		"Event": "Sower match", "Date": time.Now().Format("2006.01.02"), "Round": strconv.Itoa(f.index + 1),
		"South": names[f.playerOf(mancala.South)], "North": names[f.playerOf(mancala.North)],
		"Opening": mancala.FormatMoves(f.opening.Moves()),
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
