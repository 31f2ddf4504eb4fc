package tui

import (
	"fmt"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func (s *session) rating(rules mancala.Rules, id string) (library.Rating, error) {
	return s.App.Library.Rating(s.ctx, s.caller(), rules.String(), id)
}

// withFittingOpponent gives North to the bot that fits the person's rating, if the setup asks for that.
func (s *session) withFittingOpponent(setup Setup) (Setup, error) {
	if !setup.FitOpponent || setup.Players[mancala.South] != model.Human {
		return setup, nil
	}
	rating, err := s.rating(setup.Rules, "")
	if err == nil {
		setup.Players[mancala.North] = rating.Opponent
	}
	return setup, err
}

// rateGame finds what a finished game against a bot did to the person's rating.
func (s *session) rateGame() error {
	if s.ratingNews = ""; !s.game.Over() || !game.IsBot(s.saved.Opponent) {
		return nil
	}
	rating, err := s.rating(s.game.Rules(), s.saved.ID)
	if err != nil {
		return err
	}
	s.ratingNews = s.say("rating.uncounted")
	if rating.Change != nil {
		s.ratingNews = s.say("rating.yours", i18n.Values{"rating": fmt.Sprintf("%d (%+d)", rating.Rating, *rating.Change)}) + "."
	}
	s.ratingNews += " " + s.offer(rating)
	return nil
}

// offer names the bot that fits a rating, both as a character and as a level to type.
func (s *session) offer(rating library.Rating) string {
	return s.say("rating.offer", i18n.Values{"level": playerName(s.Lang, rating.Opponent) + " (" + rating.Opponent + ")"})
}

// updateForm brings the opponent that the form offers up to date with its game.
func (m *boardModel) updateForm() (err error) {
	if m.form.setup, err = m.withFittingOpponent(m.form.setup); err != nil {
		return err
	}
	rating, err := m.rating(m.form.setup.Rules, "")
	if err != nil {
		return err
	}
	if m.form.advice = m.offer(rating); rating.Games > 0 {
		m.form.advice = m.say("rating.yours", i18n.Values{"rating": rating.Rating}) + ". " + m.form.advice
	}
	return nil
}
