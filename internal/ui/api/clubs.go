//go:build !js

package api

import (
	"context"

	"github.com/sower/sower/internal/app/clubs"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
)

// clubRoutes are among a host's. Package clubs decides what each role in a club may do.
func clubRoutes() []Route {
	seating, naming := Limits{TakesSeat: true}, Limits{TakesName: true}
	return []Route{
		{Method: "GET", Path: "/api/clubs", Access: WithAccount, Answer: clubs.List{}, handle: (*call).listClubs},
		{Method: "POST", Path: "/api/clubs", Access: WithOwnAccount, Limits: naming, Body: clubs.CreateRequest{}, Answer: clubs.Club{}, handle: (*call).createClub},
		{Method: "GET", Path: "/api/clubs/{id}", Access: WithAccount, Answer: clubs.Club{}, handle: (*call).club},
		{Method: "PATCH", Path: "/api/clubs/{id}", Access: WithAccount, Body: clubs.ChangeRequest{}, Answer: clubs.Club{}, handle: (*call).changeClub},
		{Method: "DELETE", Path: "/api/clubs/{id}", Access: WithAccount, handle: (*call).deleteClub},
		{Method: "POST", Path: "/api/clubs/{id}/join", Access: WithOwnAccount, Limits: Limits{Guessable: true}, Body: clubs.JoinRequest{}, Answer: clubs.Club{}, handle: (*call).joinClub},
		{Method: "POST", Path: "/api/clubs/{id}/pupils", Access: WithAccount, Limits: naming, Body: clubs.PupilsRequest{}, Answer: clubs.Cards{}, handle: (*call).addPupils},
		{Method: "POST", Path: "/api/clubs/{id}/games", Access: WithAccount, Limits: seating, Body: clubs.GameRequest{}, Answer: game.Snapshot{}, handle: (*call).seatMembers},
		{Method: "GET", Path: "/api/clubs/{id}/homework", Access: WithAccount, Query: []string{"page"}, Answer: clubs.Overview{}, handle: (*call).homeworkOverview},
		{Method: "GET", Path: "/api/clubs/{id}/record", Access: WithAccount, Answer: File{}, handle: (*call).clubRecord},
		{Method: "POST", Path: "/api/clubs/{id}/homework", Access: WithAccount, Limits: seating, Body: clubs.HomeworkRequest{}, Answer: clubs.Report{}, handle: (*call).setHomework},

		{Method: "GET", Path: "/api/members/{id}", Access: WithAccount, Answer: clubs.Page{}, handle: (*call).memberPage},
		{Method: "PATCH", Path: "/api/members/{id}", Access: WithAccount, Body: clubs.MemberRequest{}, Answer: clubs.Member{}, handle: (*call).changeMember},
		{Method: "DELETE", Path: "/api/members/{id}", Access: WithAccount, handle: (*call).removeMember},
		{Method: "POST", Path: "/api/members/{id}/card", Access: WithAccount, Answer: clubs.Card{}, handle: (*call).replaceCard},
		{Method: "POST", Path: "/api/members/{id}/review", Access: WithAccount, Kind: Search, Body: clubs.ReviewRequest{}, Answer: clubs.Page{}, handle: (*call).reviewForMember},

		{Method: "GET", Path: "/api/homework", Access: WithAccount, Answer: clubs.OwnHomework{}, handle: (*call).ownHomework},
		{Method: "GET", Path: "/api/homework/{id}", Access: WithAccount, Answer: clubs.Sheet{}, handle: (*call).homeworkSheet},
		{Method: "PATCH", Path: "/api/homework/{id}", Access: WithAccount, Body: clubs.HomeworkChange{}, Answer: clubs.Report{}, handle: (*call).changeHomework},
		{Method: "DELETE", Path: "/api/homework/{id}", Access: WithAccount, handle: (*call).deleteHomework},
		{Method: "GET", Path: "/api/homework/{id}/report", Access: WithAccount, Answer: clubs.Report{}, handle: (*call).homeworkReport},
		{Method: "POST", Path: "/api/homework/{id}/tries", Access: WithAccount, Body: clubs.TryRequest{}, Answer: clubs.Outcome{}, handle: (*call).tryHomework},
		{Method: "POST", Path: "/api/homework/{id}/game", Access: WithAccount, Limits: seating, Answer: game.Snapshot{}, handle: (*call).playHomework},
	}
}

