package library

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// The tags that say who played, by mancala.Side. A level has a tag of its own, so that an import
// can tell the computer from a person of any name. The last two are written only where the
// seat or the moves were not that level's.
var (
	nameTags   = [2]string{"South", "North"}
	levelTags  = [2]string{"SouthLevel", "NorthLevel"}
	playerTags = [2]string{"SouthPlayer", "NorthPlayer"}
	moverTags  = [2]string{"SouthMoves", "NorthMoves"}
)

// ratedTag is "no" for a game against the computer that was set up, where its start does not show that.
const ratedTag = "Rated"

// ratedAsTag holds a game's [model.Header.RatedAs].
const ratedAsTag = "RatedAs"

func levelTitle(level string) string {
	if level == engine.Expert().String() {
		return "Sower " + level
	}
	return "Sower level " + level
}

// SeatsOf returns who played a record's game.
func SeatsOf(found *record.Record) (seats [2]model.Seat) {
	for side := range seats {
		seat := model.Seat{Player: model.Human, Name: strings.TrimSpace(game.FitName(found.Tag(nameTags[side])))}
		if level := found.Tag(levelTags[side]); game.IsLevel(level) {
			if seat.Player = level; seat.Name == levelTitle(level) {
				seat.Name = ""
			}
		}
		if player := found.Tag(playerTags[side]); game.IsLevel(player) || player == model.Human || player == model.Outside {
			seat.Player = player
		}
		seats[side] = seat
	}
	return seats
}

// stateOf returns a record's game as a person's private one, with a new ID.
func stateOf(found *record.Record, owner string, now time.Time) (*game.State, error) {
	state, err := game.New(owner, found.Game(), SeatsOf(found), now)
	if err != nil {
		return nil, err
	}
	state.Kind, state.Unrated = kindOf(found), found.Tag(ratedTag) == "no"
	state.RatedAs = game.ParseRatedAs(found.Tag(ratedAsTag))
	readTerms(state, found)
	if source := found.Tag(sourceTag); model.IsID(source) {
		state.Source = source
	}
	for side := range state.Seats {
		seat := &state.Seats[side]
		if level := found.Tag(levelTags[side]); seat.MovedBy != "" && game.IsLevel(level) {
			seat.MovedBy = level
		} else if mover := found.Tag(moverTags[side]); mover == game.Mixed || mover == model.Human || mover == model.Outside {
			seat.MovedBy = mover
		}
	}
	return state, nil
}

// readRecord reads a stored game, whatever its size.
func readRecord(text string) (*record.Record, error) {
	reader := record.NewReader(strings.NewReader(text))
	reader.SetGameLimit(len(text) + 1)
	return reader.Read()
}

func textOf(found *record.Record) string {
	var text strings.Builder
	_ = record.Write(&text, found) // only the writer can fail, and this one never does
	return text.String()
}

// Record returns the game with all that its entry says about it. An imported game keeps what its file said.
func (s Saved) Record() (found *record.Record, err error) {
	if s.Entry.Notes == "" {
		found = record.New(s.Board)
		err = found.SetTag("Date", s.Created.Format("2006.01.02"))
	} else if found, err = readRecord(s.Entry.Notes); err == nil && !sameCourse(found.Game(), s.Board) {
		found, err = moveNotes(found, s.Board)
	}
	if err != nil {
		return nil, err
	}
	return found, s.tag(found)
}

// EventNotes returns the notes with which an arranged game begins, or "" if it has no title.
func EventNotes(state *game.State, title, round string) (string, error) {
	if title == "" {
		return "", nil
	}
	found, err := Saved{State: state}.Record()
	if err != nil {
		return "", err
	}
	err = errors.Join(found.SetTag("Event", title), found.SetTag("Round", round))
	return textOf(found), err
}

// sameCourse reports whether two games have the same moves and end.
func sameCourse(a, b *mancala.Game) bool {
	return slices.Equal(a.Moves(), b.Moves()) && a.Ending() == b.Ending() && a.Winner() == b.Winner()
}

// tag writes into a record what the game itself knows: its players, its clock and its identity.
func (s Saved) tag(found *record.Record) (err error) {
	for side, noted := range SeatsOf(found) {
		seat := s.Seats[side]
		mover := cmp.Or(found.Tag(levelTags[side]), found.Tag(moverTags[side]), noted.Player)
		if noted != seat.Public() || seat.MovedBy != "" && seat.MovedBy != mover {
			err = errors.Join(err, tagSeat(found, side, seat))
		}
	}
	if s.Unrated && game.HasFairStart(s.Board) && found.Tag(levelTags[0])+found.Tag(levelTags[1]) != "" {
		err = errors.Join(err, found.SetTag(ratedTag, "no"))
	}
	if s.RatedAs != game.ParseRatedAs(found.Tag(ratedAsTag)) {
		err = errors.Join(err, found.SetTag(ratedAsTag, string(s.RatedAs)))
	}
	if clock := &s.Live.Clock; clock.Days > 0 {
		err = errors.Join(err, found.SetTag("TimeControl", fmt.Sprint("1/", clock.Days*24*60*60))) // one move in so many seconds
	} else if s.HasClock() {
		for i, left := range clock.Times {
			found.MainLine().SetClock(i+1, (time.Duration(left) * time.Millisecond).Round(100*time.Millisecond))
		}
		err = errors.Join(err, found.SetTag("TimeControl", fmt.Sprintf("%d+%d", clock.Seconds, clock.Increment)))
	}
	return errors.Join(err, tagIdentity(found, &s.Header))
}

// tagSeat names a side's player. The level is the one that the result counts against.
func tagSeat(found *record.Record, side int, seat model.Seat) error {
	name, player := seat.Name, strings.Replace(seat.Player, model.Friend, model.Human, 1)
	level, mover := "", cmp.Or(seat.MovedBy, player)
	if game.IsLevel(mover) {
		name, level, mover = cmp.Or(name, levelTitle(mover)), mover, ""
	} else if mover == player {
		mover = ""
	}
	if player == cmp.Or(level, model.Human) {
		player = ""
	}
	return errors.Join(found.SetTag(nameTags[side], name), found.SetTag(levelTags[side], level),
		found.SetTag(playerTags[side], player), found.SetTag(moverTags[side], mover))
}
