package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// session is the game in hand. The board and the dialogue both work through it.
type session struct {
	Config
	ctx   context.Context
	saved *game.Snapshot
	game  *mancala.Game // the state of saved
	hint  *hintLine     // for this position, if one was asked for
	// ratingNews says what the game did to the person's rating, once it is over.
	ratingNews string
	news       string // of a swap, until it has been told
	fresh      bool   // no computer has thought in this game yet
	// beganReversed says that the players began at the other sides than those of the Setup.
	beganReversed bool
}

func newSession(ctx context.Context, config Config) (*session, error) {
	s := &session{Config: config, ctx: ctx, fresh: true}
	var err error
	if s.Setup, err = s.withFittingOpponent(config.Setup); err != nil {
		return nil, err
	}
	if config.Resume != nil {
		return s, s.resume()
	} else if config.Game == nil {
		return s, s.start(s.Setup)
	}
	south, north := s.seats(s.Setup)
	if config.File != nil {
		request := play.FileRequest{File: config.File, Board: config.Game, Seats: [2]model.Seat{south, north}, Chosen: config.Chosen}
		if err = s.take(s.App.Play.StartFromFile(ctx, s.caller(), request)); err == nil {
			s.beganReversed = s.haveChangedSides()
		}
		return s, err
	}
	return s, s.take(s.App.Play.StartFrom(ctx, s.caller(), config.Game, south, north))
}

func (s *session) caller() model.Caller { return model.Caller{Role: model.Owner, Lang: s.Lang} }

func (s *session) seats(setup Setup) (south, north model.Seat) {
	return s.seat(mancala.South, setup.Players[mancala.South]), s.seat(mancala.North, setup.Players[mancala.North])
}

func (s *session) start(setup Setup) error {
	request := play.StartRequest{Rules: setup.Rules.String(), First: string(setup.First), Shuffled: setup.Shuffled && !setup.Rules.FourRows()}
	request.South, request.North = s.seats(setup)
	if request.Swap = setup.Swap; setup.Match.Kind != "" {
		request.Match = &setup.Match
	}
	if err := s.take(s.App.Play.Start(s.ctx, s.caller(), request)); err != nil {
		return err
	}
	// South always begins at Bao, so there the other player does by changing places.
	s.beganReversed = s.saved.South.Player != request.South.Player || setup.First == NorthFirst && s.game.Start().Turn() == mancala.South
	s.Setup, s.fresh = setup, true
	return nil
}

// take keeps the game that the app answered with. If it has moved on in a browser, the
// request has failed, and the session catches up.
func (s *session) take(saved *game.Snapshot, err error) error {
	if stale, ok := errors.AsType[*game.StaleError](err); ok {
		saved = stale.Current
	}
	if saved != nil {
		s.saved, s.game, s.hint = saved, saved.Board(), nil
		err = cmp.Or(err, s.rateGame())
	}
	return err
}

func (s *session) apply(action game.Action) error {
	return s.take(s.App.Play.Apply(s.ctx, s.caller(), s.saved.Ref(), action))
}

func (s *session) labels() labeller { return s.Display.labeller(s.game.Rules()) }

// display puts a lone person's four rows at the bottom, where their left is the screen's.
func (s *session) display() Display {
	d := s.Display
	if s.game.Rules().FourRows() && s.isLonePerson(mancala.North) {
		d.Turned = !d.Turned
	}
	return d
}

func (s *session) turn() mancala.Side { return s.game.Position().Turn() }

func (s *session) computerToMove() bool { return !s.game.Over() && !s.personToMove() }

func (s *session) personToMove() bool { return !s.game.Over() && s.saved.Seat(s.turn()).IsHuman() }

// isLonePerson reports whether a side is a person's, and the other the computer's.
func (s *session) isLonePerson(side mancala.Side) bool {
	return s.saved.Seat(side).IsHuman() && !s.saved.Seat(side.Other()).IsHuman()
}

