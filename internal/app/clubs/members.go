package clubs

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/roster"
	"github.com/sower/sower/internal/text/i18n"
)

var errNoSuchMember = i18n.NewError("no-such-member", nil)

// Member is one of a club's. Only a coach, or the member themselves, gets the last three fields as they are.
type Member struct {
	ID       string         `json:"id"`
	Name     string         `json:"name"`
	Role     model.ClubRole `json:"role"`
	Shares   bool           `json:"shares"`   // all their games and ratings with the coaches
	Outside  bool           `json:"outside"`  // a pupil may play people outside the club
	SignedIn bool           `json:"signedIn"` // on some device
}

func memberFor(viewer, m model.Member) Member {
	if viewer.Role != model.Coach && viewer.ID != m.ID {
		return Member{ID: m.ID, Name: m.Name, Role: m.Role}
	}
	return Member{m.ID, m.Name, m.Role, m.Shares, m.Outside, m.SignedIn}
}

// findMember returns a member with the caller's own place in their club. The caller must be that member or their coach.
func (s *Service) findMember(ctx context.Context, caller model.Caller, id string) (member, own model.Member, err error) {
	if member, err = s.Store.Member(ctx, id); errors.Is(err, model.ErrNotFound) {
		err = errNoSuchMember
	}
	if err == nil {
		own, err = s.memberOf(ctx, caller, member.Club, errNoSuchMember)
	}
	if err == nil && own.ID != member.ID && own.Role != model.Coach {
		err = model.ErrForbidden
	}
	return member, own, err
}

// MemberRequest changes the fields that it has. Shares is the member's own to choose, and the rest are a coach's.
type MemberRequest struct {
	ID      string          `json:"-"`
	Name    *string         `json:"name"`    // of a pupil
	Outside *bool           `json:"outside"` // likewise
	Role    *model.ClubRole `json:"role"`    // of anyone else
	Shares  *bool           `json:"shares"`
}

// ChangeMember returns the member as they then are.
func (s *Service) ChangeMember(ctx context.Context, caller model.Caller, request MemberRequest) (Member, error) {
	member, own, err := s.findMember(ctx, caller, request.ID)
	ofPupil, isPupil := request.Name != nil || request.Outside != nil, member.Role == model.Pupil
	switch {
	case err != nil:
	case request.Shares != nil && own.ID != member.ID, (ofPupil || request.Role != nil) && own.Role != model.Coach:
		err = model.ErrForbidden
	case ofPupil && !isPupil:
		err = model.BadField("name, outside")
	case request.Role != nil && (isPupil || *request.Role != model.Coach && *request.Role != model.Ordinary):
		err = model.BadField("role")
	case ofPupil || request.Role != nil:
		member.Role, member.Outside = *cmp.Or(request.Role, &member.Role), *cmp.Or(request.Outside, &member.Outside)
		err = s.update(ctx, &member, request.Name)
	}
	if err == nil && request.Shares != nil {
		member.Shares, err = *request.Shares, s.Store.SetShares(ctx, member.ID, *request.Shares)
	}
	return memberFor(own, member), err
}

func (s *Service) update(ctx context.Context, member *model.Member, name *string) error {
	if name != nil {
		others, err := s.Store.Members(ctx, member.Club)
		member.Name = pairing.CleanText(*name)
		if err = cmp.Or(err, checkPupilName(member.Name, slices.DeleteFunc(others, func(m model.Member) bool { return m.ID == member.ID }))); err != nil {
			return err
		}
	}
	if err := s.Store.UpdateMember(ctx, *member); err != nil {
		return err
	}
	defer s.Referee.Notify(member.Person) // whose sockets then look at their session again
	if member.Role == model.Pupil && !member.Outside {
		return s.Store.WithdrawSeeks(ctx, member.Person)
	}
	return nil
}

func checkPupilName(name string, others []model.Member) error {
	folded := i18n.Fold(name)
	if slices.ContainsFunc(others, func(m model.Member) bool { return i18n.Fold(m.Name) == folded }) {
		return i18n.NewError("member-name-taken", i18n.Values{"name": i18n.Quote(name)})
	}
	return events.CheckName(name, game.MaxName)
}

