package tui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// session is the game in hand, with all that a player can do to it. The board and
// the dialogue are two faces of it. A change that fails leaves the game as it was.
type session struct {
	Config
	ctx   context.Context
	saved *library.Game
	game  *mancala.Game // the state of saved
	fresh bool          // no computer has thought in this game yet
}

func newSession(ctx context.Context, config Config) (*session, error) {
	s := &session{Config: config, ctx: ctx}
	if config.Game != nil {
		return s, s.begin(config.Game, config.Setup)
	}
	return s, s.start(config.Setup)
}

func (s *session) start(setup Setup) error {
	game, err := setup.newGame(s.Random)
	if err != nil {
		return err
	}
	return s.begin(game, setup)
}

func (s *session) begin(game *mancala.Game, setup Setup) error {
	saved, err := s.Library.Create(s.ctx, game,
		s.seat(mancala.South, setup.Players[mancala.South]), s.seat(mancala.North, setup.Players[mancala.North]))
	if err != nil {
		return err
	}
	s.Setup, s.saved, s.game, s.fresh = setup, saved, saved.State(), true
	return nil
}

// change saves a change. If the game has moved on in a browser, the change fails
// and the session catches up.
func (s *session) change(change func(*library.Game) error) error {
	saved, err := s.Library.Update(s.ctx, s.saved.ID, s.saved.Revision, change)
	if saved != nil {
		s.saved, s.game = saved, saved.State()
	}
	return err
}

func (s *session) labels() labeller { return s.Display.labeller(s.game.Rules()) }

func (s *session) turn() mancala.Side { return s.game.Position().Turn() }

func (s *session) computerToMove() bool { return !s.game.Over() && !s.saved.ToMove().IsHuman() }

func (s *session) personToMove() bool { return !s.game.Over() && s.saved.ToMove().IsHuman() }

// say fills a text's "name" with the side to move.
func (s *session) say(key string, values ...i18n.Values) string {
	return s.Lang.Text(key, append(values, i18n.Values{"name": sideName(s.Lang, s.turn())})...)
}

// play makes a move, and returns its events and the sentences that tell of it.
func (s *session) play(move mancala.Move) (events []mancala.Event, story string, err error) {
	if err := s.labels().check(s.game, move); err != nil {
		return nil, "", err
	}
	if events, err = s.game.Events(move); err != nil {
		return nil, "", err
	}
	story = s.say("terminal.played", i18n.Values{"move": s.labels().label(move)})
	if err := s.change(func(g *library.Game) error { return g.Play(move) }); err != nil {
		return nil, "", err
	}
	for _, cue := range analysis.Cues(s.Lang, s.game) {
		story += " " + cue.Text
	}
	return events, story, nil
}

// search returns the computer's thinking about this position as a job that shares
// nothing with the session, and so may outlive an undo or a new game.
func (s *session) search(progress func(engine.Progress)) func(context.Context) (engine.Choice, error) {
	game, seat, given := s.game.Clone(), s.saved.ToMove(), s.Given[s.turn()]
	options := engine.Options{
		Time: s.Time[s.turn()], Random: rand.New(rand.NewPCG(s.Random.Uint64(), 0)), Progress: progress, Workspace: s.Workspace,
	}
	fresh, config := s.fresh, s.Config
	s.fresh = false
	return func(ctx context.Context) (engine.Choice, error) {
		if fresh { // not sooner, since it waits for the last game's search
			config.forget()
		}
		if given != nil && given.Kind() == seat.Player {
			choice, err := given.Choose(ctx, game, options.Random, progress)
			if err != nil {
				err = fmt.Errorf("%s: %w", given.Name(), err)
			}
			return choice, err
		}
		level, err := engine.ParseLevel(seat.Player)
		if err != nil {
			return engine.Choice{}, err
		}
		return engine.Choose(ctx, game, level, options)
	}
}

// scoreline names the players, with their stores.
func (s *session) scoreline() string {
	name := func(side mancala.Side) string {
		seat := s.saved.Seats[side]
		who := playerName(s.Lang, seat.Player)
		if seat.Player == library.Outside {
			who = seat.Name
		}
		return sideStyles[side].Render(sideName(s.Lang, side) + " (" + who + ")")
	}
	position := s.game.Position()
	return s.Lang.Text("terminal.score", i18n.Values{
		"south": name(mancala.South), "southSeeds": position.Store(mancala.South),
		"north": name(mancala.North), "northSeeds": position.Store(mancala.North),
	})
}

func (s *session) undo() error  { return s.change((*library.Game).Undo) }
func (s *session) redo() error  { return s.change((*library.Game).Redo) }
func (s *session) agree() error { return s.change((*library.Game).Agree) }

// resign gives up for the person, or for the side to move if both or neither are people.
func (s *session) resign() error {
	side := s.turn()
	if !s.saved.Seats[side].IsHuman() && s.saved.Seats[side.Other()].IsHuman() {
		side = side.Other()
	}
	return s.change(func(g *library.Game) error { return g.Resign(side) })
}

// shiftLevel moves Sower's own players up or down the levels, for this game and the next.
func (s *session) shiftLevel(steps int) error {
	levels, seats := library.LevelNames(), s.saved.Seats
	isLevel := func(seat library.Seat) bool { return slices.Contains(levels, seat.Player) }
	if !slices.ContainsFunc(seats[:], isLevel) {
		return i18n.NewError("no-computer", nil)
	}
	for side, seat := range seats {
		if isLevel(seat) {
			seats[side].Player = levels[max(0, min(slices.Index(levels, seat.Player)+steps, len(levels)-1))]
		}
	}
	err := s.change(func(g *library.Game) error {
		if err := g.SetSeat(mancala.South, seats[mancala.South]); err != nil {
			return err
		}
		return g.SetSeat(mancala.North, seats[mancala.North])
	})
	if err == nil {
		s.Setup.Players = [2]string{seats[mancala.South].Player, seats[mancala.North].Player}
	}
	return err
}

// cycle returns the item some steps after the current one, going round.
func cycle[T comparable](items []T, current T, steps int) T {
	return items[(max(slices.Index(items, current), 0)+steps+len(items))%len(items)]
}
