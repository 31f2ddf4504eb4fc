// Package habits finds the errors that one player keeps making. It groups the mistakes and
// blunders in the reviews of their latest games by the kind of their reasons.
package habits

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
)

// How many of a player's latest games a report covers.
const (
	DefaultLimit = 50
	MaxLimit     = 500
)

// Service serves any number of callers at once.
type Service struct {
	library *library.Service
	play    *play.Service
	study   *study.Service
}

// New returns a Service.
func New(games *library.Service, playing *play.Service, searches *study.Service) *Service {
	return &Service{games, playing, searches}
}

// Request asks about the player of a search, who may be [Me], in the games of that search.
type Request struct {
	library.Search
	Limit int // from 1 to MaxLimit
}

// Report is a player's habits.
type Report struct {
	Name     string `json:"name"`     // as one of the games writes it, or ""
	Total    int    `json:"total"`    // the player's finished games
	Games    int    `json:"games"`    // the latest of those, up to the limit
	MaxLimit int    `json:"maxLimit"` // the highest limit that a request may give
	Reviewed int    `json:"reviewed"` // those of Games that have a current review, from which the habits come
	// Unreviewed has the IDs of those that still need one, the latest first.
	Unreviewed []string `json:"unreviewed"`
	Habits     []Habit  `json:"habits"`
}

// Report groups the mistakes in the reviews that are stored. It searches and writes nothing.
func (s *Service) Report(ctx context.Context, caller model.Caller, request Request) (Report, error) {
	if strings.TrimSpace(request.Player) == "" {
		return Report{}, model.BadField("player")
	}
	if request.Limit < 1 || request.Limit > MaxLimit {
		return Report{}, model.BadField("limit")
	}
	items, err := s.finishedGames(ctx, caller, request.Search)
	if err != nil {
		return Report{}, err
	}
	report := Report{Total: len(items), Games: min(len(items), request.Limit), MaxLimit: MaxLimit, Unreviewed: []string{}}
	if report.Name, err = s.nameOf(ctx, caller, request.Player); err != nil {
		return Report{}, err
	}
	var reviewed []*reviewedGame
	for _, item := range items[:report.Games] {
		id := item.Game.ID
		saved, err := s.library.Load(ctx, caller, id)
		if errors.Is(err, model.ErrNotFound) { // it has just been deleted
			continue
		} else if err != nil {
			return Report{}, err
		}
		if review := saved.Review(caller.Lang); review != nil && review.Version == analysis.ReviewVersion {
			summary, err := library.SummaryOf(&item)
			if err != nil {
				return Report{}, err
			}
			reviewed = append(reviewed, &reviewedGame{summary, saved.State, review, sidesOf(caller, request.Player, &item.Game)})
		} else if s.play.CheckNotPlaying(ctx, caller, saved.Board) == nil && s.play.CheckNoHomeworkIn(ctx, caller, saved.Board) == nil {
			report.Unreviewed = append(report.Unreviewed, id)
		}
	}
	report.Reviewed, report.Habits = len(reviewed), group(caller.Lang, reviewed)
	return report, cmp.Or(s.WithholdHomework(ctx, caller, report), ctx.Err())
}

// WithholdHomework takes out of a report the examples that the caller has yet to solve for a club.
func (s *Service) WithholdHomework(ctx context.Context, caller model.Caller, report Report) error {
	isHomework, err := s.play.Homework(ctx, caller)
	for i, habit := range report.Habits {
		report.Habits[i].Examples = slices.DeleteFunc(habit.Examples, func(example Example) bool {
			position, _ := example.Rules.ParsePosition(example.Position) // it is from a game
			return isHomework(example.Rules, position)
		})
	}
	return err
}

// Progress says how far the reviews for a report have got.
type Progress struct {
	Number, Total int     // of the game that is being reviewed, from 1
	Fraction      float64 // of all the work
}

// ReviewAndReport first reviews the games that need it. Each review is stored as it ends, so an
// interruption loses only the one that was under way.
func (s *Service) ReviewAndReport(ctx context.Context, caller model.Caller, request Request, progress func(Progress)) (Report, error) {
	report, err := s.Report(ctx, caller, request)
	total := len(report.Unreviewed)
	if err != nil || total == 0 {
		return report, err
	}
	for i, id := range report.Unreviewed {
		observer := study.Observer{Progress: func(sofar engine.Progress) {
			progress(Progress{i + 1, total, (float64(i) + sofar.Fraction) / float64(total)})
		}}
		observer.Progress(engine.Progress{})
		subject, err := s.study.Subject(ctx, caller, study.Request{Game: id, Save: true, Again: true})
		if err == nil {
			_, err = s.study.Review(ctx, caller, subject, observer)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil && !errors.Is(err, model.ErrNotFound) {
			return Report{}, err
		}
	}
	return s.Report(ctx, caller, request)
}
