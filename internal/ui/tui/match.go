package tui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has matches and the swap, in both of which players change sides.

// setupSide returns the side for which the player who now sits at a side was set up.
func (s *session) setupSide(side mancala.Side) mancala.Side {
	if s.haveChangedSides() != s.beganReversed {
		return side.Other()
	}
	return side
}

func (s *session) haveChangedSides() bool {
	if match := s.saved.Match; match != nil {
		return match.First == mancala.North.String()
	}
	return s.saved.Swap != nil && s.saved.Swap.Taken
}

// keepPlayers sets up the next new game with the players of this one.
func (s *session) keepPlayers() {
	for _, side := range game.Sides {
		s.Setup.Players[s.setupSide(side)] = s.saved.Seat(side).Player
	}
	s.Setup.FitOpponent = false
}

func (s *session) swapIsOpen() bool { return s.saved.Swap != nil && s.saved.Swap.Open }

// swap has the person take over the other side.
func (s *session) swap() error {
	if !s.personToMove() {
		return i18n.NewError("no-swap", nil)
	}
	return s.takeSwapAnswer(s.App.Play.Apply(s.ctx, s.caller(), s.saved.Ref(), game.AnswerSwap(true)))
}

// takeSwapAnswer keeps a game whose second player has just swapped or declined to, and tells which.
func (s *session) takeSwapAnswer(saved *game.Snapshot, err error) error {
	values := i18n.Values{"name": s.playerAt(s.turn()), "side": sideName(s.Lang, s.turn().Other())}
	if err := s.take(saved, err); err != nil {
		return err
	}
	switch {
	case !s.saved.Swap.Taken:
		s.news = s.Lang.Text("page.swap.kept", values)
	case s.computerToMove() && s.saved.Seat(s.turn().Other()).IsHuman():
		s.news = s.Lang.Text("page.swap.taken.you", values)
	default:
		s.news = s.Lang.Text("page.swap.taken.named", values)
	}
	return nil
}

func (s *session) matchGoesOn() bool {
	match := s.saved.Match
	return match != nil && (match.CanContinue || match.Next != "")
}

// nextGame goes on to the next set or round.
func (s *session) nextGame() error {
	s.fresh = true
	return s.apply(game.NextGame())
}

// heading names the game and, in a match, its place there.
func (s *session) heading() string {
	text, match := title(s.Lang, s.game.Rules()), s.saved.Match
	if match == nil {
		return text
	}
	text += " · " + s.say("page.match.place."+string(match.Kind), i18n.Values{"number": match.Number, "sets": match.Sets})
	return text + fmt.Sprintf(" · %s %s – %s %s",
		sideName(s.Lang, mancala.South), points(match.South), points(match.North), sideName(s.Lang, mancala.North))
}

// matchNews says how a match stands once one of its games is over.
func (s *session) matchNews() string {
	match := s.saved.Match
	if match == nil || !s.game.Over() {
		return ""
	}
	score := fmt.Sprintf("%s %s – %s %s", s.sideAndPlayer(mancala.South), points(match.South), points(match.North), s.sideAndPlayer(mancala.North))
	if match.Kind == model.Rounds && s.game.Ending().Outright() { // the seeds did not decide it
		score = ""
	}
	text := onlyIf(score != "", s.say("terminal.series.score", i18n.Values{"score": score})+" ")
	switch {
	case match.Winner == mancala.Draw:
		text += s.say("page.match.drawn") + "."
	case match.Winner != "":
		winner, _ := game.ParseSide("", string(match.Winner)) // it is no draw
		text += s.Lang.Text("page.match.wins.named", i18n.Values{"name": s.sideAndPlayer(winner)}) + "."
	case len(match.NextPits) > 0:
		text += s.say("page.match.pits", i18n.Values{"pits": fmt.Sprintf("%d–%d", match.NextPits[mancala.South], match.NextPits[mancala.North])}) + "."
	}
	return strings.TrimSpace(text)
}

// offerNextGame names the key that goes on with the match.
func (s *session) offerNextGame() string {
	next := "page.match.next." + string(s.saved.Match.Kind)
	if s.saved.Match.Winner != "" {
		next = "page.match.playOn"
	}
	return s.say("terminal.series.next", i18n.Values{"next": s.say(next)})
}

// points writes 2, ½ or 2½.
func points(score float64) string {
	whole := int(score)
	if score == float64(whole) {
		return strconv.Itoa(whole)
	}
	return onlyIf(whole > 0, strconv.Itoa(whole)) + "½"
}
