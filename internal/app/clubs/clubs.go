// Package clubs is a host's clubs: their coaches, members and pupils, and their homework. Only a server links it.
//
// Whoever is not in a club is told that it, its members and its homework do not exist.
package clubs

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

const maxTitle = 100

// Store keeps the clubs. A getter of one thing by its ID returns ErrNotFound for none.
type Store interface {
	HomeworkStore

	Club(ctx context.Context, id string) (model.Club, error)
	// CreateClub returns ErrStale if there is one with its ID.
	CreateClub(ctx context.Context, club model.Club, coach model.Member) error
	UpdateClub(ctx context.Context, club model.Club) error
	// DeleteClub returns ErrStale while the club has pupils.
	DeleteClub(ctx context.Context, id string) error

	Member(ctx context.Context, id string) (model.Member, error)
	// Membership returns a person's place in a club, or the zero value.
	Membership(ctx context.Context, club, person string) (model.Member, error)
	// Memberships returns a person's, the oldest first, and Members a club's in any order.
	Memberships(ctx context.Context, person string) ([]model.Member, error)
	Members(ctx context.Context, club string) ([]model.Member, error)
	// AddMember does nothing if the person is in the club.
	AddMember(ctx context.Context, member model.Member) error
	// AddPupils adds all or none. It returns ErrStale if one of their IDs is taken, and ErrNameTaken for an account's name.
	AddPupils(ctx context.Context, club string, pupils []model.NewPupil) error
	// UpdateMember saves Name, Role and Outside. Both it and RemoveMember may return ErrLastCoach,
	// and pass the club's events from someone who is no longer its coach to one who is.
	UpdateMember(ctx context.Context, member model.Member) error
	RemoveMember(ctx context.Context, member model.Member) error
	SetShares(ctx context.Context, member string, shares bool) error
	// ReplaceCard gives an account a new recovery code, and signs it out everywhere.
	ReplaceCard(ctx context.Context, person, hash string) error
	WithdrawSeeks(ctx context.Context, person string) error

	// ClubGames returns the IDs of the latest games that a member has played against others in their club.
	ClubGames(ctx context.Context, member model.Member, limit int) ([]string, error)
	// Items returns those of some games that a person has an entry for, by ID.
	Items(ctx context.Context, person string, ids ...string) (map[string]model.Item, error)
	// OpenGames returns the games between friends that a person has sat down to and not finished.
	OpenGames(ctx context.Context, person string) ([]model.Game, error)
	// Blocked reports whether two people may not play each other.
	Blocked(ctx context.Context, one, other string) (bool, error)
	// Save makes a change.
	Save(ctx context.Context, change model.Change) error
}

// Service serves any number of callers at once, in any number of processes.
type Service struct {
	Store   Store
	App     *app.App
	Referee *play.Referee
	Users   *users.Service
}

// memberOf returns the caller's place in a club, or the error for something of that club's that they may not know of.
func (s *Service) memberOf(ctx context.Context, caller model.Caller, club string, unknown error) (model.Member, error) {
	if !model.IsID(club) {
		return model.Member{}, unknown
	}
	own, err := s.Store.Membership(ctx, club, caller.Person())
	if err == nil && own.ID == "" {
		err = unknown
	}
	return own, err
}

// coachOf is memberOf for something that only a coach may do.
func (s *Service) coachOf(ctx context.Context, caller model.Caller, club string, unknown error) (model.Member, error) {
	own, err := s.memberOf(ctx, caller, club, unknown)
	if err == nil && own.Role != model.Coach {
		err = model.ErrForbidden
	}
	return own, err
}

// Listed is one of the caller's clubs.
type Listed struct {
	ID   string         `json:"id"`
	Name string         `json:"name"`
	Role model.ClubRole `json:"role"`
}

// List is all of them.
type List struct {
	Clubs []Listed `json:"clubs"`
}

// List returns the caller's clubs.
func (s *Service) List(ctx context.Context, caller model.Caller) (List, error) {
	list := List{[]Listed{}}
	memberships, err := s.Store.Memberships(ctx, caller.Person())
	for _, own := range memberships {
		club, err := s.Store.Club(ctx, own.Club)
		if err != nil {
			return list, err
		}
		list.Clubs = append(list.Clubs, Listed{club.ID, club.Name, own.Role})
	}
	return list, err
}

// Club is a club as one of its members sees it.
type Club struct {
	Listed
	You     string   `json:"you"`     // the caller's ID as a member
	Members []Member `json:"members"` // in order of name
	// Invitation is the link with which an account joins. Only a coach gets it.
	Invitation string `json:"invitation"`
}

// Get returns one of the caller's clubs.
func (s *Service) Get(ctx context.Context, caller model.Caller, id string) (Club, error) {
	own, err := s.memberOf(ctx, caller, id, model.ErrNoSuchClub)
	if err != nil {
		return Club{}, err
	}
	stored, err := s.Store.Club(ctx, id)
	if err != nil {
		return Club{}, err
	}
	club := Club{Listed: Listed{id, stored.Name, own.Role}, You: own.ID, Members: []Member{}}
	if own.Role == model.Coach {
		club.Invitation = caller.Origin + "/club/" + id + game.InvitationMark + stored.Invitation
	}
	members, err := s.members(ctx, id)
	for _, member := range members {
		club.Members = append(club.Members, memberFor(own, member))
	}
	return club, err
}

