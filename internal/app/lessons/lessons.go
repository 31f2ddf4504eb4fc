// Package lessons holds a course of interactive lessons and strategy tips for each game.
//
// The texts never name a pit or a direction, since labels and the way round are
// display settings. The tests prove each step's answers and every number in a text.
package lessons

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Course teaches one game. It marshals to the JSON of docs/reference/http-api.md.
type Course struct {
	Game    string   `json:"game"`
	Lessons []Lesson `json:"lessons"`
	Tips    []Tip    `json:"tips"`
}

// Lesson is a few steps that build one idea.
type Lesson struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Steps   []Step `json:"steps"`
	Puzzles bool   `json:"puzzles"` // some follow it
}

// Step is a task for South.
type Step struct {
	ID       string   `json:"id"` // by which [Progress] knows it
	Title    string   `json:"title"`
	Position string   `json:"position"`
	Text     string   `json:"text"`
	Answers  []string `json:"answers"` // every list of moves that does the task, with North's replies
	// Replies has North's moves after some lists of moves: those of the answers, and the
	// captures that punish a wrong move.
	Replies map[string]string `json:"replies"`
	Success string            `json:"success"`
	Hint    string            `json:"hint"`
}

// Outline is a lesson without its steps' texts and positions, for a list of lessons.
type Outline struct {
	Game    string   `json:"game"`
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Summary string   `json:"summary"`
	Steps   []string `json:"steps"`   // their IDs
	Puzzles bool     `json:"puzzles"` // some follow it
}

// Introduction is a short selection from a course, in which North never moves.
type Introduction struct {
	Game  string `json:"game"`
	Rules string `json:"rules"`
	Steps []Step `json:"steps"`
	Tips  []Tip  `json:"tips"`
}

// CourseOf returns the course of the game with the given name, if there is one.
func CourseOf(lang i18n.Language, game string) (Course, bool) {
	if _, ok := courses[game]; !ok {
		return Course{}, false
	}
	rules, _ := mancala.ParseRules(game) // every course is of a preset
	found := Course{Game: game, Tips: TipsFor(lang, rules, true)}
	for _, lesson := range lessonsOf(game) {
		outline := lesson.outline(lang, game)
		steps := make([]Step, len(lesson.tasks))
		for i, task := range lesson.tasks {
			text := func(part string) string { return lang.Text("lesson." + task.name + "." + part) }
			steps[i] = Step{
				ID: outline.Steps[i], Position: task.position, Answers: slices.Clone(task.answers), Replies: task.replies(rules),
				Title: text("title"), Text: text("text"), Success: text("success"), Hint: text("hint"),
			}
		}
		found.Lessons = append(found.Lessons, Lesson{lesson.name, outline.Title, outline.Summary, steps, outline.Puzzles})
	}
	return found, true
}

// Outlines returns the lessons of every game, in order.
func Outlines(lang i18n.Language) []Outline {
	var outlines []Outline
	for _, rules := range mancala.Games() {
		for _, lesson := range lessonsOf(rules.Name()) {
			outlines = append(outlines, lesson.outline(lang, rules.Name()))
		}
	}
	return outlines
}

// IntroductionTo returns the introduction to the game with the given name, if there is one.
func IntroductionTo(lang i18n.Language, game string) (Introduction, bool) {
	course, ok := CourseOf(lang, game)
	earlier := len(strings.Fields(courses[courses[game].follows].basics))
	steps := make([]Step, earlier+len(strings.Fields(courses[game].basics)))
	for _, lesson := range course.Lessons {
		for _, step := range lesson.Steps {
			if owner, place, isBasic := basicStep(step.ID); isBasic {
				if owner == game {
					place += earlier
				}
				step.Replies = map[string]string{}
				steps[place] = step
			}
		}
	}
	return Introduction{game, game, steps, course.Tips}, ok
}

// ownedLesson is a lesson with the game that its steps' IDs name.
type ownedLesson struct {
	lesson
	owner string
}

// lessonsOf returns all those of a game's course, in order.
func lessonsOf(game string) (all []ownedLesson) {
	for _, owner := range []string{courses[game].follows, game} {
		for _, lesson := range courses[owner].lessons {
			all = append(all, ownedLesson{lesson, owner})
		}
	}
	return all
}

func (l ownedLesson) outline(lang i18n.Language, game string) Outline {
	outline := Outline{Game: game, Name: l.name, Title: lang.Text("course." + l.name + ".title"), Summary: lang.Text("course." + l.name + ".summary")}
	outline.Puzzles = themes[l.name] != nil
	for _, task := range l.tasks {
		id := task.name
		if place := slices.Index(strings.Fields(courses[l.owner].basics), task.name); place >= 0 {
			id = strconv.Itoa(place)
		}
		outline.Steps = append(outline.Steps, l.owner+"."+id)
	}
	return outline
}

// basicStep returns the game of a step's ID, and the step's place in the introduction if it has one.
func basicStep(id string) (game string, place int, isBasic bool) {
	game, name, _ := strings.Cut(id, ".")
	place, err := strconv.Atoi(name)
	return game, place, err == nil
}
