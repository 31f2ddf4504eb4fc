package model

import (
	"slices"
	"strings"

	"github.com/sower/sower/mancala"
)

// Filter chooses among a person's listed games. [Filter.Matches] defines it.
type Filter struct {
	Person      string
	IDs         []string // nil for any
	Words       []string
	Game, Rules string // as in an Index
	From, To    string
	Unfinished  bool // a match between two games is too
	Either      []Pairing

	InMatch    bool // only the games of matches
	LatestOnly bool // of a match, only the game that stands for it
	// Also are the IDs of games in matches that pass whatever the fields above say, and Except of those that never do.
	Also, Except []string
}

// Pairing names any of the players' keys and the winner.
type Pairing struct {
	South, North string
	Winner       mancala.Winner
}

// Matches reports whether a game is listed and passes the filter. A date that is known only
// in part passes if it might.
func (f Filter) Matches(item *Item) bool {
	e, id := &item.Entry, item.Game.ID
	return e.Listed && e.Trashed == 0 && e.Person == f.Person && !slices.Contains(f.Except, id) && (f.asksFor(item) || e.Stage != "" && slices.Contains(f.Also, id))
}

func (f *Filter) asksFor(item *Item) bool {
	is := func(want, got string) bool { return want == "" || want == got }
	e, winner := &item.Entry, item.Game.Winner
	return is(f.Game, e.Game) && is(f.Rules, e.Rules) && (!f.Unfinished || winner == "" || e.Stage == BetweenGames) &&
		(!f.InMatch || e.Stage != "") && (!f.LatestOnly || e.Stage != EarlierGame) &&
		e.Date+"~" >= f.From && (f.To == "" || e.Date != "" && e.Date <= f.To+"~") && (f.From == "" || e.Date != "") &&
		(len(f.Either) == 0 || slices.ContainsFunc(f.Either, func(p Pairing) bool {
			return is(p.South, e.Players[mancala.South]) && is(p.North, e.Players[mancala.North]) && is(string(p.Winner), string(winner))
		})) &&
		!slices.ContainsFunc(f.Words, func(word string) bool { return !strings.Contains(e.Words, word) }) &&
		(f.IDs == nil || slices.Contains(f.IDs, item.Game.ID))
}
