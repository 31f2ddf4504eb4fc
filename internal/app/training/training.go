// Package training is practice with puzzles: choosing them, a person's progress, and puzzles
// from their own mistakes.
package training

import (
	"context"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
)

// Store keeps each person's progress.
type Store interface {
	// Document returns one of a person's documents, at revision 0 if there is none.
	Document(ctx context.Context, person, name string) (model.Document, error)
	// Save makes a change.
	Save(ctx context.Context, change model.Change) error
}

// Service serves any number of callers at once.
type Service struct {
	store   Store
	packs   *puzzles.Cache
	library *library.Service
	play    *play.Service
	study   *study.Service
}

// New returns a Service that gets its puzzles from a cache of packs.
func New(store Store, packs *puzzles.Cache, games *library.Service, playing *play.Service, searches *study.Service) *Service {
	return &Service{store, packs, games, playing, searches}
}
