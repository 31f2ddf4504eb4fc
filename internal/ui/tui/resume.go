package tui

import (
	"cmp"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// Resume asks to go on with the unfinished game or match that was played last.
type Resume struct {
	Rules string // that it must have, or "" for any
}

func (s *session) resume() error {
	id, err := s.lastUnfinished()
	if err == nil {
		err = s.take(s.App.Play.Game(s.ctx, s.caller(), id))
	}
	if err == nil && s.matchGoesOn() {
		err = s.nextGame()
	}
	if err == nil {
		err = s.seatChosenPlayers()
	}
	if err != nil {
		return err
	}
	s.keepPlayers()
	s.Setup.Rules, s.Setup.Swap = s.game.Rules(), s.saved.Swap != nil
	if match := s.saved.Match; match != nil {
		s.Setup.Match = game.MatchTerms{Kind: match.Kind, Sets: match.Sets}
	}
	return nil
}

// lastUnfinished leaves out imported games, analyses and games with a friend.
func (s *session) lastUnfinished() (id string, err error) {
	request := library.ListRequest{Search: library.Search{Rules: s.Resume.Rules, Result: "open"}, Limit: library.DefaultPageSize}
	for {
		page, err := s.App.Library.List(s.ctx, s.caller(), request)
		for _, listed := range page.Games {
			if listed.Kind == model.Played && listed.Origin == model.PlayedHere {
				return listed.ID, nil
			}
		}
		if request.After = page.Next; err != nil || page.Next == "" {
			return "", cmp.Or(err, error(i18n.NewError("nothing-to-resume", nil)))
		}
	}
}

// seatChosenPlayers applies --south and --north, which name the sides at which the players began.
// A computer never takes the place of its human opponent.
func (s *session) seatChosenPlayers() error {
	for _, side := range game.Sides {
		named := s.setupSide(side)
		if s.Chosen[named] && s.Setup.Players[named] != model.Human && s.isLonePerson(side) {
			s.beganReversed = true
			break
		}
	}
	var seats [2]*model.Seat
	for _, side := range game.Sides {
		switch named, seat := s.setupSide(side), s.saved.Seat(side); {
		case s.Chosen[named] && s.Setup.Players[named] != seat.Player:
			seats[side] = new(s.seat(named, s.Setup.Players[named]))
		case !s.Chosen[named] && seat.Player == model.Outside:
			return i18n.NewError("resume-engine", i18n.Values{"name": i18n.Quote(seat.Name), "flag": "--" + named.String()})
		}
	}
	if seats == [2]*model.Seat{} {
		return nil
	}
	return s.apply(game.SetSeats(seats))
}
