package clubs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has how a member does their homework.

const (
	// listedHomework is how many of a member's assignments a list has.
	listedHomework = 100
	// withheldFor is how long after its date an unsolved puzzle stays closed to the engine.
	withheldFor   = 7 * 24 * time.Hour
	maxWrongTries = 20 // that are kept of one task
)

// work is a [model.Work] with its JSON read.
type work struct {
	model.Work `json:"-"`

	Version int            `json:"version"`
	Tasks   map[int]record `json:"tasks,omitzero"`
	Games   []string       `json:"games,omitzero"` // the IDs of those that were begun
}

// record is the tries at one task.
type record struct {
	Wrong  []string `json:"wrong,omitzero"`  // each different one, the earliest first
	Played string   `json:"played,omitzero"` // the right moves so far
	First  int64    `json:"first"`           // these are in Unix milliseconds
	Solved int64    `json:"solved,omitzero"`
}

func workOf(stored model.Work) (*work, error) {
	w := &work{Work: stored, Tasks: map[int]record{}}
	return w, readStored(stored.JSON, w, &w.Version)
}

func (s *Service) readWork(ctx context.Context, a *assignment, member model.Member) (*work, error) {
	stored, err := s.Store.Work(ctx, a.ID, member.ID)
	if errors.Is(err, model.ErrNotFound) {
		err = errNoSuchHomework
	}
	if err != nil {
		return nil, err
	}
	return workOf(stored)
}

// changeWork may call change more than once. It saves nothing unless that reports a difference.
func (s *Service) changeWork(ctx context.Context, a *assignment, member model.Member, change func(*work) bool) error {
	return model.RetryIfStale(func() error {
		w, err := s.readWork(ctx, a, member)
		if err != nil || !change(w) {
			return err
		}
		w.Version = homeworkVersion
		text, err := json.Marshal(w)
		if err != nil {
			return err
		}
		w.Revision, w.Updated, w.JSON = w.Revision+1, model.Now(), string(text)
		return s.Store.SaveWork(ctx, w.Work)
	})
}

// Heading is what every answer says of an assignment.
type Heading struct {
	ID    string `json:"id"`
	Club  string `json:"club"`
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	Rules string `json:"rules"`
	Due   string `json:"due"`
	Total int    `json:"total"` // tasks or games
	// FirstStep is the ID of a lesson's.
	FirstStep string `json:"firstStep,omitzero"`
}

func (a *assignment) total() int { return len(a.Tasks) + a.Games }

func (a *assignment) heading(lang i18n.Language) Heading {
	h := Heading{ID: a.ID, Club: a.Club, Kind: a.Kind, Title: cmp.Or(a.Title, a.defaultTitle(lang)), Rules: a.Rules, Due: a.Due, Total: a.total()}
	if a.Kind == Lesson {
		h.FirstStep = a.Tasks[0].Step
	}
	return h
}

// Progress is how far one member has got with one assignment.
type Progress struct {
	Done int `json:"done"`
	// Finished is when they did the last of it, in Unix milliseconds, or 0.
	Finished int64   `json:"finished"`
	Tries    []Tries `json:"tries"` // at each task
	// Games are those that they have begun for it and not deleted.
	Games []Game `json:"games"`
}

// Tries are those at one task.
type Tries struct {
	Tried  bool     `json:"tried"`
	Solved bool     `json:"solved"`
	Wrong  []string `json:"wrong"`  // each different list of moves; if there is any, the first is the first try
	Played string   `json:"played"` // the right moves so far
}

// Game is one of a member's games, with its moves, since a coach cannot open a private game by its ID.
type Game struct {
	library.Summary
	Start string `json:"start"`
	Moves string `json:"moves"`
	// Counts says that it is finished and, against the computer, that the level stayed as it was set.
	Counts bool `json:"counts"`
	Helped bool `json:"helped"` // against a bot, they had a hint or took a move back

	updated time.Time
}

// gamesOf returns those of some games that a member has, in the same order, but for another club's.
func (s *Service) gamesOf(ctx context.Context, member model.Member, ids []string, level string) ([]Game, error) {
	games := []Game{}
	items, err := s.Store.Items(ctx, member.Person, ids...)
	for _, id := range ids {
		item, found := items[id]
		if !found || item.Game.Ending == model.Aborted || cmp.Or(item.Game.Live.Club, member.Club) != member.Club {
			continue
		}
		summary, badGame := library.SummaryOf(&item)
		moves, badMoves := item.Game.Moves.Parse()
		if badGame != nil || badMoves != nil {
			continue
		}
		side, _ := item.Game.SideOf(model.Caller{Visitor: member.Person})
		summary.You = side.String()
		counts := item.Game.Winner != "" && item.Game.MoveCount > 0 && (level == "" || item.Entry.Level == level)
		games = append(games, Game{summary, item.Game.Start, mancala.FormatMoves(moves), counts, item.Game.RatedAs != "", item.Game.Updated})
	}
	return games, err
}

