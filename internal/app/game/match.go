package game

import (
	"cmp"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has matches: their terms, their score, and the step from one game to the next.

var (
	errNoNextGame     = i18n.NewError("no-next-game", nil)
	errMatchContinued = i18n.NewError("match-continued", nil)
)

// MatchTerms asks for a match.
type MatchTerms struct {
	Kind model.MatchKind `json:"kind" required:"true"`
	Sets int             `json:"sets,omitzero"` // how many, or zero for DefaultSets
}

// DefaultSets returns the usual length of a match of sets. Mangala's official one has five.
func DefaultSets(rules mancala.Rules) int {
	if rules.Name() == "mangala" {
		return 5
	}
	return 2
}

// BeginMatch makes a new game the first of a match.
func (s *State) BeginMatch(terms MatchTerms) error {
	rules := s.Board.Rules()
	match := model.Match{ID: s.ID, Kind: terms.Kind, Sets: terms.Sets}
	if terms.Kind == model.Sets {
		match.Sets = cmp.Or(terms.Sets, DefaultSets(rules))
	}
	switch {
	case terms.Kind == model.Rounds && !rules.HasRounds():
		return i18n.NewError("no-rounds", i18n.Values{"rules": rules})
	case terms.Kind == model.Sets && !match.IsValid():
		return i18n.NewError("bad-sets", i18n.Values{"max": model.MaxMatchGames})
	case !match.IsValid():
		return model.BadField("match")
	}
	s.Match = match
	return nil
}

// MatchTerms returns those of the game's match, or nil.
func (s *State) MatchTerms() *MatchTerms {
	if s.Match.ID == "" {
		return nil
	}
	return &MatchTerms{s.Match.Kind, s.Match.Sets}
}

// MatchStatus is how a match stands after one of its games, or during it. The sides are those at
// which the players sit in that game.
type MatchStatus struct {
	ID     string          `json:"id"` // that of its first game
	Kind   model.MatchKind `json:"kind"`
	Sets   int             `json:"sets"`   // 0 for rounds
	Number int             `json:"number"` // of this game, from 1
	// Games are this one and those before it.
	Games []MatchGame `json:"games"`
	// South and North are the points from sets, or the seeds that each side has for a round.
	South float64 `json:"south"`
	North float64 `json:"north"`
	// First is the side of the player who began the match as South.
	First string `json:"first" enum:"south,north"`
	// Winner is set as soon as the match is decided, which may be before its last set.
	Winner mancala.Winner `json:"winner" enum:""`
	// CanContinue says that this game is over, and that the next can be begun.
	CanContinue bool `json:"canContinue"`
	// NextPits is how many pits South and North can fill for the next round, once this one is over.
	NextPits []int `json:"nextPits,omitzero"`
	// Next is the ID of the next game, once it has begun.
	Next string `json:"next"`
}

// MatchGame is one game of a match.
type MatchGame struct {
	ID     string         `json:"id"`
	Winner mancala.Winner `json:"winner" enum:""`
}

// Standing is what a match's score needs of one of its games.
type Standing struct {
	Header   *model.Header
	Rules    mancala.Rules
	Position mancala.Position
	Ending   mancala.Ending
	Winner   mancala.Winner
}

// MatchStatus returns nil unless the game is part of a match.
func (s *State) MatchStatus() *MatchStatus {
	status := Standing{&s.Header, s.Board.Rules(), s.Board.Position(), s.ending(), s.Board.Winner()}.MatchStatus()
	if status != nil && status.Kind == model.Rounds && !s.Over() { // seeds cross the board all the time
		status.setSeeds(s.Board.Start())
	}
	return status
}

// firstPlayersSide returns where player 0 of a match sits.
func firstPlayersSide(header *model.Header) mancala.Side {
	if header.Match.Turned != (header.Swap == model.SwapTaken) {
		return mancala.North
	}
	return mancala.South
}

// MatchStatus returns nil unless the game is part of a match.
func (g Standing) MatchStatus() *MatchStatus {
	match, first := g.Header.Match, firstPlayersSide(g.Header)
	if match.ID == "" {
		return nil
	}
	status := &MatchStatus{ID: match.ID, Kind: match.Kind, Sets: match.Sets, Number: match.Number(), First: first.String()}
	winners := [...]mancala.Winner{winOf(first.Other()), mancala.Draw, winOf(first)}
	for i := range len(match.Earlier) {
		status.Games = append(status.Games, MatchGame{match.GameID(i + 1), winners[match.Earlier[i]-'0']})
	}
	status.Games = append(status.Games, MatchGame{g.Header.ID, g.Winner})
	if match.Kind == model.Sets {
		status.scoreSets()
	} else {
		status.scoreRounds(g)
	}
	if match.Continued {
		status.Next = match.GameID(status.Number + 1)
	}
	status.CanContinue = status.CanContinue && !match.Continued && g.Header.Live.Rematch == ""
	return status
}

func (m *MatchStatus) scoreSets() {
	halves, open := [2]int{}, m.Sets
	for _, played := range m.Games {
		if played.Winner != "" {
			open--
		}
		for _, side := range Sides {
			halves[side] += halfPoints(played.Winner, side)
		}
	}
	m.South, m.North = float64(halves[mancala.South])/2, float64(halves[mancala.North])/2
	m.Winner, m.CanContinue = model.SetsWinner(halves, open), open > 0 && m.Games[m.Number-1].Winner != ""
}

// scoreRounds lets a resignation, a timeout or an agreed draw decide the whole match, since such a
// round leaves no fair share of seeds to fill the pits from.
func (m *MatchStatus) scoreRounds(g Standing) {
	m.setSeeds(g.Position)
	if g.Winner == "" || g.Ending.Outright() {
		m.Winner = g.Winner
		return
	}
	_, canFill := g.Rules.NextRound(g.Position, g.Position)
	switch {
	case canFill && m.Number < model.MaxMatchGames:
		pits := func(seeds float64) int { return min(int(seeds)/g.Rules.Seeds(), g.Rules.Pits()) }
		m.CanContinue, m.NextPits = true, []int{pits(m.South), pits(m.North)}
	default:
		m.Winner = model.SetsWinner([2]int{int(m.South), int(m.North)}, 0)
	}
}

func (m *MatchStatus) setSeeds(position mancala.Position) {
	owned := func(side mancala.Side) float64 { return float64(position.Store(side) + position.Row(side)) }
	m.South, m.North = owned(mancala.South), owned(mancala.North)
}

// Stage returns what a list needs to know of the game.
func (m *MatchStatus) Stage() model.Stage {
	switch {
	case m == nil:
		return ""
	case m.Next != "":
		return model.EarlierGame
	case m.CanContinue && m.Winner == "":
		return model.BetweenGames
	}
	return model.LatestGame
}

func winOf(side mancala.Side) mancala.Winner { return mancala.Winner(side.String()) }

// NextGame goes on to the next game of a match. Between friends both must ask for it. Asking
// again changes nothing, so a request that crosses the other player's, or is sent twice, is safe.
func NextGame() Action {
	return Action{private: (*State).continueMatch, continues: true, anyRevision: true, shared: func(s *State, side mancala.Side, _ Time) error {
		switch status := s.MatchStatus(); {
		case status == nil || !status.CanContinue:
			return errNoNextGame
		case s.Seats[side.Other()].Person == "":
			return model.ErrUnavailable
		case s.Live.Offer == model.Offer{Kind: model.NextProposal, By: side.Other().String()}:
			s.Live.Offer, s.Live.Declined, s.Match.Continued = model.Offer{}, model.Offer{}, true
		default:
			s.Live.Offer, s.Live.Declined = model.Offer{Kind: model.NextProposal, By: side.String()}, model.Offer{}
		}
		return nil
	}}
}

// Continues reports whether the action is [NextGame].
func (a Action) Continues() bool { return a.continues }

func (s *State) continueMatch() error {
	if status := s.MatchStatus(); status == nil || !status.CanContinue {
		return errNoNextGame
	}
	s.Match.Continued = true
	return nil
}

// Following returns the next game of a match, before its first move. The players take turns to
// begin: in sets they change sides, and in rounds, where each keeps their seeds, they do not.
func (s *State) Following(now Time) (*State, error) {
	first, start := firstPlayersSide(&s.Header), s.Board.Start()
	if s.Match.Kind == model.Rounds {
		start, _ = s.Board.Rules().NextRound(start, s.Board.Position()) // the match was allowed to continue
	}
	board, err := mancala.NewGameFrom(s.Board.Rules(), start)
	if err != nil {
		return nil, err
	}
	next := &State{Board: board, Header: model.Header{
		ID: s.Match.GameID(s.Match.Number() + 1), Owner: s.Owner, Kind: s.Kind, Revision: 1, Created: now.Wall, Updated: now.Wall,
		Unrated: s.Unrated, Seats: s.Seats, Match: s.Match,
	}}
	next.Match.Earlier += string(rune('0' + s.HalfPoints(first)))
	next.Match.Turned, next.Match.Continued = first == mancala.North, false
	if s.IsShared() {
		next.Live = model.Live{BoardRevision: 1, Club: s.Live.Club, Clock: fullClock(s.Live.Clock.TimeControl), Score: s.Live.Score}
	}
	if next.Swap = s.SwapOption(); s.Match.Kind == model.Sets {
		next.Match.Turned = !s.Match.Turned
		if s.Swap != model.SwapTaken {
			next.exchangeSeats()
		}
	}
	for side := range next.Seats {
		seat := &next.Seats[side]
		if seat.MovedBy = ""; !s.IsShared() && seat.IsHuman() {
			seat.Person = s.Owner
		}
	}
	return next, nil
}

// RematchStart returns the position from which a game, or a whole match, is played again.
func (s *State) RematchStart() mancala.Position {
	if s.isLaterRound() {
		return s.Board.Rules().Start()
	}
	return s.Board.Start()
}

// RematchChangesSides reports whether the players must change sides for the other one to begin.
func (s *State) RematchChangesSides() bool {
	if s.isLaterRound() {
		return !s.Match.Turned
	}
	return s.Swap != model.SwapTaken
}

// outcome returns the winner of the game or, if it is part of a match, of that.
func (s *State) outcome() mancala.Winner {
	if status := s.MatchStatus(); status != nil {
		return status.Winner
	}
	return s.Board.Winner()
}

func (s *State) isLaterRound() bool { return s.Match.Kind == model.Rounds && s.Match.Number() > 1 }
