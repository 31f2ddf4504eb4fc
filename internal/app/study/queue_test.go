package study

import (
	"context"
	"testing"
)

func TestAnAbandonedWaitFreesItsPlace(t *testing.T) {
	queue := newSearchQueue(1, 1)
	err := queue.run(t.Context(), 1, nil, func() error {
		for range 3 {
			ctx, leave := context.WithCancel(t.Context())
			if err := queue.run(ctx, 1, leave, nil); ctx.Err() == nil || err == nil {
				t.Errorf("a search that should have waited gave %v", err)
			}
			leave()
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
