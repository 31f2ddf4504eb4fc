package clubs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has how a coach sets homework.

// HomeworkStore keeps the assignments, and what each member has done of them. The lists have the latest due first.
type HomeworkStore interface {
	Homework(ctx context.Context, id string) (model.Homework, error)
	HomeworkOfClub(ctx context.Context, club string, skip, limit int) ([]model.Homework, error)
	// HomeworkOfMember returns what a member has been given that is due on a date or later.
	HomeworkOfMember(ctx context.Context, member, dueFrom string, limit int) ([]model.Homework, error)
	// SaveHomework adds an assignment or replaces it, and gives it to those of some members who lack it.
	SaveHomework(ctx context.Context, homework model.Homework, members []string) error
	DeleteHomework(ctx context.Context, id string) error
	// Work returns ErrNotFound for a member who has not been given the homework.
	Work(ctx context.Context, homework, member string) (model.Work, error)
	AllWork(ctx context.Context, homework string) ([]model.Work, error)
	// SaveWork returns ErrStale unless it is the next revision.
	SaveWork(ctx context.Context, work model.Work) error
}

const (
	homeworkVersion = 1
	maxGames        = 20
)

var errNoSuchHomework = i18n.NewError("no-such-homework", nil)

// Kind is what an assignment asks for.
type Kind string

// The kinds.
const (
	Puzzles  Kind = "puzzles"
	Lesson   Kind = "lesson"
	Mistakes Kind = "mistakes" // to find a better move where one member went wrong
	Games    Kind = "games"
)

// assignment is a [model.Homework] with its JSON read.
type assignment struct {
	model.Homework `json:"-"`

	Version int    `json:"version"`
	Kind    Kind   `json:"kind"`
	Title   string `json:"title"` // or "" for the default, which each reader has in their language
	Rules   string `json:"rules"`
	Tasks   []task `json:"tasks,omitzero"`
	// Games is how many are to be played, against a Level or a Member.
	Games  int    `json:"games,omitzero"`
	Level  string `json:"level,omitzero"`
	Member string `json:"member,omitzero"`
	// Opponent is that member's name.
	Opponent string `json:"opponent,omitzero"`

	// These are what the tasks were chosen by.
	Theme      analysis.Theme     `json:"theme,omitzero"`
	Difficulty puzzles.Difficulty `json:"difficulty,omitzero"`
	Habit      reasons.Kind       `json:"habit,omitzero"`
}

func (a *assignment) defaultTitle(lang i18n.Language) string {
	switch a.Kind {
	case Lesson:
		title, _ := a.Tasks[0].lesson(lang)
		return title
	case Mistakes:
		return a.Habit.Title(lang)
	case Games:
		if a.Member != "" {
			return lang.Text("club.games.against", i18n.Values{"name": a.Opponent})
		}
		return lang.Text("club.games.against", i18n.Values{"name": game.PlayerName(lang, a.Level)})
	default:
		title := lang.Text("club.kind.puzzles")
		if a.Theme != "" {
			title = lang.Text("puzzles.theme." + string(a.Theme))
		}
		if a.Difficulty != "" {
			title += " · " + lang.Text("page.puzzles.difficulty."+string(a.Difficulty))
		}
		return title
	}
}

// readStored reads the JSON of an assignment or of some work, and refuses a later version's.
func readStored(text string, into any, version *int) error {
	if err := json.Unmarshal([]byte(text), into); *version > homeworkVersion {
		return i18n.NewError("homework-newer", nil)
	} else if err != nil {
		return model.Damaged("homework")
	}
	return nil
}

func assignmentOf(stored model.Homework) (*assignment, error) {
	a := &assignment{Homework: stored}
	return a, readStored(stored.JSON, a, &a.Version)
}

// findHomework returns an assignment of one of the caller's clubs, with their place in that.
func (s *Service) findHomework(ctx context.Context, caller model.Caller, id string, forCoach bool) (*assignment, model.Member, error) {
	stored, err := s.Store.Homework(ctx, id)
	if errors.Is(err, model.ErrNotFound) {
		err = errNoSuchHomework
	}
	if err != nil {
		return nil, model.Member{}, err
	}
	find := s.memberOf
	if forCoach {
		find = s.coachOf
	}
	own, err := find(ctx, caller, stored.Club, errNoSuchHomework)
	if err != nil {
		return nil, own, err
	}
	a, err := assignmentOf(stored)
	return a, own, err
}

