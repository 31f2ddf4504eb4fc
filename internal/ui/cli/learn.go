package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/tui"
	"github.com/sower/sower/mancala"
)

func (p *program) learnCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "learn [RULES] [LESSON]",
		Short: "Take a game's course in the terminal",
		Long: "Take a game's course, typing one move a line. It goes on where you stopped, here or in the page,\n" +
			"unless you give a lesson's number or name. With no game, it lists the courses.",
		Example:           "  sower learn\n  sower learn toguz\n  sower learn oware traps",
		Args:              atMost(2),
		ValidArgsFunction: completeLessons,
	}
	display := addDisplayFlags(command)
	var encoding charset.Encoding
	encodingFlag(command, &encoding)
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return p.withLibrary(sqlstore.Open, app.Config{}, func(games *app.App) error {
				progress, err := games.Account.CourseProgress(command.Context(), p.caller())
				if err != nil {
					return err
				}
				return p.printLines(p.listCourses(progress)...)
			})
		}
		config, err := p.chooseLesson(args)
		if err != nil {
			return err
		}
		if err := checkFlagsApply(command, config.Rules); err != nil {
			return err
		}
		budget := study.Budget{Analyst: p.solverOptions(&searchFlags{})}
		budget.Analyst.Warn = nil // the dialogue names a file that cannot be used
		err = p.withLibrary(sqlstore.Open, app.Config{Budget: budget}, func(games *app.App) error {
			config.App, config.Display = games, *display
			return tui.Learn(command.Context(), config, encoding.Convert(p.stdin), p.stdout, p.stderr)
		})
		if errors.Is(err, tui.ErrRefusedInput) {
			return errReported
		}
		return err
	}
	return command
}

func (p *program) listCourses(progress lessons.Progress) (lines []string) {
	for _, rules := range mancala.Games() {
		course, _ := lessons.CourseOf(p.lang, rules.Name()) // every game has one
		lines = append(lines, tui.ListCourse(p.lang, course, progress), "")
	}
	return append(lines, tui.Wrap(p.lang.Text("terminal.learn.more"), min(widthOf(p.stdout), 80)-1))
}

// chooseLesson reads RULES and, if it is given, LESSON.
func (p *program) chooseLesson(args []string) (tui.LearnConfig, error) {
	rules, err := mancala.ParseRules(args[0])
	if err != nil {
		return tui.LearnConfig{}, err
	}
	if rules = rules.Simplified(); !rules.Equal(rules.Base()) {
		return tui.LearnConfig{}, badInput(i18n.NewError("no-course", i18n.Values{"rules": rules, "game": rules.Name()}))
	}
	course, _ := lessons.CourseOf(p.lang, rules.Name()) // every game has one
	config := tui.LearnConfig{Rules: rules, Course: course, Lesson: -1, Lang: p.lang}
	if len(args) == 1 {
		return config, nil
	}
	names := lessonNames(course.Game)
	config.Lesson = slices.Index(names, strings.ToLower(args[1]))
	if number, err := strconv.Atoi(args[1]); err == nil && number <= len(names) {
		config.Lesson = max(number, 0) - 1
	}
	if config.Lesson < 0 {
		values := i18n.Values{"game": course.Game, "text": i18n.Quote(args[1]), "max": len(names), "names": strings.Join(names, ", ")}
		return config, badInput(i18n.NewError("no-such-lesson", values))
	}
	return config, nil
}

func lessonNames(game string) (names []string) {
	for _, lesson := range lessons.Outlines(i18n.English) {
		if lesson.Game == game {
			names = append(names, lesson.Name)
		}
	}
	return names
}

func completeLessons(command *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 1 {
		return lessonNames(args[0]), onlyThese
	}
	return completeRules(command, args, "")
}
