package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

const memberQuery = `SELECT m.id, m.club, m.person, CASE m.name WHEN '' THEN a.name ELSE m.name END, m.role, m.shares, m.outside, m.joined,
	EXISTS (SELECT 1 FROM sessions s WHERE s.person = m.person AND s.revoked = 0) FROM members m JOIN accounts a ON a.person = m.person WHERE `

func memberFields(m *model.Member) []any {
	return []any{&m.ID, &m.Club, &m.Person, &m.Name, (*string)(&m.Role), &m.Shares, &m.Outside, (*microseconds)(&m.Joined), &m.SignedIn}
}

// Club implements clubs.Store.
func (s *Store) Club(ctx context.Context, id string) (model.Club, error) {
	club, err := scanExisting(s.query(ctx, "SELECT id, name, invitation FROM clubs WHERE id = ?", id), func(c *model.Club) []any { return []any{&c.ID, &c.Name, &c.Invitation} })
	return club, s.explain(err)
}

// Member implements clubs.Store.
func (s *Store) Member(ctx context.Context, id string) (model.Member, error) {
	member, err := scanExisting(s.query(ctx, memberQuery+"m.id = ?", id), memberFields)
	return member, s.explain(err)
}

// Membership implements clubs.Store.
func (s *Store) Membership(ctx context.Context, club, person string) (model.Member, error) {
	member, err := scanOne(s.query(ctx, memberQuery+"m.club = ? AND m.person = ?", club, person), memberFields)
	return member, s.explain(err)
}

// Members implements clubs.Store.
func (s *Store) Members(ctx context.Context, club string) ([]model.Member, error) {
	members, err := scanAll(s.query(ctx, memberQuery+"m.club = ?", club), memberFields)
	return members, s.explain(err)
}

// Memberships implements clubs.Store.
func (s *Store) Memberships(ctx context.Context, person string) ([]model.Member, error) {
	members, err := scanAll(s.query(ctx, memberQuery+"m.person = ? ORDER BY m.joined, m.id", person), memberFields)
	return members, s.explain(err)
}

// ClubGames implements clubs.Store.
func (s *Store) ClubGames(ctx context.Context, member model.Member, limit int) ([]string, error) {
	ids, err := scanAll(s.query(ctx, `SELECT id FROM seats INDEXED BY seats_of_person CROSS JOIN games ON number = game
		WHERE person = ? AND person != '' AND club = ? ORDER BY updated DESC LIMIT ?`, member.Person, member.Club, limit), itself[string])
	return ids, s.explain(err)
}

// writeInClub is write for a change to a club. Such changes take turns, so that two at once cannot pass a limit or leave no coach.
func (s *Store) writeInClub(ctx context.Context, club string, c change) error {
	return s.write(ctx, func(tx *transaction) error {
		if found, err := scanOne(tx.query("SELECT id FROM clubs WHERE id = ?"+forUpdate, club), itself[string]); err != nil {
			return err
		} else if found == "" {
			return model.ErrNoSuchClub
		}
		return c(tx)
	})
}

// CreateClub implements clubs.Store.
func (s *Store) CreateClub(ctx context.Context, club model.Club, coach model.Member) error {
	return s.write(ctx, func(tx *transaction) error {
		if err := tx.changeOne("INSERT INTO clubs VALUES (?, ?, ?) ON CONFLICT DO NOTHING", club.ID, club.Name, club.Invitation); err != nil {
			return err
		}
		return tx.addMember(coach)
	})
}

// UpdateClub implements clubs.Store.
func (s *Store) UpdateClub(ctx context.Context, club model.Club) error {
	return s.writeInClub(ctx, club.ID, func(tx *transaction) error {
		return tx.exec("UPDATE clubs SET name = ?, invitation = ? WHERE id = ?", club.Name, club.Invitation, club.ID)
	})
}