func (s *Service) progressOf(ctx context.Context, a *assignment, w *work, member model.Member) (p Progress, err error) {
	var times []int64
	p.Tries = []Tries{}
	for i := range a.Tasks {
		r, tried := w.Tasks[i]
		if p.Tries = append(p.Tries, Tries{tried, r.Solved != 0, append([]string{}, r.Wrong...), r.Played}); r.Solved != 0 {
			times = append(times, r.Solved)
		}
	}
	p.Games, err = s.gamesOf(ctx, member, w.Games, a.Level)
	for _, played := range p.Games {
		if played.Counts {
			times = append(times, played.updated.UnixMilli())
		}
	}
	total := a.total()
	if p.Done = min(len(times), total); p.Done == total && total > 0 {
		p.Finished = slices.Sorted(slices.Values(times))[total-1]
	}
	return p, err
}

// Given is an assignment with one member's progress.
type Given struct {
	Heading
	Progress
}

// eachGiven visits what a member has been given that is due on a date or later, the latest due first.
func (s *Service) eachGiven(ctx context.Context, member model.Member, dueFrom string, limit int, visit func(*assignment, *work) error) error {
	all, err := s.Store.HomeworkOfMember(ctx, member.ID, dueFrom, limit)
	for i := 0; err == nil && i < len(all); i++ {
		var a *assignment
		var w *work
		if a, err = assignmentOf(all[i]); err == nil {
			w, err = s.readWork(ctx, a, member)
		}
		if err == nil {
			err = visit(a, w)
		} else if errors.Is(err, errNoSuchHomework) { // it has just been deleted
			err = nil
		}
	}
	return err
}

// OwnHomework is what the caller has been given in all their clubs: what is left by its date, and then what is done.
type OwnHomework struct {
	Homework []Given `json:"homework"`
}

// OwnHomework returns the caller's.
func (s *Service) OwnHomework(ctx context.Context, caller model.Caller) (OwnHomework, error) {
	return s.ownHomework(ctx, caller, listedHomework)
}

func (s *Service) ownHomework(ctx context.Context, caller model.Caller, limit int) (OwnHomework, error) {
	all := []Given{}
	memberships, err := s.Store.Memberships(ctx, caller.Person())
	for i := 0; err == nil && i < len(memberships); i++ {
		err = s.eachGiven(ctx, memberships[i], "", limit, func(a *assignment, w *work) error {
			progress, err := s.progressOf(ctx, a, w, memberships[i])
			all = append(all, Given{a.heading(caller.Lang), progress})
			return err
		})
	}
	slices.SortStableFunc(all, func(a, b Given) int {
		if a.Finished == 0 && b.Finished == 0 {
			return cmp.Compare(a.Due, b.Due)
		}
		return cmp.Or(cmp.Compare(min(a.Finished, 1), min(b.Finished, 1)), cmp.Compare(b.Due, a.Due))
	})
	return OwnHomework{all}, err
}

// Unsolved returns the positions of the caller's homework that they are not to be helped with.
func (s *Service) Unsolved(ctx context.Context, caller model.Caller) (map[mancala.Position]mancala.Rules, error) {
	unsolved := map[mancala.Position]mancala.Rules{}
	memberships, err := s.Store.Memberships(ctx, caller.Person())
	for i := 0; err == nil && i < len(memberships); i++ {
		err = s.eachGiven(ctx, memberships[i], model.Day(time.Now().Add(-withheldFor)), listedHomework, func(a *assignment, w *work) error {
			for at, t := range a.Tasks {
				// A lesson is open to all, and may begin as every game does.
				if w.Tasks[at].Solved == 0 && t.Step == "" && t.Position != t.Rules.Start() {
					unsolved[t.Position] = t.Rules
				}
			}
			return nil
		})
	}
	return unsolved, err
}

// Sheet is an assignment as the member who is to do it sees it. It has no answers.
type Sheet struct {
	Given
	Tasks []Task `json:"tasks"`
}

// Sheet returns one of the caller's assignments.
func (s *Service) Sheet(ctx context.Context, caller model.Caller, id string) (Sheet, error) {
	a, own, err := s.findHomework(ctx, caller, id, false)
	if err != nil {
		return Sheet{}, err
	}
	w, err := s.readWork(ctx, a, own)
	if err != nil {
		return Sheet{}, err
	}
	progress, err := s.progressOf(ctx, a, w, own)
	sheet := Sheet{Given{a.heading(caller.Lang), progress}, []Task{}}
	for _, t := range a.Tasks {
		sheet.Tasks = append(sheet.Tasks, t.view(caller.Lang))
	}
	return sheet, err
}

