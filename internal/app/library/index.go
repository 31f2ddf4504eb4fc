package library

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// IndexVersion goes up whenever a game's [model.Index] would come out differently. Each store
// then needs a migration, in which it calls [Reindex].
const IndexVersion = 2

// Item returns the game and its entry as a store keeps them.
func (s Saved) Item() (model.Item, error) {
	found, err := s.Record()
	if err != nil {
		return model.Item{}, err
	}
	return s.itemOf(found, textOf(found)), nil
}

// itemOf is Item, given the game's record and its text.
func (s Saved) itemOf(found *record.Record, text string) model.Item {
	item := model.Item{Game: s.Stored(), Entry: s.Entry}
	index := model.Index{
		Version: IndexVersion, Listed: s.isListed(), Size: len(text) + len(s.Entry.Review),
		Date: dateOf(found), Caption: captionOf(found),
		Game: s.Board.Rules().Simplified().Name(), Rules: model.RulesKey(s.Board.Rules()), Words: wordsOf(found),
		MatchKey: matchKey(&item.Game, s.Board.Rules(), found), Event: eventOf(found), TextHash: model.Hash(text),
	}
	if index.Stage = s.MatchStatus().Stage(); index.Stage == model.BetweenGames && s.IsRecordOnly() {
		index.Stage = model.LatestGame
	}
	if index.Date == "" && s.Entry.Origin != model.FromFile { // it was played or saved here
		index.Date = s.Created.Format(time.DateOnly)
	}
	if s.Kind == model.Played {
		index.Players = [2]string{PlayerKey(s.Seats[mancala.South]), PlayerKey(s.Seats[mancala.North])}
		index.Level, index.Outcome = s.Result()
		index.Rated = s.Rated()
		for _, entry := range analysis.LossesOf(found) {
			index.Losses[entry.Move.Side()] = max(index.Losses[entry.Move.Side()], rankOfLoss(entry))
		}
	}
	if item.Entry.Index = index; !index.Listed && !s.IsShared() && s.Owner != model.OwnerID {
		item.Game.Deadline = s.AbandonedDeadline()
	}
	return item
}

// isListed leaves out the boards that were only looked at, which would clutter the list. A game
// that its match rests on is never one of those.
func (s Saved) isListed() bool {
	if s.IsShared() {
		return !s.IsWaiting() && !s.IsAborted()
	}
	return s.HasBegun() || s.Entry.Notes != "" || s.Match.Number() > 1 || s.Match.ID != "" && s.Over()
}

// Reindex brings a game that an earlier version stored up to date. A damaged one stays as it is.
func Reindex(item model.Item) model.Item {
	saved, ok := replay(item)
	if !ok {
		return item
	}
	if item.Entry.Version < IndexVersion && item.Entry.Origin == model.FromFile {
		saved.takeStatedEnding()
	}
	found, err := saved.Record()
	if err != nil {
		return item
	}
	text := textOf(found)
	if withoutIdentity(text) == item.Entry.Notes { // so that an export need not replay it
		saved.Entry.Notes = text
	}
	return saved.itemOf(found, text)
}

// takeStatedEnding ends a game that an earlier release imported as unfinished, though its result
// or its stores say who won. A release wrote a Termination for every ending by the players that it
// did see, and only the first overlooked other endings.
func (s Saved) takeStatedEnding() {
	if s.Board.Over() || len(s.Undone) > 0 {
		return
	}
	found, err := readRecord(s.Entry.Notes)
	if err != nil || !slices.Equal(found.MainLine().Moves(), s.Board.Moves()) {
		return
	}
	stated, overlooked := found.Game(), s.Entry.Version == 0
	if stated.Ending().ByPlayers() {
		overlooked = !strings.Contains(s.Entry.Notes, "[Termination ")
	}
	if s.Revision == 1 || overlooked {
		s.Board = stated
	}
}

// PlayerKey is what the games of one player have in common, however the name was typed.
func PlayerKey(seat model.Seat) string {
	if seat.Player == model.Friend {
		seat.Player = model.Human
	}
	return cmp.Or(foldName(seat.Name), "@"+seat.Player)
}

func foldName(name string) string { return strings.Join(strings.Fields(i18n.Fold(name)), " ") }

var unsearchedTags = []string{"FEN", analysis.LossesTag, idTag, kindTag, sourceTag, matchIDTag, matchGameTag, matchPlayerTag, matchResultsTag, swapTag}

// wordsOf returns each different word of a record once.
func wordsOf(found *record.Record) string {
	texts := []string{found.Title()}
	for _, name := range found.TagNames() {
		if !slices.Contains(unsearchedTags, name) {
			texts = append(texts, found.Tag(name))
		}
	}
	var gather func(line *record.Line)
	gather = func(line *record.Line) {
		for n := range len(line.Moves()) + 1 {
			if comment := line.Comment(n); comment != "" {
				texts = append(texts, comment)
			}
			for _, variation := range line.Variations(n) {
				gather(variation)
			}
		}
	}
	gather(found.MainLine())
	words := strings.Fields(i18n.Fold(strings.Join(texts, " ")))
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func captionOf(found *record.Record) string {
	const longest = 80
	caption := []rune(cmp.Or(found.Title(), found.Tag("Event")))
	if len(caption) > longest {
		caption = append(caption[:longest-1], '…')
	}
	return string(caption)
}
