package app

import (
	"context"

	"github.com/sower/sower/internal/text/i18n"
)

// What each visitor of a host may keep.
const (
	MaxVisitorGames = 5000
	MaxVisitorBytes = 20 << 20
	// MaxFriendGames are unfinished at once.
	MaxFriendGames = 50

	// smallGame is a size up to which a game may always grow, so that it can be finished.
	smallGame = 4 << 10
)

// checkQuota refuses to add games or bytes to a visitor's library past its limits.
func (a *App) checkQuota(ctx context.Context, caller Caller, games, bytes int) error {
	shared, ok := a.store.(SharedStore)
	if !ok || caller.Role != Visitor {
		return nil
	}
	hasGames, hasBytes, err := shared.Usage(ctx, caller.library())
	if err == nil && (games > 0 && hasGames+games > MaxVisitorGames || hasBytes+int64(bytes) > MaxVisitorBytes) {
		return i18n.NewError("over-quota", i18n.Values{"games": MaxVisitorGames, "size": MaxVisitorBytes >> 20})
	}
	return err
}
