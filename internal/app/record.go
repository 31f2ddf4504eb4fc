package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// The tags that say who played, by mancala.Side. A level has a tag of its own, so
// that an import can tell the computer from a person of any name. The last two are
// written only where the seat or the moves were not that level's.
var (
	nameTags   = [2]string{"South", "North"}
	levelTags  = [2]string{"SouthLevel", "NorthLevel"}
	playerTags = [2]string{"SouthPlayer", "NorthPlayer"}
	moverTags  = [2]string{"SouthMoves", "NorthMoves"}
)

// ratedTag is "no" for a game against the computer that was set up, where its start does not show that.
const ratedTag = "Rated"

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
	if player := found.Tag(playerTags[side]); isLevel(player) || player == Human || player == Outside {
		seat.Player = player
	}
	return seat
}

// savedGameOf returns the game of a record, with who played it.
func savedGameOf(found *record.Record, origin Origin) (*savedGame, error) {
	g, err := newSavedGame(found.Game(), [2]Seat{seatOf(found, mancala.South), seatOf(found, mancala.North)})
	if err != nil {
		return nil, err
	}
	g.origin, g.ogn, g.unrated = origin, textOf(found), found.Tag(ratedTag) == "no"
	for side := range g.movers {
		if level := found.Tag(levelTags[side]); g.movers[side] != "" && isLevel(level) {
			g.movers[side] = level
		} else if mover := found.Tag(moverTags[side]); mover == mixed || mover == Human || mover == Outside {
			g.movers[side] = mover
		}
	}
	return g, nil
}

func readRecord(text string) (*record.Record, error) {
	return record.NewReader(strings.NewReader(text)).Read()
}

// record returns the game as a record. An imported game keeps what its file said.
func (g *savedGame) record() (found *record.Record, err error) {
	if g.ogn == "" {
		found = record.New(g.play)
		err = errors.Join(found.SetTag("Date", g.Created.Format("2006.01.02")), g.live.noteClocks(found))
	} else if found, err = readRecord(g.ogn); err == nil {
		if original := found.Game(); !slices.Equal(original.Moves(), g.play.Moves()) ||
			original.Ending() != g.play.Ending() || original.Winner() != g.play.Winner() {
			found, err = carryOver(found, g.play)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, side := range sides {
		noted, _ := seatOf(found, side).canonical()
		mover := cmp.Or(found.Tag(levelTags[side]), found.Tag(moverTags[side]), noted.Player)
		if noted != g.Seats[side] || g.movers[side] != "" && g.movers[side] != mover {
			err = errors.Join(err, g.tagSeat(found, side))
		}
	}
	if g.unrated && hasFairStart(g.play) && found.Tag(levelTags[0])+found.Tag(levelTags[1]) != "" {
		err = errors.Join(err, found.SetTag(ratedTag, "no"))
	}
	return found, err
}

// tagSeat names a side's player. The level is the one that the result counts against.
func (g *savedGame) tagSeat(found *record.Record, side mancala.Side) error {
	name, player := g.Seats[side].Name, strings.Replace(g.Seats[side].Player, Friend, Human, 1)
	level, mover := "", cmp.Or(g.movers[side], player)
	if isLevel(mover) {
		name, level, mover = cmp.Or(name, levelTitle(mover)), mover, ""
	} else if mover == player {
		mover = ""
	}
	if player == cmp.Or(level, Human) {
		player = ""
	}
	return errors.Join(found.SetTag(nameTags[side], name), found.SetTag(levelTags[side], level),
		found.SetTag(playerTags[side], player), found.SetTag(moverTags[side], mover))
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
	if !slices.Equal(was, is) {
		dropReview(fresh)
	}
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

func dropReview(found *record.Record) {
	for _, name := range analysis.ReviewTags() {
		_ = found.SetTag(name, "") // only a bad name fails
	}
}

// copyNotes copies the comments and variations of moves first to last of one line to
// another, which lacks the first skipped moves.
func copyNotes(to, from *record.Line, skipped, first, last int) error {
	for n := first; n <= last; n++ {
		to.SetComment(n-skipped, from.Comment(n))
		if left, ok := from.Clock(n); ok {
			to.SetClock(n-skipped, left)
		}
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
