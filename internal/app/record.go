package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// The tags that say who played, by mancala.Side. A level has a tag of its own, so
// that an import can tell the computer from a person of any name.
var (
	nameTags  = [2]string{"South", "North"}
	levelTags = [2]string{"SouthLevel", "NorthLevel"}
)

func levelTitle(level string) string {
	if level == engine.Expert().String() {
		return "Sower " + level
	}
	return "Sower level " + level
}

// seatOf returns who played a side of a record.
func seatOf(found *record.Record, side mancala.Side) Seat {
	seat := Seat{Player: Human, Name: FitName(found.Tag(nameTags[side]))}
	if level := found.Tag(levelTags[side]); isLevel(level) {
		seat.Player = level
		if seat.Name == levelTitle(level) {
			seat.Name = ""
		}
	}
	return seat
}

// record returns the game as a record. An imported game keeps what its file said.
func (g *savedGame) record() (*record.Record, error) {
	if g.ogn == "" {
		found := record.New(g.play)
		return found, errors.Join(found.SetTag("Date", g.Created.Format("2006.01.02")),
			g.tagSeat(found, mancala.South), g.tagSeat(found, mancala.North))
	}
	found, err := record.NewReader(strings.NewReader(g.ogn)).Read()
	if err != nil {
		return nil, err
	}
	if original := found.Game(); !slices.Equal(original.Moves(), g.play.Moves()) ||
		original.Ending() != g.play.Ending() || original.Winner() != g.play.Winner() {
		if found, err = carryOver(found, g.play); err != nil {
			return nil, err
		}
	}
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		if imported, _ := seatOf(found, side).canonical(); imported != g.Seats[side] {
			err = errors.Join(err, g.tagSeat(found, side))
		}
	}
	return found, err
}

// tagSeat names a side's player. The level is the one that the result counts against.
func (g *savedGame) tagSeat(found *record.Record, side mancala.Side) error {
	name, level := g.Seats[side].Name, cmp.Or(g.movers[side], g.Seats[side].Player)
	if isLevel(level) {
		name = cmp.Or(name, levelTitle(level))
	} else {
		level = ""
	}
	return errors.Join(found.SetTag(nameTags[side], name), found.SetTag(levelTags[side], level))
}

// carryOver returns a record of a game that has been played on or taken back since
// it was imported. The old record's notes stay, and the moves that the game no
// longer has become a variation.
func carryOver(old *record.Record, game *mancala.Game) (*record.Record, error) {
	was, is := old.MainLine().Moves(), game.Moves()
	if len(is) == 0 && len(was) > 0 {
		return old, nil // there is no move to hang a variation on
	}
	fresh := old.WithGame(game)
	shared := 0
	for shared < min(len(was), len(is)) && was[shared] == is[shared] {
		shared++
	}
	from, to := old.MainLine(), fresh.MainLine()
	to.SetComment(0, from.Comment(0))
	if err := copyNotes(to, from, 0, 1, shared); err != nil || shared == len(was) {
		return fresh, err
	}
	fork := min(shared+1, len(is))
	rest, err := to.AddVariation(fork, was[fork-1:]...)
	if err != nil {
		return nil, err
	}
	return fresh, copyNotes(rest, from, fork-1, shared+1, len(was))
}

// copyNotes copies the comments and variations of moves first to last of one line to
// another, which lacks the first skipped moves.
func copyNotes(to, from *record.Line, skipped, first, last int) error {
	for n := first; n <= last; n++ {
		to.SetComment(n-skipped, from.Comment(n))
		for _, variation := range from.Variations(n) {
			moves := variation.Moves()
			copied, err := to.AddVariation(n-skipped, moves...)
			if err != nil {
				return err
			}
			copied.SetComment(0, variation.Comment(0))
			if err := copyNotes(copied, variation, 0, 1, len(moves)); err != nil {
				return err
			}
		}
	}
	return nil
}
