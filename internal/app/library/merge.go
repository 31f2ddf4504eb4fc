package library

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// merged is what two copies of one game make together.
type merged struct {
	Saved
	changed  bool
	conflict error // says what could not simply be joined, or is nil
}

// merge takes a file's copy of a game into the library's. The longer of two lines that agree
// wins, notes are joined, and a line that forks is kept as a variation. A game between friends
// that is stored here, or one that its match has gone on from, keeps its moves and its result whatever a file says.
func merge(ours Saved, theirs incoming) (result merged, err error) {
	ourRecord, err := ours.Record()
	if err != nil {
		return result, err
	}
	takesTheirs, conflict := compareCourses(ours.Board, theirs.state.Board, ours.IsShared() || ours.Match.Continued)
	// A swap changes who plays on, so it is a fork, unless it is all that the other copy adds.
	if isTaken := theirs.state.Swap == model.SwapTaken; takesTheirs && ours.Swap == model.SwapTaken && !isTaken {
		takesTheirs, conflict = false, i18n.NewError("import-forked", i18n.Values{"number": 1})
	} else if isTaken && ours.SwapIsOpen() && conflict == nil && !ours.IsShared() {
		takesTheirs = true
	}
	next, theirRecord := ours.State, theirs.record
	if takesTheirs {
		next = withCourseOf(ours.State, theirs.state)
	}
	if joined := *next; !ours.IsShared() {
		joined.RatedAs = game.JoinRatedAs(ours.RatedAs, theirs.state.RatedAs)
		next = &joined
	}
	// Only one review is kept: the better one, or else that of the copy whose moves are kept.
	ourRank, theirRank := rankReview(ourRecord, ours.Entry.Review, next.Board), rankReview(theirRecord, theirs.review, next.Board)
	switch {
	case ourRank == noReview || theirRank == noReview:
	case theirRank > ourRank || theirRank == ourRank && takesTheirs:
		ourRecord, err = withoutReview(ourRecord)
	default:
		theirRecord, err = withoutReview(theirRecord)
	}
	if err != nil {
		return result, err
	}
	base, other := ourRecord, theirRecord
	if takesTheirs {
		base, other = other, base
	}

	root := &node{}
	root.addMoves(next.Board.Moves())
	root.add(analysis.NotesOf(ourRecord).Line)
	gained := root.add(analysis.NotesOf(theirRecord).Line)
	board := next.Board
	if len(board.Moves()) == 0 && len(root.children) > 0 { // its moves were undone, and live on in its notes
		board = base.Game()
	}
	made, err := root.recordOf(board, base)
	if err != nil {
		return result, err
	}
	gained = joinHeaders(made, other) || gained

	result = merged{Saved: ours.With(next), changed: takesTheirs || gained || next.RatedAs != ours.RatedAs}
	if result.changed || conflict == errEndingsDiffer { //nolint:errorlint // it is never wrapped
		result.conflict = conflict
	}
	if result.changed {
		err = result.tag(made)
		result.Entry.Notes = textOf(made)
	}
	if result.Entry.Review == "" && theirs.review != "" && slices.Equal(next.Board.Moves(), theirs.state.Board.Moves()) {
		result.Entry.Review, result.changed = theirs.review, true
	}
	return result, err
}

// What a copy of a game has of a review, from the least to the most.
const (
	noReview       = iota
	outdatedReview // notes from when the game had other moves
	reviewInNotes  // notes and tags for the game's moves
	storedReview   // and the verdict on every move
)

func rankReview(found *record.Record, stored string, board *mancala.Game) int {
	tagged, sameMoves := found.Tag(analysis.LossesTag) != "", slices.Equal(found.MainLine().Moves(), board.Moves())
	switch {
	case sameMoves && tagged && stored != "":
		return storedReview
	case sameMoves && tagged:
		return reviewInNotes
	case analysis.HasReviewNotes(found.MainLine()):
		return outdatedReview
	}
	return noReview
}