// TryRequest is a try at a task. Repeating it changes nothing.
type TryRequest struct {
	ID   string `json:"-"`
	Task int    `json:"task" required:"true"` // from 0
	// Moves are all from the task's position, with the opponent's replies, and end with the one that is tried.
	Moves string `json:"moves" required:"true"`
}

// Try judges and records a try. Once a task is solved, its record stays as it is.
func (s *Service) Try(ctx context.Context, caller model.Caller, request TryRequest) (Outcome, error) {
	a, own, err := s.findHomework(ctx, caller, request.ID, false)
	if err != nil {
		return Outcome{}, err
	} else if request.Task < 0 || request.Task >= len(a.Tasks) {
		return Outcome{}, model.BadField("task")
	}
	t := &a.Tasks[request.Task]
	board, err := game.Spec{Rules: t.Rules.String(), Position: t.Position.String(), Moves: request.Moves}.Play()
	if err != nil {
		return Outcome{}, err
	}
	moves := board.Moves()
	if len(moves) == 0 || moves[len(moves)-1].Side() != t.Position.Turn() {
		return Outcome{}, model.BadField("moves")
	}
	outcome, tried := t.judge(caller.Lang, moves), mancala.FormatMoves(moves)
	err = s.changeWork(ctx, a, own, func(w *work) bool {
		r, now := w.Tasks[request.Task], time.Now().UnixMilli()
		switch {
		case r.Solved != 0, outcome.Verdict == Wrong && (slices.Contains(r.Wrong, tried) || len(r.Wrong) >= maxWrongTries):
			return false
		case outcome.Verdict == Wrong:
			r.Wrong = append(r.Wrong, tried)
		case outcome.Verdict == Solved:
			r.Played, r.Solved = outcome.Moves, now
		default:
			r.Played = outcome.Moves
		}
		r.First = cmp.Or(r.First, now)
		w.Tasks[request.Task] = r
		return true
	})
	if err == nil && outcome.Verdict == Solved && t.Step != "" {
		_, err = s.App.Account.AddSolvedStep(ctx, caller, account.SolvedStep{ID: t.Step})
	}
	return outcome, err
}

// Play returns the caller's unfinished game for an assignment, or else begins the next. The sides alternate.
func (s *Service) Play(ctx context.Context, caller model.Caller, id string) (started *game.Snapshot, err error) {
	a, own, err := s.findHomework(ctx, caller, id, false)
	if err != nil {
		return nil, err
	} else if a.Kind != Games {
		return nil, model.BadField("kind")
	}
	w, err := s.readWork(ctx, a, own)
	if err != nil {
		return nil, err
	}
	progress, err := s.progressOf(ctx, a, w, own)
	if err != nil {
		return nil, err
	}
	for _, played := range progress.Games {
		if open, err := s.App.Play.Game(ctx, caller, played.ID); err == nil && open.View.Ending == "" {
			return open, nil
		}
	}
	// The key makes a repeat, or a second device, find the same game.
	key, first := a.ID+" "+strconv.Itoa(len(w.Games)), progress.Done%2 == 0
	if len(w.Games) >= 10*maxGames {
		return nil, model.ErrOverQuota
	} else if started, err = s.startFor(ctx, caller, a, own, key, first); err != nil {
		return nil, err
	}
	return started, s.changeWork(ctx, a, own, func(w *work) bool {
		isNew := !slices.Contains(w.Games, started.ID)
		w.Games = append(w.Games, started.ID)
		return isNew
	})
}

func (s *Service) startFor(ctx context.Context, caller model.Caller, a *assignment, own model.Member, key string, first bool) (*game.Snapshot, error) {
	if a.Member == "" {
		request := play.StartRequest{Rules: a.Rules, Key: key, South: model.Seat{Player: model.Human}, North: model.Seat{Player: a.Level}}
		if !first {
			request.First = mancala.North.String()
		}
		return s.App.Play.Start(ctx, caller, request)
	}
	request := GameRequest{ID: a.Club, Rules: a.Rules, South: own.ID, North: a.Member}
	if !first {
		request.South, request.North = request.North, request.South
	}
	fixture, err := s.fixture(ctx, request)
	if errors.Is(err, errNoSuchMember) {
		return nil, i18n.NewError("homework-opponent-gone", nil)
	} else if err != nil {
		return nil, err
	}
	fixture.ID = model.RequestID(caller, key)
	return s.begin(ctx, caller, fixture)
}