// HomeworkRequest sets homework.
type HomeworkRequest struct {
	ID    string `json:"-"` // of the club
	Kind  Kind   `json:"kind" required:"true"`
	Due   string `json:"due" required:"true"` // a date
	Title string `json:"title"`
	Rules string `json:"rules"`
	// Members are those who are to do it. If it is left out, they are all but the coaches.
	Members []string `json:"members"`
	Key     string   `json:"key"` // an idempotency key

	// Puzzles are those at some Positions, or else Count of them at random, of any Theme and Difficulty that are given.
	Positions  []string           `json:"positions"`
	Count      int                `json:"count"` // or the number of games
	Theme      analysis.Theme     `json:"theme"`
	Difficulty puzzles.Difficulty `json:"difficulty" enum:"easy,medium,hard,expert"`
	// Lesson is its name in the course of the rules.
	Lesson string `json:"lesson"`
	// Level is the opponent in games. Member is another opponent, or the one whose mistakes of a Habit are set.
	Level  string       `json:"level"`
	Member string       `json:"member"`
	Habit  reasons.Kind `json:"habit"`
}

// SetHomework adds an assignment.
func (s *Service) SetHomework(ctx context.Context, caller model.Caller, request HomeworkRequest) (Report, error) {
	if _, err := s.coachOf(ctx, caller, request.ID, model.ErrNoSuchClub); err != nil {
		return Report{}, err
	}
	id := model.RequestID(caller, request.Key, request.ID)
	if report, err := s.Report(ctx, caller, id); !errors.Is(err, errNoSuchHomework) {
		return report, err
	}
	rules, err := game.ParseRules(request.Rules)
	if err != nil {
		return Report{}, err
	}
	a := &assignment{Homework: model.Homework{ID: id, Club: request.ID, Created: model.Now()}, Version: homeworkVersion, Kind: request.Kind, Rules: rules.String()}
	switch request.Kind {
	case Puzzles:
		err = s.addPuzzles(ctx, caller, a, rules, request)
	case Lesson:
		err = a.addLesson(caller.Lang, rules, request.Lesson)
	case Mistakes:
		if err = s.addMistakes(ctx, caller, a, request); request.Members == nil {
			request.Members = []string{request.Member}
		}
	case Games:
		err = s.addGames(ctx, caller, a, request)
	default:
		err = model.BadField("kind")
	}
	if err != nil {
		return Report{}, err
	}
	return s.saveHomework(ctx, caller, a, HomeworkChange{Title: &request.Title, Due: &request.Due, Members: request.Members}, true)
}

func (s *Service) addPuzzles(ctx context.Context, caller model.Caller, a *assignment, rules mancala.Rules, request HomeworkRequest) error {
	var positions []mancala.Position
	count := cmp.Or(len(request.Positions), request.Count, 6)
	if count < 1 || count > training.MaxPuzzleSet {
		return i18n.NewError("puzzles-too-many", i18n.Values{"max": training.MaxPuzzleSet})
	}
	for _, text := range request.Positions {
		position, err := rules.ParsePosition(text)
		if err != nil {
			return err
		}
		if !slices.Contains(positions, position) {
			positions = append(positions, position)
		}
	}
	if positions == nil {
		fitting, err := s.App.Training.Puzzles(ctx, caller, training.PuzzlesRequest{Rules: a.Rules, Theme: request.Theme, Difficulty: request.Difficulty})
		if err != nil {
			return err
		} else if len(fitting.Puzzles) == 0 {
			return i18n.NewError("no-such-puzzles", nil)
		}
		a.Theme, a.Difficulty = request.Theme, request.Difficulty
		drawn := rand.Perm(len(fitting.Puzzles))
		for _, i := range slices.Sorted(slices.Values(drawn[:min(count, len(drawn))])) { // the easiest first
			positions = append(positions, fitting.Puzzles[i].Position)
		}
	}
	for _, position := range positions {
		puzzle, err := s.App.Training.Find(ctx, caller, rules, position)
		if err != nil {
			return err
		}
		a.Tasks = append(a.Tasks, task{Rules: rules, Position: position, Puzzle: puzzle})
	}
	return nil
}

func (a *assignment) addLesson(lang i18n.Language, rules mancala.Rules, name string) error {
	course, _ := lessons.CourseOf(lang, rules.String())
	at := slices.IndexFunc(course.Lessons, func(lesson lessons.Lesson) bool { return lesson.Name == name })
	if at < 0 {
		return model.BadField("lesson")
	}
	for _, step := range course.Lessons[at].Steps {
		position, err := rules.ParsePosition(step.Position)
		if err != nil {
			return err
		}
		a.Tasks = append(a.Tasks, task{Rules: rules, Position: position, Step: step.ID})
	}
	return nil
}

