// Package record reads and writes games in OGN, the format of the Oware program
// Aualé, for any rules that package mancala knows.
//
//	[Variant "Oware Abapa"]
//	[South "Ama"]
//	[Result "*"]
//
//	1. F f 2. B e { A quiet move. } ( 2... c ) 3. B c 4. D a+2 *
//
// A [Record] is a game with its tags, comments and variations. [New] makes one
// from a game, [Write] writes it, and a [Reader] takes them from a file one by one.
// The reader also takes score sheets, PlayStrategy's PGN, and PlayOK's games
// of Toguz kumalak, which [WritePlayOK] writes too. It refuses a game with a word that it
// does not understand, or whose marks, numbers or result contradict its moves.
//
// A four-row game has moves such as A6L, and no score: its result is 1-0, 0-1 or 1/2-1/2.
package record

import (
	"maps"
	"slices"

	"github.com/sower/sower/mancala"
)

// MaxFileSize is the most bytes that a [Reader] takes from one file.
const MaxFileSize = 256 << 20

// MaxGameSize is the most bytes of one game, unless [Reader.SetGameLimit] sets another limit.
const MaxGameSize = 8 << 20

// A game is held in memory whole, so its parts are limited too.
const (
	maxTokens = 1_000_000 // moves, comments and the like, variations included
	maxTags   = 10_000
	maxTitle  = 64 << 10 // bytes
	maxDepth  = 64       // variations within variations
)

// Record is one game with everything written about it. It comes from [New] or a
// [Reader]. Its text never holds control characters, so it is safe to show in a terminal.
type Record struct {
	game             *mancala.Game
	title            string
	tags             map[string]string
	main             *Line
	warnings         []error
	usesDefaultRules bool          // the file did not name its rules
	cursor           *mancala.Game // where the last variation was added; see gameAfterPath
}

// New returns a record of a game as it stands now.
func New(game *mancala.Game) *Record {
	r := &Record{game: game.Clone(), tags: map[string]string{}}
	r.main = &Line{record: r, moves: game.Moves(), gains: gains(game)}
	r.completeTags(game.Rules())
	return r
}

// WithGame returns a record of a game with r's title and tags, and no comments or variations. If
// the game differs from r's, the tags that are derived from it, such as Result, are updated.
func (r *Record) WithGame(game *mancala.Game) *Record {
	made := New(game)
	made.title, made.tags = r.title, maps.Clone(r.tags)
	if !sameGame(r.game, game) {
		for _, name := range []string{tagResult, tagTermination, tagReason} {
			delete(made.tags, name)
		}
		made.completeTags(game.Rules())
	}
	return made
}

func sameGame(a, b *mancala.Game) bool {
	return a.Rules().Equal(b.Rules()) && a.Start() == b.Start() && slices.Equal(a.Moves(), b.Moves()) &&
		a.Ending() == b.Ending() && a.Winner() == b.Winner()
}

// Game returns the game after the main line. If a file plays on after a store has
// passed half the seeds, its rules have majority=no, whatever the Variant tag says.
func (r *Record) Game() *mancala.Game { return r.game.Clone() }

// MainLine returns the moves that were played, with their comments and variations.
func (r *Record) MainLine() *Line { return r.main }

// Title returns the text that stood above the tags, on one line.
func (r *Record) Title() string { return r.title }

// NamesRules reports whether the file stated the game's rules. If not, they are the reader's
// default.
func (r *Record) NamesRules() bool { return !r.usesDefaultRules }

// SetTitle sets the text above the tags. Brackets that could open a tag become parentheses.
func (r *Record) SetTitle(text string) { r.title = sanitizeTitle(text) }

// Warnings returns what the file said that its moves do not bear out. Each is an [*Error]. A
// [Reader] refuses most such games: it reads them only if they are laid out as [Write] lays them
// out, or if a score is right but names no winner.
func (r *Record) Warnings() []error { return slices.Clone(r.warnings) }

// newGameWithoutMajority starts a game with majority=no. It has the same legal moves as the given
// rules but does not stop at a majority, so it can follow any line of a record.
func newGameWithoutMajority(rules mancala.Rules, start mancala.Position) (*mancala.Game, error) {
	if rules.FourRows() {
		return mancala.NewGameFrom(rules, start)
	}
	rules, err := rules.With("majority", "no")
	if err != nil {
		return nil, err
	}
	return mancala.NewGameFrom(rules, start)
}

// gameAfterPath returns a game without the majority rule after the given moves from the start. It
// reuses the game of the previous call and replays only the moves that differ, because a review
// adds thousands of variations to a long game.
func (r *Record) gameAfterPath(path []mancala.Move) (game *mancala.Game, err error) {
	if r.cursor == nil {
		if r.cursor, err = newGameWithoutMajority(r.game.Rules(), r.game.Start()); err != nil {
			return nil, err
		}
	}
	played, shared := r.cursor.Moves(), 0
	for shared < min(len(played), len(path)) && played[shared] == path[shared] {
		shared++
	}
	for range played[shared:] {
		r.cursor.Undo()
	}
	return r.cursor, playAll(r.cursor, path[shared:])
}

func playAll(game *mancala.Game, moves []mancala.Move) error {
	for _, move := range moves {
		if err := game.PlayOn(move); err != nil {
			return err
		}
	}
	return nil
}

// gains returns the seeds that each move of a game added to the mover's store.
func gains(game *mancala.Game) []int {
	if game.Ending() == mancala.Agreement { // its sweep belongs to no move
		game = game.Clone()
		game.Undo()
	}
	positions := append(game.History(), game.Position())
	all := make([]int, len(positions)-1)
	for i, before := range positions[:len(all)] {
		all[i] = positions[i+1].Store(before.Turn()) - before.Store(before.Turn())
	}
	return all
}
