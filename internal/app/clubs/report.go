package clubs

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/app/model"
)

// This file has what a coach sees of homework.

const (
	homeworkPage = 20
	hardestShown = 3
)

// Report is an assignment with all the work on it.
type Report struct {
	Heading
	Tasks   []TaskReport   `json:"tasks"`
	Members []MemberReport `json:"members"` // in order of name
	// Hardest are the tasks, from 0, that the largest share of those who tried them got wrong at first.
	Hardest []int `json:"hardest"`
}

// TaskReport is how the class did at one task.
type TaskReport struct {
	Task
	Answer string `json:"answer"`
	Tried  int    `json:"tried"`  // to an end, by so many members
	Missed int    `json:"missed"` // of whom so many went wrong at the first try
	// Common is the commonest of those tries, or "", and Times how many made it.
	Common string `json:"common"`
	Times  int    `json:"times"`
}

// MemberReport is one member's work.
type MemberReport struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Progress
}

// Report is for a coach.
func (s *Service) Report(ctx context.Context, caller model.Caller, id string) (Report, error) {
	a, _, err := s.findHomework(ctx, caller, id, true)
	if err != nil {
		return Report{}, err
	}
	members, err := s.members(ctx, a.Club)
	if err != nil {
		return Report{}, err
	}
	report := Report{Heading: a.heading(caller.Lang), Tasks: []TaskReport{}, Hardest: []int{}}
	if report.Members, err = s.memberReports(ctx, a, members); err != nil {
		return Report{}, err
	}
	for i, t := range a.Tasks {
		r := TaskReport{Task: t.view(caller.Lang), Answer: cmp.Or(t.answers()...)}
		if r.count(i, report.Members); r.Missed > 0 {
			report.Hardest = append(report.Hardest, i)
		}
		report.Tasks = append(report.Tasks, r)
	}
	slices.SortStableFunc(report.Hardest, func(i, j int) int {
		a, b := report.Tasks[i], report.Tasks[j]
		return cmp.Or(b.Missed*a.Tried-a.Missed*b.Tried, b.Missed-a.Missed)
	})
	report.Hardest = report.Hardest[:min(len(report.Hardest), hardestShown)]
	return report, nil
}

func (r *TaskReport) count(task int, members []MemberReport) {
	times := map[string]int{}
	for _, member := range members {
		tries := member.Tries[task]
		if tries.Solved || len(tries.Wrong) > 0 {
			r.Tried++
		}
		if len(tries.Wrong) == 0 {
			continue
		}
		first := tries.Wrong[0]
		if r.Missed, times[first] = r.Missed+1, times[first]+1; times[first] > r.Times {
			r.Common, r.Times = first, times[first]
		}
	}
}

// memberReports returns the work of those of some members who have been given an assignment.
func (s *Service) memberReports(ctx context.Context, a *assignment, members []model.Member) ([]MemberReport, error) {
	reports, byMember := []MemberReport{}, map[string]model.Work{}
	all, err := s.Store.AllWork(ctx, a.ID)
	for _, stored := range all {
		byMember[stored.Member] = stored
	}
	for _, member := range members {
		stored, given := byMember[member.ID]
		if !given {
			continue
		}
		w, err := workOf(stored)
		if err != nil {
			return nil, err
		}
		progress, err := s.progressOf(ctx, a, w, member)
		if err != nil {
			return nil, err
		}
		reports = append(reports, MemberReport{member.ID, member.Name, progress})
	}
	return reports, err
}

// Overview is a page of a club's homework, the latest due first.
type Overview struct {
	Homework []Tally `json:"homework"`
	More     bool    `json:"more"` // another page follows
}

// Tally is an assignment, with how many members have been given it and have finished it.
type Tally struct {
	Heading
	Given    int `json:"given"`
	Finished int `json:"finished"`
}

// Overview is for a coach. Its pages count from 1.
func (s *Service) Overview(ctx context.Context, caller model.Caller, club string, page int) (Overview, error) {
	if _, err := s.coachOf(ctx, caller, club, model.ErrNoSuchClub); err != nil {
		return Overview{}, err
	}
	members, err := s.Store.Members(ctx, club)
	if err != nil {
		return Overview{}, err
	}
	all, err := s.Store.HomeworkOfClub(ctx, club, (page-1)*homeworkPage, homeworkPage+1)
	overview := Overview{[]Tally{}, len(all) > homeworkPage}
	for _, stored := range all[:min(len(all), homeworkPage)] {
		a, err := assignmentOf(stored)
		if err != nil {
			return overview, err
		}
		reports, err := s.memberReports(ctx, a, members)
		if err != nil {
			return overview, err
		}
		given := len(reports)
		overview.Homework = append(overview.Homework, Tally{a.heading(caller.Lang), given, len(slices.DeleteFunc(reports, func(r MemberReport) bool { return r.Finished == 0 }))})
	}
	return overview, err
}
