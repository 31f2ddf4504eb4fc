// Package account is people: their settings and, on a host, their sessions and how long they are kept.
package account

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

// Store keeps each person's settings.
type Store interface {
	// Location names the store in a message.
	Location() string
	// Document returns one of a person's documents, at revision 0 if there is none.
	Document(ctx context.Context, person, name string) (model.Document, error)
	// Save makes a change.
	Save(ctx context.Context, change model.Change) error
}

// Service serves any number of callers at once.
type Service struct{ store Store }

// New returns a Service on a store.
func New(store Store) *Service { return &Service{store} }
