package analysis

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// Notes are all that a record says about its game.
type Notes struct {
	Title string `json:"title"`
	Tags  []Tag  `json:"tags"`
	Line  Line   `json:"line"`
}

// Tag is one tag of a record.
type Tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Line is a tree of moves.
type Line struct {
	Comment string      `json:"comment"` // before the first move
	Moves   []NotedMove `json:"moves"`
}

// NotedMove is a move with its comment, and the lines that might replace it.
type NotedMove struct {
	Move       string  `json:"move"`
	Comment    string  `json:"comment"`
	Clock      float64 `json:"clock,omitempty"` // the mover's seconds left
	Variations []Line  `json:"variations"`
	// ReviewNotes are the parts of Comment that a review wrote. A request need not have them.
	ReviewNotes []ReviewNote `json:"reviewNotes,omitzero"`
}

// NotesOf returns the notes of a record.
func NotesOf(found *record.Record) Notes {
	notes := Notes{Title: found.Title(), Line: treeOf(found.MainLine())}
	for _, name := range found.TagNames() {
		if value := found.Tag(name); value != "" {
			notes.Tags = append(notes.Tags, Tag{name, value})
		}
	}
	return notes
}

func treeOf(line *record.Line) Line {
	tree := Line{Comment: line.Comment(0), Moves: []NotedMove{}}
	for i, move := range line.Moves() {
		left, _ := line.Clock(i + 1)
		noted := NotedMove{move.String(), line.Comment(i + 1), left.Seconds(), []Line{}, reviewNotesIn(line.Comment(i + 1))}
		for _, variation := range line.Variations(i + 1) {
			noted.Variations = append(noted.Variations, treeOf(variation))
		}
		tree.Moves = append(tree.Moves, noted)
	}
	return tree
}

// Record returns the tree as a record with the rules, start, title and tags of another.
func (l Line) Record(source *record.Record) (*record.Record, error) {
	game := source.Game()
	moves, err := l.parse(game)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(moves, game.Moves()) { // the same moves keep their resignation or agreement
		if game, err = gameAfter(game.Rules(), game.Start(), moves); err != nil {
			return nil, err
		}
	}
	made := source.WithGame(game)
	return made, l.copyTo(made.MainLine(), game)
}

// parse reads the line's moves, which need a game only for its number of pits.
func (l Line) parse(game *mancala.Game) (moves []mancala.Move, err error) {
	moves = make([]mancala.Move, len(l.Moves))
	for i, noted := range l.Moves {
		if moves[i], err = game.ParseMove(noted.Move); err != nil {
			return nil, err
		}
	}
	return moves, nil
}

func (l Line) copyTo(line *record.Line, game *mancala.Game) error {
	line.SetComment(0, l.Comment)
	for i, noted := range l.Moves {
		if line.SetComment(i+1, noted.Comment); noted.Clock > 0 {
			line.SetClock(i+1, time.Duration(math.Round(min(noted.Clock, 1e8)*1000))*time.Millisecond)
		}
		for _, tree := range noted.Variations {
			moves, err := tree.parse(game)
			if err != nil {
				return err
			}
			variation, err := line.AddVariation(i+1, moves...)
			if err != nil {
				return err
			}
			if err := tree.copyTo(variation, game); err != nil {
				return err
			}
		}
	}
	return nil
}

// betterLineLength is enough of a better line to show the idea, beyond its first turn.
const betterLineLength = 8

// Annotate adds a review to the record of its game: each player's accuracy and the losses as tags,
// and for each flagged move a comment, with the better line as a variation. Its sentences
// replace those of any earlier review.
func (r *Review) Annotate(lang i18n.Language, found *record.Record) error {
	main := found.MainLine()
	RemoveReviewNotes(main)
	for i, j := range r.Moves {
		if j.Verdict == Best {
			continue
		}
		main.SetComment(i+1, JoinTexts(main.Comment(i+1), noteOn(lang, j, i+1 == r.TurningPoint)))
		if slices.ContainsFunc(main.Variations(i+1), func(l *record.Line) bool { return l.Moves()[0] == j.line[0] }) {
			continue
		}
		if _, err := main.AddVariation(i+1, j.line[:min(len(j.line), len(firstTurnOf(j.line))+betterLineLength)]...); err != nil {
			return err
		}
	}
	return errors.Join(found.SetTag(LossesTag, r.LossesText()), found.SetTag("SouthAccuracy", strconv.Itoa(r.South.Accuracy)),
		found.SetTag("NorthAccuracy", strconv.Itoa(r.North.Accuracy)))
}
