package habits

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// maxExamples is the size of a practice set.
const maxExamples = 10

// Habit is all of a player's mistakes and blunders that have one kind of reason.
type Habit struct {
	Kind   reasons.Kind `json:"kind"`
	Title  string       `json:"title"`
	Advice string       `json:"advice"`
	Count  int          `json:"count"`
	// Examples are the costliest of them, each in a different position. They are also the practice set.
	Examples []Example `json:"examples"`
}

// Example is a mistake as its review judged it, and where it was made.
type Example struct {
	analysis.Judgement
	Game     library.Summary `json:"game"`
	Number   int             `json:"number"`   // of the move, from 1
	Start    string          `json:"start"`    // the game's first position
	Moves    string          `json:"moves"`    // up to and with the mistake
	Position string          `json:"position"` // in which it was played
	Before   analysis.Board  `json:"before"`   // the seeds of that position

	Rules  mancala.Rules `json:"-"`
	Played mancala.Move  `json:"-"`
}

// reviewedGame is a game with its review, and the sides that the player had in it.
type reviewedGame struct {
	summary library.Summary
	state   *game.State
	review  *analysis.Review
	sides   []mancala.Side
}

// mistake is a move of a game, by its index.
type mistake struct {
	game  *reviewedGame
	index int
}

func (m mistake) judgement() *analysis.Judgement { return &m.game.review.Moves[m.index] }

// group sorts the player's mistakes and blunders into habits, the commonest first.
func group(lang i18n.Language, games []*reviewedGame) []Habit {
	byKind := map[reasons.Kind][]mistake{}
	for _, played := range games {
		for i, move := range played.state.Board.Moves() {
			if reason := played.review.Moves[i].Reason; reason != nil && slices.Contains(played.sides, played.state.PlayerOf(i, move)) {
				byKind[reason.Kind] = append(byKind[reason.Kind], mistake{played, i})
			}
		}
	}
	habits := []Habit{}
	for kind, mistakes := range byKind {
		habits = append(habits, Habit{kind, kind.Title(lang), kind.Advice(lang), len(mistakes), examplesOf(mistakes)})
	}
	order.Sort(habits, func(a, b Habit) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(b.Examples[0].ChanceLost, a.Examples[0].ChanceLost), cmp.Compare(a.Kind, b.Kind))
	})
	return habits
}

// examplesOf returns the mistakes that lost the most winning chances. Of equal ones, the first listed comes first.
func examplesOf(mistakes []mistake) (examples []Example) {
	order.Stable(mistakes, func(a, b mistake) int { return cmp.Compare(b.judgement().ChanceLost, a.judgement().ChanceLost) })
	for _, m := range mistakes {
		board := m.game.state.Board
		position := board.History()[m.index]
		isRepeat := func(e Example) bool { return e.Position == position.String() && e.Rules == board.Rules() }
		if slices.ContainsFunc(examples, isRepeat) {
			continue
		}
		examples = append(examples, Example{
			Judgement: *m.judgement(), Game: m.game.summary, Number: m.index + 1,
			Start: board.Start().String(), Moves: mancala.FormatMoves(board.Moves()[:m.index+1]),
			Position: position.String(), Before: analysis.BoardOf(position),
			Rules: board.Rules(), Played: board.Moves()[m.index],
		})
		if len(examples) == maxExamples {
			break
		}
	}
	return examples
}
