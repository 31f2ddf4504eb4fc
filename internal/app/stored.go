package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// load returns a saved game, or ErrNotFound.
func (a *App) load(ctx context.Context, id string) (*savedGame, error) {
	stored, err := a.store.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return a.replayed(stored)
}

func (a *App) replayed(stored StoredGame) (*savedGame, error) {
	g, ok := stored.replay()
	if !ok {
		return nil, a.damaged()
	}
	return g, nil
}

// loadToRead returns a game that the caller may see: their own, or any between friends.
// Other people's games are not found, so that an ID tells nothing.
func (a *App) loadToRead(ctx context.Context, caller Caller, id string) (*savedGame, error) {
	stored, err := a.store.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if stored.Live == "" && (stored.Origin == WithFriend || caller.mayUseLibrary() != nil || stored.Owner != caller.library()) {
		return nil, ErrNotFound
	}
	return a.replayed(stored)
}

// loadToStudy is loadToRead, but gives a player of a finished game between friends their own
// copy, which has their notes.
func (a *App) loadToStudy(ctx context.Context, caller Caller, id string) (*savedGame, error) {
	g, err := a.loadToRead(ctx, caller, id)
	if err != nil || g.live == nil || !g.play.Over() || caller.mayUseLibrary() != nil {
		return g, err
	}
	if own, err := a.load(ctx, copyID(id, caller.library())); !errors.Is(err, ErrNotFound) {
		return own, err
	}
	return g, nil
}

func (g *savedGame) stored() (StoredGame, error) {
	if g.live != nil { // nobody searches for it, so a move need not wait for its record
		return g.storedLive()
	}
	found, err := g.record()
	if err != nil {
		return StoredGame{}, err
	}
	return g.storedAs(found, textOf(found)), nil
}

// storedAs is stored, given the game's record and its text.
func (g *savedGame) storedAs(found *record.Record, text string) StoredGame {
	stored := g.storedMoves()
	stored.Date, stored.Caption, stored.Keys = cmp.Or(dateOf(found), stored.Date), captionOf(found), g.keys(found, text)
	return stored
}

func (g *savedGame) storedMoves() StoredGame {
	moves := g.play.Moves()
	return StoredGame{
		StoredSummary: StoredSummary{
			Header: g.Header, Rules: g.play.Rules().String(), Position: g.play.Position().String(),
			MoveCount: len(moves), Ending: g.play.Ending(), Winner: g.play.Winner(),
			Date: g.Created.Format(time.DateOnly), Origin: g.origin,
		},
		Owner: g.owner, Start: g.play.Start().String(), Moves: mancala.FormatMoves(moves), Undone: mancala.FormatMoves(g.undone),
		Movers: g.movers, Unrated: g.unrated, OGN: g.ogn, Review: g.review, Fingerprint: g.fingerprint,
	}
}

// replay rebuilds a game from its moves, and reports whether they lead to its stored end.
func (s StoredGame) replay() (*savedGame, bool) {
	play, err := Play{Rules: s.Rules, Position: s.Start, Moves: s.Moves, PlayedOn: s.Ending != mancala.Repetition}.game()
	if err != nil || !s.hasSoundText() {
		return nil, false
	}
	g := &savedGame{
		Header: s.Header, play: play, movers: s.Movers, unrated: s.Unrated, origin: s.Origin, owner: s.Owner,
		ogn: s.OGN, review: s.Review, fingerprint: s.Fingerprint[:min(len(s.Fingerprint), digestBytes)],
	}
	if s.Live != "" && (json.Unmarshal([]byte(s.Live), &g.live) != nil || g.live == nil || g.live.Version != liveVersion) {
		return nil, false
	}
	for _, letter := range s.Undone {
		move, err := play.ParseMove(string(letter))
		if err != nil {
			return nil, false
		}
		g.undone = append(g.undone, move)
	}
	loser := mancala.South
	if s.Winner == mancala.SouthWins {
		loser = mancala.North
	}
	switch s.Ending {
	case mancala.Resignation:
		err = play.Resign(loser)
	case mancala.Forfeit:
		err = play.Forfeit(loser)
	case mancala.Timeout:
		err = play.LoseOnTime(loser)
	case mancala.DrawAgreed:
		err = play.AgreeDraw()
	case mancala.Majority:
		play.ClaimMajority() // unless the rules have
	case mancala.Agreement:
		err = play.Agree()
	default: // the replay brings about the rest
	}
	sound := err == nil && s.Rules != "" && s.Start != "" && play.Ending() == s.Ending && play.Position().String() == s.Position
	if s.Version == 0 && s.Origin == FromFile {
		g.takeStatedEnding()
	}
	return g, sound
}

// hasSoundText finds damage to the end of a long game, which a database may not notice.
func (s StoredGame) hasSoundText() bool {
	return utf8.ValidString(s.OGN) && !strings.ContainsRune(s.OGN, 0)
}

// takeStatedEnding ends a game that version 1 imported as unfinished, though its result or
// its stores say who won. That version wrote a Termination for every ending that it did see.
func (g *savedGame) takeStatedEnding() {
	found, err := readRecord(g.ogn)
	if err != nil || g.play.Over() || len(g.undone) > 0 || !slices.Equal(found.MainLine().Moves(), g.play.Moves()) {
		return
	}
	if stated := found.Game(); g.Revision == 1 || !stated.Ending().ByPlayers() || !strings.Contains(g.ogn, "[Termination ") {
		g.play = stated
	}
}
