// Package lessons holds a short interactive lesson and strategy tips for each game.
//
// The texts never name a pit or a direction, since labels and the way round are
// display settings. The tests prove each step's answers and every number in a text.
package lessons

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Lesson teaches one game. It marshals to the JSON of docs/reference/http-api.md.
type Lesson struct {
	Game  string `json:"game"`
	Rules string `json:"rules"`
	Steps []Step `json:"steps"`
	Tips  []Tip  `json:"tips"`
}

// Step is a task for South.
type Step struct {
	Title    string   `json:"title"`
	Position string   `json:"position"`
	Text     string   `json:"text"`
	Answers  []string `json:"answers"` // every list of South's moves that does the task
	Success  string   `json:"success"`
	Hint     string   `json:"hint"`
}

// Tip is a piece of strategy.
type Tip struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// For returns the lesson of the game with the given name, if there is one.
func For(lang i18n.Language, game string) (Lesson, bool) {
	course, ok := courses[game]
	if !ok {
		return Lesson{}, false
	}
	lesson := Lesson{Game: game, Rules: game}
	for _, task := range course.tasks {
		text := func(part string) string { return lang.Text("lesson." + task.name + "." + part) }
		lesson.Steps = append(lesson.Steps, Step{
			Title:    text("title"),
			Position: task.position,
			Text:     text("text"),
			Answers:  slices.Clone(task.answers),
			Success:  text("success"),
			Hint:     text("hint"),
		})
	}
	rules, _ := mancala.ParseRules(game) // every course is of a preset
	lesson.Tips = TipsFor(lang, rules, true)
	return lesson, true
}

// TipsFor returns the tips of a game that hold under its options, from the usual start or another.
func TipsFor(lang i18n.Language, rules mancala.Rules, usualStart bool) []Tip {
	rules = rules.Simplified()
	tips := []Tip{}
	for _, name := range courses[rules.Name()].tips {
		if !slices.ContainsFunc(strings.Fields(tipRequirements[name]), func(option string) bool {
			return rules.Option(option) != rules.Base().Option(option) || option == "start" && !usualStart
		}) {
			tips = append(tips, Tip{lang.Text("tip." + name + ".title"), lang.Text("tip." + name + ".text")})
		}
	}
	return tips
}