// members returns a club's, in order of name.
func (s *Service) members(ctx context.Context, club string) ([]model.Member, error) {
	members, err := s.Store.Members(ctx, club)
	slices.SortFunc(members, func(a, b model.Member) int {
		return cmp.Or(cmp.Compare(i18n.Fold(a.Name), i18n.Fold(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return members, err
}

// CreateRequest makes a club, with the caller as its coach.
type CreateRequest struct {
	Name string `json:"name" required:"true"`
	Key  string `json:"key"` // an idempotency key
}

// Create makes a club.
func (s *Service) Create(ctx context.Context, caller model.Caller, request CreateRequest) (Club, error) {
	club := model.Club{ID: model.RequestID(caller, request.Key), Name: pairing.CleanText(request.Name), Invitation: model.NewSecret()}
	err := events.CheckName(club.Name, maxTitle)
	if err == nil {
		err = s.Store.CreateClub(ctx, club, newMember(club.ID, caller.Person(), model.Coach))
	}
	if err != nil && !errors.Is(err, model.ErrStale) {
		return Club{}, err
	}
	return s.Get(ctx, caller, club.ID)
}

func newMember(club, person string, role model.ClubRole) model.Member {
	return model.Member{ID: model.NewID(), Club: club, Person: person, Role: role, Joined: model.Now()}
}

// ChangeRequest renames a club, or makes its invitation useless and gives it another.
type ChangeRequest struct {
	ID            string  `json:"-"`
	Name          *string `json:"name"`
	NewInvitation bool    `json:"newInvitation"`
}

// Change is for a coach.
func (s *Service) Change(ctx context.Context, caller model.Caller, request ChangeRequest) (Club, error) {
	if _, err := s.coachOf(ctx, caller, request.ID, model.ErrNoSuchClub); err != nil {
		return Club{}, err
	}
	club, err := s.Store.Club(ctx, request.ID)
	if request.Name != nil {
		club.Name = pairing.CleanText(*request.Name)
	}
	if request.NewInvitation {
		club.Invitation = model.NewSecret()
	}
	if err = cmp.Or(err, events.CheckName(club.Name, maxTitle)); err == nil {
		err = s.Store.UpdateClub(ctx, club)
	}
	if err != nil {
		return Club{}, err
	}
	return s.Get(ctx, caller, club.ID)
}

// JoinRequest joins a club.
type JoinRequest struct {
	ID         string `json:"-"`
	Invitation string `json:"invitation" required:"true"` // the whole link
	// Preview asks only for the club's name, and does not join it.
	Preview bool `json:"preview"`
}

// Join makes the caller a member. Whoever is one may ask again, and nothing changes.
func (s *Service) Join(ctx context.Context, caller model.Caller, request JoinRequest) (Club, error) {
	link := strings.TrimSpace(request.Invitation)
	club, err := s.Store.Club(ctx, request.ID)
	if errors.Is(err, model.ErrNotFound) || err == nil && subtle.ConstantTimeCompare([]byte(link[strings.LastIndex(link, "=")+1:]), []byte(club.Invitation)) != 1 {
		err = i18n.NewError("bad-club-invitation", nil)
	}
	if err == nil && request.Preview {
		return Club{Listed: Listed{club.ID, club.Name, model.Ordinary}, Members: []Member{}}, nil
	} else if err == nil {
		err = s.Store.AddMember(ctx, newMember(club.ID, caller.Person(), model.Ordinary))
	}
	if err != nil {
		return Club{}, err
	}
	return s.Get(ctx, caller, club.ID)
}

// Delete removes a club with its homework and its pupils' accounts. If it is cut short, the club is still there to be deleted again.
func (s *Service) Delete(ctx context.Context, caller model.Caller, id string) error {
	if _, err := s.coachOf(ctx, caller, id, model.ErrNoSuchClub); err != nil {
		return err
	}
	return model.RetryIfStale(func() error {
		members, err := s.Store.Members(ctx, id)
		for i := 0; err == nil && i < len(members); i++ {
			if members[i].Role == model.Pupil {
				err = s.Users.Delete(ctx, members[i].Person)
			}
		}
		if err != nil {
			return err
		}
		return s.Store.DeleteClub(ctx, id)
	})
}

// Forget takes a person who is deleting their account out of the clubs that they coach, and deletes
// those that have nobody else. It refuses, and changes nothing, if one would be left with no coach.
func (s *Service) Forget(ctx context.Context, person string) error {
	memberships, err := s.Store.Memberships(ctx, person)
	var changes []func() error
	for _, own := range slices.DeleteFunc(memberships, func(m model.Member) bool { return m.Role != model.Coach }) {
		switch members, err := s.Store.Members(ctx, own.Club); {
		case err != nil:
			return err
		case len(members) == 1:
			changes = append(changes, func() error { return s.Store.DeleteClub(ctx, own.Club) })
		case slices.ContainsFunc(members, func(m model.Member) bool { return m.Role == model.Coach && m.ID != own.ID }):
			changes = append(changes, func() error { return s.Store.RemoveMember(ctx, own) })
		default:
			return model.ErrLastCoach
		}
	}
	for i := 0; err == nil && i < len(changes); i++ {
		err = changes[i]()
	}
	return err
}