// DeleteClub implements clubs.Store.
func (s *Store) DeleteClub(ctx context.Context, id string) error {
	return s.writeInClub(ctx, id, func(tx *transaction) error {
		if err := tx.atMost(0, model.ErrStale, "SELECT count(*) FROM members WHERE club = ? AND role = 'pupil'", id); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM event_followers WHERE follower = ?", id); err != nil {
			return err
		}
		return tx.exec("DELETE FROM clubs WHERE id = ?", id)
	})
}

// storedName is "" for a member who goes by their account's name.
func storedName(m model.Member) string {
	if m.Role == model.Pupil {
		return m.Name
	}
	return ""
}

func (tx *transaction) addMember(m model.Member) error {
	if err := tx.lockPerson(m.Person); err != nil {
		return err
	}
	if err := tx.exec("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		m.ID, m.Club, m.Person, storedName(m), string(m.Role), m.Shares, m.Outside, m.Joined.UnixMicro()); err != nil {
		return err
	}
	if err := tx.atMost(model.MaxClubs, model.ErrTooManyClubs, "SELECT count(*) FROM members WHERE person = ?", m.Person); err != nil {
		return err
	}
	return tx.atMost(model.MaxMembers, model.ErrClubFull, "SELECT count(*) FROM members WHERE club = ?", m.Club)
}

// AddMember implements clubs.Store.
func (s *Store) AddMember(ctx context.Context, member model.Member) error {
	return s.writeInClub(ctx, member.Club, func(tx *transaction) error { return tx.addMember(member) })
}

// AddPupils implements clubs.Store.
func (s *Store) AddPupils(ctx context.Context, club string, pupils []model.NewPupil) error {
	return s.writeInClub(ctx, club, func(tx *transaction) error {
		for _, pupil := range pupils {
			if err := tx.atMost(0, model.ErrStale, "SELECT count(*) FROM members WHERE id = ?", pupil.ID); err != nil {
				return err
			}
			if err := tx.addPeople(model.Caller{}, map[string]bool{pupil.Person: false}); err != nil {
				return err
			}
			if err := tx.addAccount(pupil.Person, pupil.Account, pupil.Recovery); err != nil {
				return err
			}
			if err := tx.addMember(pupil.Member); err != nil {
				return err
			}
		}
		return nil
	})
}

// changeMember refuses a change that leaves a club with no coach. If the member is no coach after it,
// the club's events that they keep pass to its longest-serving one, so that they outlast the member's account.
func (s *Store) changeMember(ctx context.Context, m model.Member, query string, args ...any) error {
	return s.writeInClub(ctx, m.Club, func(tx *transaction) error {
		if err := tx.exec(query, args...); err != nil {
			return err
		}
		coach, err := scanOne(tx.query("SELECT person FROM members WHERE club = ? AND role = 'coach' ORDER BY person != ?, joined LIMIT 1", m.Club, m.Person), itself[string])
		if err == nil && coach == "" {
			return model.ErrLastCoach
		} else if err == nil && coach != m.Person {
			_, err = tx.moveEvents(m.Person, coach, m.Club)
		}
		return err
	})
}

// UpdateMember implements clubs.Store.
func (s *Store) UpdateMember(ctx context.Context, m model.Member) error {
	return s.changeMember(ctx, m, "UPDATE members SET name = ?, role = ?, outside = ? WHERE id = ?", storedName(m), string(m.Role), m.Outside, m.ID)
}

// SetShares implements clubs.Store.
func (s *Store) SetShares(ctx context.Context, member string, shares bool) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.exec("UPDATE members SET shares = ? WHERE id = ?", shares, member)
	})
}

// RemoveMember implements clubs.Store.
func (s *Store) RemoveMember(ctx context.Context, member model.Member) error {
	return s.changeMember(ctx, member, "DELETE FROM members WHERE id = ?", member.ID)
}

// ReplaceCard implements clubs.Store.
func (s *Store) ReplaceCard(ctx context.Context, person, hash string) error {
	return s.writeFor(ctx, person, func(tx *transaction) error {
		if err := tx.mustChange(model.ErrNotFound, "UPDATE accounts SET recovery = ? WHERE person = ?", hash, person); err != nil {
			return err
		}
		return tx.signOutEverywhere(person)
	})
}