// withoutReview returns a copy of a record that lacks a review's sentences and tags.
func withoutReview(found *record.Record) (*record.Record, error) {
	made, err := analysis.NotesOf(found).Line.Record(found)
	if err == nil {
		analysis.RemoveReviewNotes(made.MainLine())
		dropReview(made)
	}
	return made, err
}

var (
	errEndingsDiffer = i18n.NewError("import-endings-differ", nil)
	errEndingDropped = i18n.NewError("import-ending-dropped", nil)
)

// compareCourses reports whether their moves and end replace ours, and any conflict between the two.
func compareCourses(ours, theirs *mancala.Game, oursIsFinal bool) (takesTheirs bool, conflict error) {
	own, other, common := ours.Moves(), theirs.Moves(), 0
	for common < min(len(own), len(other)) && own[common] == other[common] {
		common++
	}
	switch {
	case common < len(other) && (common < len(own) || oursIsFinal):
		return false, i18n.NewError("import-forked", i18n.Values{"number": mancala.MoveNumbers(other)[common].Round})
	case common < len(other) && ours.Ending().ByPlayers():
		return true, errEndingDropped
	case common < len(other):
		return true, nil
	case !theirs.Over() || sameCourse(ours, theirs) || common < len(own) && !theirs.Ending().ByPlayers():
		return false, nil
	case common == len(own) && !ours.Over() && !oursIsFinal:
		return true, nil
	}
	return false, errEndingsDiffer
}

// withCourseOf returns our game with their moves, end and players.
func withCourseOf(ours, theirs *game.State) *game.State {
	next := *ours
	next.Board, next.Undone, next.Unrated = theirs.Board, theirs.Undone, ours.Unrated || theirs.Unrated
	ourSeats := ours.Seats
	if next.Swap = theirs.Swap; (ours.Swap == model.SwapTaken) != (theirs.Swap == model.SwapTaken) {
		ourSeats[0], ourSeats[1] = ourSeats[1], ourSeats[0]
	}
	for side, seat := range theirs.Seats {
		if seat.IsHuman() && seat.Person == "" {
			seat.Person = ourSeats[side].Person
		}
		next.Seats[side] = seat
	}
	return &next
}

// joinHeaders gives a record another's title, and the tags that it lacks. It reports whether that gained anything.
func joinHeaders(made, other *record.Record) (gained bool) {
	ownedByGame := slices.Concat(levelTags[:], playerTags[:], moverTags[:], nameTags[:], matchTags, []string{swapTag, idTag, kindTag, sourceTag, ratedTag, ratedAsTag, "Reason"})
	if !slices.Equal(made.MainLine().Moves(), other.MainLine().Moves()) {
		ownedByGame = append(ownedByGame, analysis.ReviewTags()...)
	}
	for _, name := range other.TagNames() {
		if value := other.Tag(name); value != "" && made.Tag(name) == "" && !slices.Contains(ownedByGame, name) {
			gained = made.SetTag(name, value) == nil || gained // a tag that restates the game cannot be set
		}
	}
	title, opening := made.Title(), made.MainLine().Comment(0)
	if made.SetTitle(analysis.JoinTexts(title, other.Title())); len(other.MainLine().Moves()) == 0 {
		made.MainLine().SetComment(0, analysis.JoinTexts(opening, other.MainLine().Comment(0)))
	}
	return gained || made.Title() != title || made.MainLine().Comment(0) != opening
}

// adopt marks a game as the person's own, if an archive says that it is. It reports whether that changed anything.
func (s *Saved) adopt(theirs incoming) bool {
	if s.IsShared() || s.Entry.Origin != model.FromFile || theirs.origin == model.FromFile {
		return false
	}
	state := *s.State
	state.Created = theirs.state.Created // which gives it its place in the playing rating
	for side, seat := range theirs.state.Seats {
		state.Seats[side].Person = seat.Person
	}
	s.State, s.Entry.Origin = &state, theirs.origin
	return true
}
