package clubs

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/text/spreadsheet"
)

// Record returns a writer of a club's homework as CSV, with a row for each member who was given each assignment. It is for a coach.
func (s *Service) Record(ctx context.Context, caller model.Caller, club string) (write func(io.Writer) error, err error) {
	if _, err := s.coachOf(ctx, caller, club, model.ErrNoSuchClub); err != nil {
		return nil, err
	}
	members, err := s.members(ctx, club)
	if err != nil {
		return nil, err
	}
	all, err := s.Store.HomeworkOfClub(ctx, club, 0, model.MaxHomework)
	return func(w io.Writer) error {
		var header []any
		for _, key := range []string{"club.homework.due", "club.tab.homework", "club.kind", "event.column.name", "club.done", "club.count", "club.rightAtFirst", "club.finishedOn"} {
			header = append(header, caller.Lang.Text(key))
		}
		err := spreadsheet.Begin(w, header)
		for i := len(all) - 1; err == nil && i >= 0; i-- {
			var rows [][]any
			if rows, err = s.recordRows(ctx, caller, all[i], members); err == nil {
				err = spreadsheet.Append(w, rows...)
			}
		}
		return err
	}, err
}

func (s *Service) recordRows(ctx context.Context, caller model.Caller, stored model.Homework, members []model.Member) (rows [][]any, err error) {
	a, err := assignmentOf(stored)
	if err != nil {
		return nil, err
	}
	heading := a.heading(caller.Lang)
	reports, err := s.memberReports(ctx, a, members)
	for _, r := range reports {
		var right, finished any = "", ""
		if a.Kind != Games {
			right = len(slices.DeleteFunc(r.Tries, func(tries Tries) bool { return !tries.Solved || len(tries.Wrong) > 0 }))
		}
		if r.Finished != 0 {
			finished = model.Day(time.UnixMilli(r.Finished))
		}
		rows = append(rows, []any{a.Due, heading.Title, caller.Lang.Text("club.kind." + string(a.Kind)), r.Name, r.Done, heading.Total, right, finished})
	}
	return rows, err
}

// Exported returns what an archive says of the caller's account, with their clubs and their own homework, or nil if they have none.
func (s *Service) Exported(ctx context.Context, caller model.Caller) (json.RawMessage, error) {
	if caller.Account == "" {
		return nil, nil
	}
	account, err := s.Users.Export(ctx, caller)
	if err != nil {
		return nil, err
	}
	list, err := s.List(ctx, caller)
	if err != nil {
		return nil, err
	}
	own, err := s.ownHomework(ctx, caller, model.MaxHomework)
	if err != nil {
		return nil, err
	}
	return json.Marshal(struct {
		*users.Exported
		List
		OwnHomework
	}{account, list, own})
}
