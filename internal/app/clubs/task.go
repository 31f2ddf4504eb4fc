package clubs

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// task is one position of an assignment: a puzzle, a step of a lesson, or a mistake from a game.
// The host judges each try, so that a pupil's browser never has an answer.
type task struct {
	Rules    mancala.Rules    `json:"rules"`
	Position mancala.Position `json:"position"`

	// Puzzle is kept whole, so that a later version's puzzles cannot change what was set.
	Puzzle *puzzles.Puzzle `json:"puzzle,omitzero"`
	Step   string          `json:"step,omitzero"` // its ID
	// Played is the mistake, and Good the moves that mend it.
	Played string   `json:"played,omitzero"`
	Good   []string `json:"good,omitzero"`
}

// Task is what a pupil is asked.
type Task struct {
	Rules    mancala.Rules    `json:"rules"`
	Position mancala.Position `json:"position"`
	Board    analysis.Board   `json:"board"`
	Turn     string           `json:"turn" enum:"south,north"`
	Title    string           `json:"title"`
	Text     string           `json:"text"`
}

// step returns that of a lesson, or the zero value.
func (t *task) step(lang i18n.Language) lessons.Step {
	_, step := t.lesson(lang)
	return step
}

// lesson is step with the title of its lesson.
func (t *task) lesson(lang i18n.Language) (title string, step lessons.Step) {
	if t.Step == "" {
		return "", step
	}
	course, _ := lessons.CourseOf(lang, t.Rules.String())
	for _, lesson := range course.Lessons {
		if at := slices.IndexFunc(lesson.Steps, func(step lessons.Step) bool { return step.ID == t.Step }); at >= 0 {
			return lesson.Title, lesson.Steps[at]
		}
	}
	return "", step
}

func (t *task) view(lang i18n.Language) Task {
	v := Task{Rules: t.Rules, Position: t.Position, Board: analysis.BoardOf(t.Position), Turn: t.Position.Turn().String()}
	switch step := t.step(lang); {
	case t.Puzzle != nil:
		v.Title = t.Puzzle.Task(lang)
	case t.Step != "":
		v.Title, v.Text = step.Title, step.Text
	default:
		v.Title, v.Text = lang.Text("club.mistake.title"), lang.Text("club.mistake.text")
	}
	return v
}

// answers returns every list of moves that does the task, with the opponent's replies.
func (t *task) answers() []string {
	switch {
	case t.Puzzle != nil:
		return []string{t.Puzzle.Line}
	case t.Step != "":
		return t.step(i18n.English).Answers
	}
	return t.Good
}

// Verdict is what a try comes to.
type Verdict string

// The verdicts.
const (
	Wrong  Verdict = "wrong"
	GoOn   Verdict = "go-on"
	Solved Verdict = "solved"
)

// Outcome is the answer to a try.
type Outcome struct {
	Verdict Verdict `json:"verdict"`
	Moves   string  `json:"moves"` // those of the try, and then the opponent's replies, or a solved tactic or quick win played to its point
	Text    string  `json:"text"`
	// Reason says why a puzzle's solution is right or a move is wrong. It has no line.
	Reason *reasons.Reason `json:"reason,omitzero"`
}

// judge answers legal moves from the task's position, of which the last is the pupil's.
func (t *task) judge(lang i18n.Language, moves []mancala.Move) Outcome {
	tried, step := mancala.FormatMoves(moves), t.step(lang)
	outcome := Outcome{Verdict: Wrong, Moves: mancala.JoinMoves(tried, step.Replies[tried]), Text: step.Hint}
	for _, answer := range t.answers() {
		line, _ := mancala.ParseMoves(answer) // it has been checked
		if len(line) < len(moves) || !slices.Equal(line[:len(moves)], moves) {
			continue
		}
		end := len(moves)
		for end < len(line) && line[end].Side() != t.Position.Turn() {
			end++
		}
		if outcome = (Outcome{Verdict: GoOn, Moves: mancala.FormatMoves(line[:end])}); end == len(line) {
			outcome.Verdict, outcome.Text = Solved, step.Success
			break
		}
	}
	if t.Puzzle != nil && outcome.Verdict != GoOn {
		outcome.explain(t.Puzzle.Sheet(lang), moves)
		if outcome.Verdict == Solved && t.Puzzle.Turns > 0 {
			outcome.Moves = mancala.JoinMoves(outcome.Moves, t.Puzzle.Continuation)
		}
	} else if outcome.Verdict == Wrong && tried == t.Played {
		outcome.Text = lang.Text("club.mistake.again")
	}
	return outcome
}

func (o *Outcome) explain(sheet puzzles.Sheet, moves []mancala.Move) {
	reason, last := sheet.Reason, len(moves)-1
	if o.Verdict == Wrong {
		before := slices.DeleteFunc(slices.Clone(moves[:last]), func(move mancala.Move) bool { return move.Side() != moves[last].Side() })
		line, _ := mancala.ParseMoves(sheet.Line) // it has been checked
		if !slices.Equal(line[:min(last, len(line))], moves[:last]) || len(before) >= len(sheet.Wrong) {
			return
		}
		refutation := sheet.Wrong[len(before)][moves[last].String()]
		o.Text, reason = refutation.Text, refutation.Reason
	}
	if reason.Line = ""; reason.Text != "" {
		o.Reason = &reason
	}
}