// RemoveMember takes a member out of their club. A pupil's account is deleted with that, so only a coach may do it.
func (s *Service) RemoveMember(ctx context.Context, caller model.Caller, id string) error {
	switch member, own, err := s.findMember(ctx, caller, id); {
	case err != nil:
		return err
	case member.Role != model.Pupil:
		return s.Store.RemoveMember(ctx, member)
	case own.Role != model.Coach:
		return model.ErrPupil
	default:
		return s.Users.Delete(ctx, member.Person)
	}
}

// Card signs a pupil in. It is in no other answer than the one that makes it.
type Card struct {
	Member string `json:"member"`
	Name   string `json:"name"`
	Code   string `json:"code"` // the account's recovery code
	Link   string `json:"link"`
}

// Cards are those of some pupils.
type Cards struct {
	Cards []Card `json:"cards"`
}

func newCard(caller model.Caller, pupil model.Member) (card Card, hash string) {
	code, hash := users.MakeRecoveryCode()
	return Card{pupil.ID, pupil.Name, code, caller.Origin + "/card#code=" + code}, hash
}

// PupilsRequest makes an account for each name of a list.
type PupilsRequest struct {
	ID string `json:"-"`
	// Pupils is a list as a spreadsheet saves it, or one name on each line.
	Pupils string `json:"pupils" required:"true"`
	// Key is an idempotency key. A repeat of the request makes no more accounts, and gives the same ones new cards.
	Key string `json:"key"`
}

// AddPupils makes all the accounts or none.
func (s *Service) AddPupils(ctx context.Context, caller model.Caller, request PupilsRequest) (cards Cards, err error) {
	if _, err := s.coachOf(ctx, caller, request.ID, model.ErrNoSuchClub); err != nil {
		return cards, err
	}
	entrants, err := roster.Read(request.Pupils)
	if err != nil {
		return cards, err
	} else if len(entrants) > model.MaxMembers {
		return cards, model.ErrClubFull
	}
	err = model.RetryIfStale(func() error {
		members, err := s.Store.Members(ctx, request.ID)
		if err != nil {
			return err
		}
		cards.Cards = []Card{}
		var pupils []model.NewPupil
		earlier := map[string]string{} // the people whom a repeated request has made
		for _, member := range members {
			earlier[member.ID] = member.Person
		}
		for _, entrant := range entrants {
			pupil := newMember(request.ID, model.NewSecret(), model.Pupil)
			pupil.ID, pupil.Name = model.RequestID(caller, request.Key, request.ID, entrant.Name), entrant.Name
			card, hash := newCard(caller, pupil)
			if person := earlier[pupil.ID]; person != "" {
				err = s.Store.ReplaceCard(ctx, person, hash)
			} else if err = checkPupilName(pupil.Name, members); err == nil {
				members, pupils = append(members, pupil), append(pupils, model.NewPupil{Member: pupil, Account: users.MakePupilName(), Recovery: hash})
			}
			if err != nil {
				return err
			}
			cards.Cards = append(cards.Cards, card)
		}
		if err = s.Store.AddPupils(ctx, request.ID, pupils); errors.Is(err, model.ErrNameTaken) {
			return model.ErrStale // which draws other names
		}
		return err
	})
	return cards, err
}

// ReplaceCard makes a pupil's old card useless, and signs them out everywhere.
func (s *Service) ReplaceCard(ctx context.Context, caller model.Caller, id string) (Card, error) {
	member, own, err := s.findMember(ctx, caller, id)
	if err == nil && (own.Role != model.Coach || member.Role != model.Pupil) {
		err = model.ErrForbidden
	}
	if err != nil {
		return Card{}, err
	}
	card, hash := newCard(caller, member)
	defer s.Referee.Notify(member.Person)
	return card, s.Store.ReplaceCard(ctx, member.Person, hash)
}