// takeNews returns what has yet to be told, or "".
func (s *session) takeNews() (news string) {
	news, s.news = s.news, ""
	return news
}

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
	story = s.say("terminal.played", i18n.Values{"move": s.labels().written(s.game, move)})
	if err := s.apply(game.Move(move.String())); err != nil {
		return nil, "", err
	}
	for _, cue := range s.saved.View.Last.Cues {
		story += " " + cue.Text
	}
	return events, story, nil
}

// choice is the computer's move, with a notice if its time ran out.
type choice struct {
	move   mancala.Move
	notice string
	// answered is the game after the computer's answer to the swap, which comes in place of a move.
	answered *game.Snapshot
}

// search returns the computer's thinking about this position as a job that shares
// nothing with the session, and so may outlive an undo or a new game.
func (s *session) search(progress func(engine.Progress)) func(context.Context) (choice, error) {
	side := s.setupSide(s.turn())
	request, given := study.ThinkRequest{Ref: s.saved.Ref(), Time: s.Time[side]}, s.Given[side]
	if given != nil && given.Kind() == s.saved.Seat(s.turn()).Player {
		request.Engine = namedEngine{given}
	}
	board, fresh, config, caller := s.game, s.fresh, s.Config, s.caller()
	answersSwap := s.swapIsOpen() && s.saved.ComputerToMove // an outside engine cannot be asked
	s.fresh = false
	return func(ctx context.Context) (choice, error) {
		if fresh { // not sooner, since it waits for the last game's search
			config.forget()
		}
		if answersSwap {
			answered, err := config.App.Play.Apply(ctx, caller, request.Ref, game.AnswerSwap(false)) // it gives its own answer
			return choice{answered: answered}, err
		}
		chosen, err := config.App.Study.Think(ctx, caller, request, study.Observer{Progress: progress})
		if err != nil {
			return choice{}, err
		}
		move, err := board.ParseMove(chosen.Move)
		return choice{move: move, notice: chosen.Text}, err
	}
}

// namedEngine puts a player's name before its errors.
type namedEngine struct{ *player.Player }

func (e namedEngine) Choose(ctx context.Context, game *mancala.Game, random *rand.Rand, progress func(engine.Progress)) (engine.Choice, error) {
	chosen, err := e.Player.Choose(ctx, game, random, progress)
	if err != nil {
		err = fmt.Errorf("%s: %w", e.Name(), err)
	}
	return chosen, err
}

// playerAt says who plays a side. Two people who may change sides need their names.
func (s *session) playerAt(side mancala.Side) string {
	seat, mayChange := s.saved.Seat(side), s.saved.Match != nil || s.saved.Swap != nil
	if seat.Player == model.Outside || mayChange && seat.Name != "" {
		return seat.Name
	}
	return playerName(s.Lang, seat.Player)
}

func (s *session) sideAndPlayer(side mancala.Side) string {
	return sideName(s.Lang, side) + " (" + s.playerAt(side) + ")"
}

// scoreline names the players, with their stores.
func (s *session) scoreline() string {
	name := func(side mancala.Side) string { return sideStyles[side].Render(s.sideAndPlayer(side)) }
	position := s.shownGame().Position()
	if position.FourRows() { // seeds do not score
		return name(mancala.South) + " – " + name(mancala.North)
	}
	return s.Lang.Text("terminal.score", i18n.Values{
		"south": name(mancala.South), "southSeeds": position.Store(mancala.South),
		"north": name(mancala.North), "northSeeds": position.Store(mancala.North),
	})
}

func (s *session) undo() error  { return s.apply(game.Undo()) }
func (s *session) redo() error  { return s.apply(game.Redo()) }
func (s *session) agree() error { return s.apply(game.Agree()) }

func (s *session) resign() error {
	return s.apply(game.Resign(s.saved.Resigner))
}

// shiftLevel changes the level for this game and the next.
func (s *session) shiftLevel(steps int) error {
	err := s.apply(game.ShiftLevels(steps))
	if err == nil {
		s.keepPlayers()
	}
	return err
}

// cycle returns the item some steps after the current one, going round.
func cycle[T comparable](items []T, current T, steps int) T {
	return items[(max(slices.Index(items, current), 0)+steps+len(items))%len(items)]
}
