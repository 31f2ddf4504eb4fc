package tui

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// LearnConfig says which course to take.
type LearnConfig struct {
	Rules   mancala.Rules
	Course  lessons.Course
	Lesson  int // the place of the lesson to start with, or -1 for the person's next
	Display Display
	Lang    i18n.Language
	App     *app.App
}

// courseRun goes through a course. Its methods return io.EOF when the learner has left.
type courseRun struct {
	*puzzleRun
	course   lessons.Course
	account  *account.Service
	progress lessons.Progress
}

// Learn takes a course as plain text, one move or command a line: each lesson, and then its
// puzzles. Each step is saved as soon as it is solved. A refused line is explained on errs.
func Learn(ctx context.Context, config LearnConfig, in io.Reader, out, errs io.Writer) error {
	puzzles := PuzzleConfig{Rules: config.Rules, Display: config.Display, Lang: config.Lang, Training: config.App.Training}
	r := &courseRun{puzzleRun: &puzzleRun{puzzles, newConsole(ctx, config.Lang, in, out, errs), ctx}, course: config.Course, account: config.App.Account}
	return r.outcome(r.takeFrom(config.Lesson))
}

// ListCourse names a course's lessons, one a line, and marks those that are done and the next.
func ListCourse(lang i18n.Language, course lessons.Course, progress lessons.Progress) string {
	var lines []string
	done, nameWidth := 0, 12
	for _, lesson := range course.Lessons {
		nameWidth = max(nameWidth, len(lesson.Name))
	}
	for i, lesson := range course.Lessons {
		mark := " "
		if progress.NextStep(lesson) < 0 {
			mark, done = "✓", done+1
		} else if i == progress.NextLesson(course) {
			mark = "→"
		}
		lines = append(lines, fmt.Sprintf("  %s %*d %-*s %s", mark, len(strconv.Itoa(len(course.Lessons))), i+1, nameWidth, lesson.Name, lesson.Title))
	}
	count := lang.Text("page.course.count", i18n.Values{"done": done, "all": len(course.Lessons)})
	return fmt.Sprintf("%s (%s) · %s\n%s", bold.Render(lang.Text("game."+course.Game)), course.Game, count, strings.Join(lines, "\n"))
}

func (r *courseRun) takeFrom(place int) (err error) {
	if r.progress, err = r.account.CourseProgress(r.ctx, r.caller()); err != nil {
		return err
	}
	if place < 0 {
		place = max(r.progress.NextLesson(r.course), 0)
	}
	r.print(ListCourse(r.Lang, r.course, r.progress), "")
	seat := "terminal.learn.side"
	if r.Rules.FourRows() {
		seat = "terminal.learn.rows"
	}
	r.say(r.Lang.Text(seat, i18n.Values{"name": sideName(r.Lang, mancala.South)}), describeNotation(r.Lang, r.Rules))
	r.listLessonCommands()
	for ; place < len(r.course.Lessons); place = r.following(place) {
		if err := r.take(place); err != nil || r.writeErr != nil {
			return err
		}
	}
	if r.progress.NextLesson(r.course) >= 0 { // some step was skipped
		r.print("", ListCourse(r.Lang, r.course, r.progress))
		return nil
	}
	r.print("", r.Lang.Text("page.course.done"))
	r.say(r.Lang.Text("page.lesson.tips"))
	for _, tip := range r.course.Tips {
		r.print("")
		r.say(tip.Title+".", tip.Text)
	}
	return nil
}

// following returns the place of the next lesson that is not done or, if none is left, of the next lesson.
func (r *courseRun) following(place int) int {
	later := lessons.Course{Lessons: r.course.Lessons[place+1:]}
	return place + 1 + max(r.progress.NextLesson(later), 0)
}

func (r *courseRun) listLessonCommands() {
	r.say(askForCommands(r.Lang, r.Rules, "hint, board, next, rules, help, quit"))
}