func (s *Service) addMistakes(ctx context.Context, caller model.Caller, a *assignment, request HomeworkRequest) error {
	page, err := s.Page(ctx, caller, request.Member)
	if err != nil {
		return err
	} else if page.Club != a.Club {
		return errNoSuchMember
	}
	for _, habit := range page.Habits.Habits {
		if habit.Kind != request.Habit || len(habit.Examples) == 0 {
			continue
		}
		for _, example := range habit.Examples {
			position, err := example.Rules.ParsePosition(example.Position)
			if err != nil {
				return err
			}
			a.Tasks = append(a.Tasks, task{Rules: example.Rules, Position: position, Played: example.Move, Good: goodMoves(example.Judgement)})
		}
		a.Habit, a.Rules = habit.Kind, habit.Examples[0].Rules.String()
		return nil
	}
	return model.BadField("habit")
}

// goodMoves returns those that a review would not have flagged, the best first.
func goodMoves(j analysis.Judgement) []string {
	good := []string{j.Best}
	for _, move := range slices.Sorted(maps.Keys(j.Losses)) {
		if move != j.Best && move != j.Move && (j.Losses[move] == 0 || slices.Contains(mancala.SplitMoves(j.Good), move)) {
			good = append(good, move)
		}
	}
	return good
}

func (s *Service) addGames(ctx context.Context, caller model.Caller, a *assignment, request HomeworkRequest) error {
	a.Games = cmp.Or(request.Count, 1)
	if err := events.CheckRange("games", a.Games, 1, maxGames); err != nil {
		return err
	}
	if request.Member != "" {
		opponent, _, err := s.findMember(ctx, caller, request.Member)
		if err != nil || opponent.Club != a.Club {
			return cmp.Or[error](err, errNoSuchMember)
		}
		a.Member, a.Opponent = opponent.ID, opponent.Name
	} else {
		seat, err := game.CheckSeat(model.Seat{Player: request.Level})
		if err != nil || !game.IsLevel(seat.Player) {
			return model.BadField("level")
		}
		a.Level = seat.Player
	}
	return nil
}

// HomeworkChange changes the fields that it has. Members are given the homework besides those who have it.
type HomeworkChange struct {
	ID      string   `json:"-"`
	Title   *string  `json:"title"`
	Due     *string  `json:"due"`
	Members []string `json:"members"`
}

// ChangeHomework is for a coach.
func (s *Service) ChangeHomework(ctx context.Context, caller model.Caller, change HomeworkChange) (Report, error) {
	a, _, err := s.findHomework(ctx, caller, change.ID, true)
	if err != nil {
		return Report{}, err
	}
	return s.saveHomework(ctx, caller, a, change, false)
}

func (s *Service) saveHomework(ctx context.Context, caller model.Caller, a *assignment, change HomeworkChange, isNew bool) (Report, error) {
	a.Title, a.Due = pairing.CleanText(*cmp.Or(change.Title, &a.Title)), *cmp.Or(change.Due, &a.Due)
	if a.Title == a.defaultTitle(caller.Lang) {
		a.Title = ""
	}
	if _, err := time.Parse(time.DateOnly, a.Due); err != nil {
		return Report{}, i18n.NewError("bad-due-date", nil)
	}
	members, err := s.Store.Members(ctx, a.Club)
	if err = cmp.Or(err, events.CheckName(a.heading(caller.Lang).Title, maxTitle)); err != nil {
		return Report{}, err
	}
	var given []string
	for _, member := range members {
		if (slices.Contains(change.Members, member.ID) || isNew && change.Members == nil && member.Role != model.Coach) && member.ID != a.Member {
			given = append(given, member.ID)
		}
	}
	if isNew && given == nil {
		return Report{}, i18n.NewError("homework-for-nobody", nil)
	}
	text, err := json.Marshal(a)
	if a.JSON = string(text); err == nil {
		err = s.Store.SaveHomework(ctx, a.Homework, given)
	}
	if err != nil {
		return Report{}, err
	}
	return s.Report(ctx, caller, a.ID)
}

// DeleteHomework removes an assignment with all the work on it. The games that were played for it stay with their players.
func (s *Service) DeleteHomework(ctx context.Context, caller model.Caller, id string) error {
	if _, _, err := s.findHomework(ctx, caller, id, true); err != nil {
		return err
	}
	return s.Store.DeleteHomework(ctx, id)
}
