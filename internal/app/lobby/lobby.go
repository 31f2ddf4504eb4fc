// Package lobby brings players together with seeks and challenges, and tells each what is waiting
// for them. Only a server links it.
package lobby

import (
	"context"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
)

// Store keeps the seeks. None of its getters returns one that has expired.
type Store interface {
	// Seek returns one, or ErrNotFound.
	Seek(ctx context.Context, id string) (model.Seek, error)
	// OpenSeeks returns those that anyone may take, but for people with whom the viewer has a
	// block. Real-time ones come first, and then the oldest.
	OpenSeeks(ctx context.Context, viewer string, limit int) ([]model.Seek, error)
	// SeeksLike returns those of OpenSeeks that other people have made on a seek's terms, the nearest in rating first.
	SeeksLike(ctx context.Context, own model.Seek, limit int) ([]model.Seek, error)
	// SeeksOf returns a person's own, open or not, and the open challenges to them.
	SeeksOf(ctx context.Context, person string) ([]model.Seek, error)
	// AddSeek returns the seek's ID, or that of the person's open one on the same terms. It adds
	// nothing if they have one with its ID, and returns ErrTooManySeeks past the limit.
	AddSeek(ctx context.Context, by model.Caller, seek model.Seek) (id string, err error)
	// UpdateSeek saves Expires and Declined, or returns ErrStale unless the seek is open.
	UpdateSeek(ctx context.Context, seek model.Seek) error
	DeleteSeek(ctx context.Context, id string) error

	// OpenGames returns the games between friends that a person has sat down to and not finished.
	OpenGames(ctx context.Context, person string) ([]model.Game, error)
	// Invitations returns the latest games in which a person waits for a friend to join.
	Invitations(ctx context.Context, person string, limit int) ([]model.Game, error)
	// Rating returns a person's rating in a game, which has no games if there is none.
	Rating(ctx context.Context, person, game string) (model.Rating, error)
	// Blocked reports whether either of two people has blocked the other, has a closed account, or may not play outside their club.
	Blocked(ctx context.Context, one, other string) (bool, error)
}

// Service serves any number of callers at once, in any number of processes.
type Service struct {
	Store   Store
	Play    *play.Service
	Referee *play.Referee
	// FindAccount returns the open account with a name.
	FindAccount func(ctx context.Context, name string) (model.Account, error)
}