// take goes through a lesson from its first step that is still to do, and then through its puzzles.
func (r *courseRun) take(place int) error {
	lesson := r.course.Lessons[place]
	r.print("", r.Lang.Text("terminal.learn.lesson", i18n.Values{"number": place + 1, "all": len(r.course.Lessons), "title": lesson.Title}))
	for i := max(r.progress.NextStep(lesson), 0); i < len(lesson.Steps); i++ {
		r.print("", fmt.Sprintf("%d/%d · %s", i+1, len(lesson.Steps), lesson.Steps[i].Title))
		if err := r.exercise(lesson.Steps[i]); err != nil {
			return err
		}
	}
	if r.progress.NextStep(lesson) >= 0 {
		return nil
	} else if !lesson.Puzzles {
		r.print("", r.Lang.Text("page.lesson.done")+".")
		return nil
	}
	all, err := r.Training.Puzzles(r.ctx, r.caller(), training.PuzzlesRequest{Rules: r.course.Game})
	if err != nil {
		return err
	} else if all.Warning != "" {
		r.printError(all.Warning)
	}
	r.print("")
	r.say(r.Lang.Text("page.lesson.done")+".", r.Lang.Text("page.lesson.practise"))
	for i, puzzle := range lessons.PuzzlesAfter(r.course.Game, lesson.Name, all.Puzzles) {
		if err := r.offer(game.Spec{Rules: r.course.Game, Position: puzzle.Position.String()}, i == 0); err != nil {
			return err
		}
	}
	return nil
}

// exercise asks for moves until a step is solved or skipped.
func (r *courseRun) exercise(step lessons.Step) error {
	position, _ := r.Rules.ParsePosition(step.Position) // a test plays every step
	start, _ := mancala.NewGameFrom(r.Rules, position)
	board := start.Clone()
	r.showStep(board, step.Text)
	for r.writeErr == nil {
		line, err := r.readLine()
		if err != nil {
			return err
		}
		switch strings.ToLower(line) {
		case "":
		case "q", "quit":
			return io.EOF
		case "n", "next":
			return nil
		case "hint":
			r.say(step.Hint)
		case "board":
			r.showStep(board, step.Text)
		case "?", "rules":
			r.print(RulesPage(r.Lang, r.Rules, usualWidth-1))
		case "help":
			r.listLessonCommands()
		default:
			if refusal := r.playWithReplies(board, step, line); refusal != nil {
				if err := r.reportInputError(refusal); err != nil {
					return err
				}
			} else if played := mancala.FormatMoves(board.Moves()); slices.Contains(step.Answers, played) {
				r.drawStep(board)
				r.say("✓", step.Success)
				r.progress, err = r.account.AddSolvedStep(r.ctx, r.caller(), account.SolvedStep{ID: step.ID})
				return err
			} else if slices.ContainsFunc(step.Answers, func(answer string) bool { return beginsWith(answer, played) }) {
				r.showStep(board, r.Lang.Text("page.puzzle.goOn"))
			} else {
				board = start.Clone()
				r.showStep(board, r.Lang.Text("terminal.learn.again"), step.Hint)
			}
		}
	}
	return nil
}

// beginsWith reports whether a list of moves begins with another.
func beginsWith(list, start string) bool {
	moves, first := mancala.SplitMoves(list), mancala.SplitMoves(start)
	return len(first) <= len(moves) && slices.Equal(moves[:len(first)], first)
}

// playWithReplies plays the learner's move and North's replies to it, and tells what each does.
func (r *courseRun) playWithReplies(board *mancala.Game, step lessons.Step, text string) error {
	labels := r.Display.labeller(r.Rules)
	move, err := r.readMove(board, labels, text)
	if err != nil {
		return err
	} else if err := labels.check(board, move); err != nil {
		return err
	}
	replies, err := mancala.ParseMoves(step.Replies[mancala.FormatMoves(append(board.Moves(), move))])
	for _, move := range slices.Insert(replies, 0, move) {
		story := []string{r.Lang.Text("terminal.played", i18n.Values{"name": sideName(r.Lang, move.Side()), "move": labels.written(board, move)})}
		_ = board.Play(move) // it is legal
		for _, cue := range analysis.NamedView(r.Lang, analysis.Names{}, board).Last.Cues {
			story = append(story, cue.Text)
		}
		r.say(story...)
	}
	return err
}

func (r *courseRun) drawStep(board *mancala.Game) {
	r.print(newBoardDrawing(r.Lang, board, r.Display).draw(usualWidth))
}

func (r *courseRun) showStep(board *mancala.Game, sentences ...string) {
	r.drawStep(board)
	r.say(sentences...)
	r.print(askForMove(r.Lang, board, r.Display.labeller(r.Rules)))
}
