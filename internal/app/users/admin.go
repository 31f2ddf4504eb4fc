package users

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// This file has what the operator can do. Each change can be repeated if it is cut short.

// Listed is an account as the operator sees it.
type Listed struct {
	Name    string `json:"name"`
	Created string `json:"created"` // a date
	Closed  bool   `json:"closed"`
}

// List returns every account, in order of name.
func (s *Service) List(ctx context.Context) ([]Listed, error) {
	list := []Listed{}
	accounts, err := s.Store.Accounts(ctx)
	for _, account := range accounts {
		list = append(list, Listed{account.Name, model.Day(account.Created), account.Closed})
	}
	return list, err
}

// Rename gives an account another name, in its games too, and returns that as it is stored. The name may be a reserved one.
func (s *Service) Rename(ctx context.Context, old, wanted string) (string, error) {
	found, err := s.named(ctx, old)
	if err != nil {
		return "", err
	}
	name, err := parseName(wanted)
	if err != nil {
		return "", err
	}
	if err := s.Store.RenameAccount(ctx, found.Person, name); err != nil {
		return "", err
	}
	return name.Name, s.Referee.Rename(ctx, found.Person, name.Name)
}

// SetClosed closes an account or opens it again. A closed account is signed out, cannot sign in,
// and has no profile; its unfinished games are resigned or aborted, and its name stays taken.
func (s *Service) SetClosed(ctx context.Context, name string, closed bool) error {
	found, err := s.named(ctx, name)
	if err != nil {
		return err
	}
	if err := s.Store.SetClosed(ctx, found.Person, closed); err != nil || !closed {
		return err
	}
	defer s.Referee.Notify(found.Person)
	return s.Referee.Withdraw(ctx, found.Person)
}
