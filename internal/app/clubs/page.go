package clubs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/mancala"
)

// pageGames is how many of a member's latest games their page has.
const pageGames = habits.DefaultLimit

// Page is what a member has done in their club and, if they share it, outside it too.
type Page struct {
	Member
	Club     string    `json:"club"`
	Games    []Game    `json:"games"` // the latest first
	Ratings  []Ratings `json:"ratings"`
	Homework []Given   `json:"homework"`
	// Habits are from those of the games that are finished and reviewed.
	Habits habits.Report `json:"habits"`
}

// Ratings are a member's in one game. Those that they lack are 0 or null.
type Ratings struct {
	Game string `json:"game"`
	// People is from rated games on the host.
	People *users.RatingWithHistory `json:"people"`
	// Homework is from their first tries at its puzzles.
	Homework int `json:"homework"`
	// Computer and Puzzles are their own playing and puzzle ratings, if they share them.
	Computer int `json:"computer"`
	Puzzles  int `json:"puzzles"`
}

// asMember returns a caller who reads a member's library.
func asMember(caller model.Caller, member model.Member) model.Caller {
	return model.Caller{Role: model.Visitor, Visitor: member.Person, Lang: caller.Lang}
}

// Page is for the member and their coaches, who see the same.
func (s *Service) Page(ctx context.Context, caller model.Caller, id string) (Page, error) {
	member, own, err := s.findMember(ctx, caller, id)
	if err != nil {
		return Page{}, err
	}
	page, firstTries := Page{Member: memberFor(own, member), Club: member.Club, Homework: []Given{}}, puzzles.NewProgress()
	err = s.eachGiven(ctx, member, "", listedHomework, func(a *assignment, w *work) error {
		progress, err := s.progressOf(ctx, a, w, member)
		page.Homework, firstTries.Attempts = append(page.Homework, Given{a.heading(caller.Lang), progress}), append(firstTries.Attempts, a.attempts(w)...)
		return err
	})
	if err != nil {
		return Page{}, err
	}
	slices.SortStableFunc(firstTries.Attempts, func(a, b puzzles.Attempt) int { return cmp.Compare(a.First, b.First) })
	if page.Ratings, err = s.ratings(ctx, caller, member, firstTries); err != nil {
		return Page{}, err
	}
	if page.Games, err = s.visibleGames(ctx, caller, member, page.Homework); err != nil {
		return Page{}, err
	}
	search := library.Search{Player: habits.Me, Games: []string{}}
	for _, played := range page.Games {
		search.Games = append(search.Games, played.ID)
	}
	page.Habits, err = s.App.Habits.Report(ctx, asMember(caller, member), habits.Request{Search: search, Limit: pageGames})
	if err != nil || own.ID != member.ID {
		return page, err
	}
	return page, s.App.Habits.WithholdHomework(ctx, caller, page.Habits)
}

// attempts returns the first tries at the assignment's puzzles that have come to an end.
func (a *assignment) attempts(w *work) (attempts []puzzles.Attempt) {
	for i, t := range a.Tasks {
		if r := w.Tasks[i]; t.Puzzle != nil && (r.Solved != 0 || len(r.Wrong) > 0) {
			attempts = append(attempts, puzzles.Attempt{Ref: t.Puzzle.Ref(), First: time.UnixMilli(r.First).Unix(), Solved: len(r.Wrong) == 0, Rating: t.Puzzle.Rating})
		}
	}
	return attempts
}

// visibleGames returns those played in the club or for its homework, or, if the member shares them, any but another club's.
func (s *Service) visibleGames(ctx context.Context, caller model.Caller, member model.Member, homework []Given) ([]Game, error) {
	ids, err := s.Store.ClubGames(ctx, member, pageGames)
	if err != nil {
		return nil, err
	}
	for _, given := range homework {
		for _, played := range given.Games {
			ids = append(ids, played.ID)
		}
	}
	if member.Shares {
		items, err := s.App.Library.Latest(ctx, asMember(caller, member), library.Search{}, model.MaxVisitorGames)
		if err != nil {
			return nil, err
		}
		items = slices.DeleteFunc(items, func(item model.Item) bool {
			_, plays := item.Game.SideOf(asMember(caller, member))
			return !plays || item.Game.Kind != model.Played
		})
		for _, item := range items[:min(len(items), pageGames)] {
			ids = append(ids, item.Game.ID)
		}
	}
	games, err := s.gamesOf(ctx, member, slices.Compact(slices.Sorted(slices.Values(ids))), "")
	slices.SortFunc(games, func(a, b Game) int { return b.updated.Compare(a.updated) })
	return games[:min(len(games), pageGames)], err
}

func (s *Service) ratings(ctx context.Context, caller model.Caller, member model.Member, firstTries *puzzles.Progress) ([]Ratings, error) {
	withPeople, err := s.Users.RatingsOf(ctx, member.Person)
	ownPuzzles := puzzles.NewProgress()
	if err == nil && member.Shares {
		ownPuzzles, err = s.App.Training.Progress(ctx, asMember(caller, member))
	}
	if err != nil {
		return nil, err
	}
	all := []Ratings{}
	for _, rules := range mancala.Games() {
		name := rules.Name()
		r := Ratings{Game: name, Homework: puzzleRating(firstTries, name), Puzzles: puzzleRating(ownPuzzles, name)}
		if rating, found := withPeople[name]; found {
			r.People = &rating
		}
		if member.Shares {
			playing, err := s.App.Library.Rating(ctx, asMember(caller, member), name, "")
			if err != nil {
				return nil, err
			} else if playing.Games > 0 {
				r.Computer = playing.Rating
			}
		}
		if r != (Ratings{Game: name}) {
			all = append(all, r)
		}
	}
	return all, nil
}

// puzzleRating is 0 for a game in which nothing has been tried.
func puzzleRating(progress *puzzles.Progress, game string) int {
	if !slices.ContainsFunc(progress.Attempts, func(a puzzles.Attempt) bool { return a.Rules.Simplified().Name() == game }) {
		return 0
	}
	return progress.Rating(game)
}

// ReviewRequest names one of the games that a member's page lists as unreviewed.
type ReviewRequest struct {
	ID   string `json:"-"`
	Game string `json:"game" required:"true"`
}

// Review reviews a game for a member's page, and stores the review with the member's copy. It returns the page.
func (s *Service) Review(ctx context.Context, caller model.Caller, request ReviewRequest) (Page, error) {
	page, err := s.Page(ctx, caller, request.ID)
	if err != nil || !slices.Contains(page.Habits.Unreviewed, request.Game) {
		return page, err
	}
	member, err := s.Store.Member(ctx, request.ID)
	if err != nil {
		return Page{}, err
	}
	subject, err := s.App.Study.Subject(ctx, asMember(caller, member), study.Request{Game: request.Game, Save: true, Again: true})
	if err == nil {
		_, err = s.App.Study.Review(ctx, asMember(caller, member), subject, study.Observer{})
	}
	if err != nil {
		return Page{}, err
	}
	return s.Page(ctx, caller, request.ID)
}
