package model

// Change is one transaction: a store saves all of it or none, and it is on disk once the call
// returns. Each record carries its new revision. If the stored one is not the revision before
// that, or is there although the new one is 1, the store refuses the change with [ErrStale].
type Change struct {
	// By is stored as a person and a session if they are a newcomer.
	By Caller
	// Items are private games with their entries. Of a game between friends only the entry is
	// saved, and the game must still be at its revision.
	Items []Item
	// Shared are games between friends, which only a server's store takes.
	Shared    []SharedGame
	Documents []Document
	// Event is the index of an event among the documents, which only a host keeps. The change is
	// stale if another person owns an event with that ID.
	Event *EventIndex
	// Ratings are those that a result changes. Each must follow the stored one by one game.
	Ratings []Rating
	// Seeks become the change's game between friends, and must still be open. Their people's
	// other real-time seeks are withdrawn if these are real-time too.
	Seeks []Seek

	// KeepsGameRevision says that the private games stay at their revisions, and only their entries get
	// the next. A request that was made from such a game before the change is then still accepted.
	KeepsGameRevision bool
	// CheckQuota refuses the change with [ErrOverQuota] if it leaves any visitor whose entries or
	// documents it saves over their quota. Their trash is emptied first if that makes room, the
	// oldest deletion first.
	CheckQuota bool
	// CheckOpenGames refuses it with [ErrTooManyOpenGames] if a player of one of its open games
	// then has more than [MaxOpenGames].
	CheckOpenGames bool
}

// GameRevisionBefore returns the revision at which one of the change's private games must be stored.
func (c *Change) GameRevisionBefore(game *Game) int64 {
	if c.KeepsGameRevision {
		return game.Revision
	}
	return game.Revision - 1
}

// SharedGame is a change to a game between friends.
type SharedGame struct {
	Game Game
	// MovesOnly says that its seats have not changed and it has not ended, which spares a move
	// most of the writing.
	MovesOnly bool
	Entries   []Entry // of its players, where they change
}