func (c *call) joinEvent() error   { return c.answer(c.EventHost.Join(c.ctx, c.Caller, c.ID)) }
func (c *call) leaveEvent() error  { return c.answer(c.EventHost.Leave(c.ctx, c.Caller, c.ID)) }
func (c *call) eventBoards() error { return c.answer(c.EventHost.Boards(c.ctx, c.Caller, c.ID)) }

func (c *call) listClubs() error  { return c.answer(c.Clubs.List(c.ctx, c.Caller)) }
func (c *call) createClub() error { return forward(c, clubs.CreateRequest{Key: c.Key}, c.Clubs.Create) }
func (c *call) club() error       { return c.answer(c.Clubs.Get(c.ctx, c.Caller, c.ID)) }
func (c *call) changeClub() error { return forward(c, clubs.ChangeRequest{ID: c.ID}, c.Clubs.Change) }
func (c *call) joinClub() error   { return forward(c, clubs.JoinRequest{ID: c.ID}, c.Clubs.Join) }

func (c *call) deleteClub() error {
	return c.noContent(c.Clubs.Delete(context.WithoutCancel(c.ctx), c.Caller, c.ID))
}

func (c *call) clubRecord() error {
	write, err := c.Clubs.Record(c.ctx, c.Caller, c.ID)
	if err != nil {
		return err
	}
	return c.download("homework.csv", "text/csv; charset=utf-8", write)
}

func (c *call) addPupils() error {
	return forward(c, clubs.PupilsRequest{ID: c.ID, Key: c.Key}, c.Clubs.AddPupils)
}

func (c *call) seatMembers() error {
	return forward(c, clubs.GameRequest{ID: c.ID, Key: c.Key}, c.Clubs.Seat)
}

func (c *call) memberPage() error  { return c.answer(c.Clubs.Page(c.ctx, c.Caller, c.ID)) }
func (c *call) replaceCard() error { return c.answer(c.Clubs.ReplaceCard(c.ctx, c.Caller, c.ID)) }

func (c *call) changeMember() error {
	return forward(c, clubs.MemberRequest{ID: c.ID}, c.Clubs.ChangeMember)
}

func (c *call) removeMember() error {
	return c.noContent(c.Clubs.RemoveMember(context.WithoutCancel(c.ctx), c.Caller, c.ID))
}

func (c *call) reviewForMember() error {
	return forward(c, clubs.ReviewRequest{ID: c.ID}, c.Clubs.Review)
}

func (c *call) homeworkOverview() error {
	page, err := c.number("page", 1, model.MaxHomework)
	if err != nil {
		return err
	}
	return c.answer(c.Clubs.Overview(c.ctx, c.Caller, c.ID, int(page)))
}

func (c *call) setHomework() error {
	return forward(c, clubs.HomeworkRequest{ID: c.ID, Key: c.Key}, c.Clubs.SetHomework)
}

func (c *call) changeHomework() error {
	return forward(c, clubs.HomeworkChange{ID: c.ID}, c.Clubs.ChangeHomework)
}

func (c *call) ownHomework() error    { return c.answer(c.Clubs.OwnHomework(c.ctx, c.Caller)) }
func (c *call) homeworkSheet() error  { return c.answer(c.Clubs.Sheet(c.ctx, c.Caller, c.ID)) }
func (c *call) homeworkReport() error { return c.answer(c.Clubs.Report(c.ctx, c.Caller, c.ID)) }
func (c *call) tryHomework() error    { return forward(c, clubs.TryRequest{ID: c.ID}, c.Clubs.Try) }
func (c *call) playHomework() error   { return c.answer(c.Clubs.Play(c.ctx, c.Caller, c.ID)) }
func (c *call) deleteHomework() error {
	return c.noContent(c.Clubs.DeleteHomework(c.ctx, c.Caller, c.ID))
}
