package events

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// This file has the changes that an arbiter makes to a round's pairing.

// seat puts two players at a board. Their former opponents, and whoever had the bye, are paired with each other.
func (s *state) seat(number, south, north int) error {
	r, err := s.pairedRound(number)
	if err != nil {
		return err
	} else if south == north || s.nameOf(north) == "" {
		return model.BadField("opponent")
	}
	return s.rearrange(number, r, []board{s.newBoard(south, north)}, south, north)
}

// giveBye gives a player no board in a round. In one that is still to be paired, "" takes that back.
func (s *state) giveBye(number, id int, bye pairing.Outcome) error {
	if err := cmp.Or(model.CheckChoice("bye", bye, byeOutcomes), CheckRange("round", number, 1, s.plannedRounds())); err != nil {
		return err
	}
	if number > len(s.rounds) && bye == pairing.Bye {
		bye = pairing.FullBye // only a pairing leaves someone over
	}
	if s.byes[slot{number, id}] = bye; number > len(s.rounds) || s.rounds[number-1].find(id) < 0 {
		return nil
	}
	return s.rearrange(number, &s.rounds[number-1], nil, id)
}

// checkNotPlayedOnline refuses to move players whose online game has a result, which rearrange does not see.
func (s *state) checkNotPlayedOnline(number int, ids ...int) error {
	if number < 1 || number > len(s.rounds) {
		return nil
	}
	r := &s.rounds[number-1]
	for _, id := range ids {
		if at := r.find(id); at >= 0 && slices.ContainsFunc(r.boards[at].online, func(g Game) bool { return g.Result.isPlayed() }) {
			return i18n.NewError("board-was-played", i18n.Values{"board": at + 1})
		}
	}
	return nil
}

// rearrange takes some players from their boards, and puts new boards in the place of those.
// Of the opponents who are left, one who did not come stays absent, and an odd one gets the bye.
func (s *state) rearrange(number int, r *round, boards []board, moved ...int) error {
	var places []int
	var left [2][]int // by the side that they had
	for _, id := range moved {
		at := r.find(id)
		if at < 0 || slices.Contains(places, at) {
			continue
		}
		old := &r.boards[at]
		if places = append(places, at); old.hasPlayed() {
			return i18n.NewError("board-has-result", i18n.Values{"board": at + 1})
		}
		for side, other := range []int{old.south, old.north} {
			if slices.Contains(moved, other) {
				continue
			}
			if s.byes[slot{number, other}] = pairing.Absent; old.entered[0].outcomes()[side] != pairing.ForfeitLoss {
				left[side] = append(left[side], other)
			}
		}
	}
	waiting := slices.Concat(left[0], left[1])
	if over := s.leftOver(number, r, moved); len(waiting) == 1 && over != 0 {
		waiting = slices.Concat(left[0], []int{over}, left[1])
	}
	switch {
	case len(waiting) == 2:
		boards = append(boards, s.newBoard(waiting[0], waiting[1]))
	case len(waiting) == 1 && s.setup.System == pairing.Swiss:
		s.byes[slot{number, waiting[0]}] = pairing.Bye
	case len(waiting) == 1:
		delete(s.byes, slot{number, waiting[0]}) // they rest
	}

	slices.Sort(places)
	for i, b := range boards {
		if i < len(places) {
			r.boards[places[i]] = b
		} else {
			r.boards = append(r.boards, b)
		}
	}
	for i := len(places) - 1; i >= len(boards); i-- {
		r.boards = slices.Delete(r.boards, places[i], places[i]+1)
	}
	return nil
}

// leftOver returns the player whom a round's pairing gave the bye, unless they are one of some, or 0.
func (s *state) leftOver(number int, r *round, except []int) int {
	for _, id := range s.seeding() {
		if s.byes[slot{number, id}] == pairing.Bye && r.find(id) < 0 && !slices.Contains(except, id) && s.isActive(id) {
			return id
		}
	}
	return 0
}
