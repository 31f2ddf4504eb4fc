package account

import (
	"context"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/model"
)

// CourseProgress returns what the caller has done of the courses, which their settings hold.
func (s *Service) CourseProgress(ctx context.Context, caller model.Caller) (lessons.Progress, error) {
	_, settings, err := s.readSettings(ctx, caller)
	return courseProgressIn(settings), err
}

// SolvedStep names a step of a lesson.
type SolvedStep struct {
	ID string `json:"id"`
}

// AddSolvedStep adds to the stored progress, so that nothing is lost of what another tab or the
// terminal has stored meanwhile. It returns the result.
func (s *Service) AddSolvedStep(ctx context.Context, caller model.Caller, step SolvedStep) (progress lessons.Progress, err error) {
	if err := lessons.CheckStep(step.ID); err != nil {
		return progress, err
	}
	_, err = s.changeSettings(ctx, caller, func(settings object) {
		progress = courseProgressIn(settings)
		progress.Solved = joinWords(progress.Solved, step.ID)
		settings["solved"] = progress.Solved
	})
	return progress, err
}

func courseProgressIn(settings object) (progress lessons.Progress) {
	progress.Solved, _ = settings["solved"].(string)
	progress.Learned, _ = settings["learned"].(string)
	return progress
}
