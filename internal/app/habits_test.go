package app_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
)

// slips is a game of so few seeds that it is proven at once. South's F throws away a win, and North's b a draw.
func slips(south, north, date string) string {
	return fmt.Sprintf("[Variant \"kalah:seeds=2\"]\n[South %q]\n[North %q]\n[Date %q]\n\n1. E F b *\n\n", south, north, date)
}

func about(player string, limit int) habits.Request {
	return habits.Request{Search: library.Search{Player: player}, Limit: limit}
}

func (l device) report(request habits.Request) habits.Report {
	l.t.Helper()
	report, err := l.Habits.Report(l.t.Context(), owner, request)
	check(l.t, err)
	return report
}

func (l device) reviewAndReport(request habits.Request) habits.Report {
	l.t.Helper()
	report, err := l.Habits.ReviewAndReport(l.t.Context(), owner, request, func(habits.Progress) {})
	check(l.t, err)
	return report
}

// mistakesIn returns the moves of the examples, in order of letter.
func mistakesIn(report habits.Report) string {
	var moves []string
	for _, habit := range report.Habits {
		for _, example := range habit.Examples {
			moves = append(moves, example.Move)
		}
	}
	slices.Sort(moves)
	return strings.Join(moves, "")
}

func TestAReportReviewsTheLatestGamesAndKeepsEachReview(t *testing.T) {
	l := open(t)
	l.importText(slips("Zoé", "Kofi", "2024.03.01") + slips("Ama", "ZOE", "2024.02.01") + slips("Zoé", "Yaw", "2024.01.01"))
	before := l.archive()
	unread := l.report(about("zoe", 2))
	if unread.Total != 3 || unread.Games != 2 || len(unread.Unreviewed) != 2 || len(unread.Habits) != 0 || l.archive() != before {
		t.Fatalf("reading gave %+v, or changed the library", unread)
	}
	if first, second := l.get(unread.Unreviewed[0]), l.get(unread.Unreviewed[1]); first.North.Name != "Kofi" || second.South.Name != "Ama" {
		t.Errorf("the latest games are %+v and %+v", first.Heading, second.Heading)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := l.Habits.ReviewAndReport(ctx, owner, about("zoe", 2), func(sofar habits.Progress) {
		if sofar.Number == 2 {
			interrupt()
		}
	})
	if half := l.report(about("zoe", 2)); !errors.Is(err, context.Canceled) || half.Reviewed != 1 || mistakesIn(half) != "F" {
		t.Fatalf("after %v, the report is %+v", err, half)
	}
	if whole := l.reviewAndReport(about("zoe", 2)); whole.Reviewed != 2 || len(whole.Unreviewed) != 0 || mistakesIn(whole) != "Fb" {
		t.Errorf("the report is %+v", whole)
	}
	if raised := l.report(about("zoe", 3)); raised.Reviewed != 2 || len(raised.Unreviewed) != 1 {
		t.Errorf("with a higher limit, the report is %+v", raised)
	}
}

func TestAReportReplacesAReviewOfAnOlderVersion(t *testing.T) {
	l := open(t)
	l.importText(slips("Ama", "Kofi", "2024.03.01"))
	id := l.report(about("Ama", 1)).Unreviewed[0]
	l.reviewAndReport(about("Ama", 1))
	l.tamper(id, func(item *model.Item) { item.Entry.Review = strings.Replace(item.Entry.Review, `"version":2,`, "", 1) })
	if old := l.report(about("Ama", 1)); old.Reviewed != 0 || len(old.Unreviewed) != 1 {
		t.Fatalf("with an old review, the report is %+v", old)
	}
	if renewed := l.reviewAndReport(about("Ama", 1)); renewed.Reviewed != 1 || mistakesIn(renewed) != "F" {
		t.Errorf("the report is %+v", renewed)
	}
}

func TestOnesOwnHabitsComeFromTheFinishedGamesPlayedHere(t *testing.T) {
	l := open(t)
	named := func(name string) model.Seat { return model.Seat{Player: model.Human, Name: name} }
	l.importText(slips("", "", "2024.03.01"))
	l.create("kalah:seeds=2", "EFb", person, person)
	l.update(l.create("kalah:seeds=2", "EFb", named("Ama"), named("Kofi")), "resign:south")
	if report := l.report(about(habits.Me, 20)); report.Total != 0 {
		t.Fatalf("an import, an unfinished game or a game of two others counted: %+v", report)
	}
	l.update(l.create("kalah:seeds=2", "EFb", named("Ama"), person), "resign:south")
	if report := l.reviewAndReport(about(habits.Me, 20)); report.Total != 1 || mistakesIn(report) != "b" {
		t.Errorf("the report is %+v", report)
	}
	l.update(l.create("kalah:seeds=2", "E", named("Zoé"), easy), "resign:south")
	if report := l.report(about(habits.Me, 20)); report.Total != 2 {
		t.Errorf("a named game against the computer did not count: %+v", report)
	}
}
