package memory_test

import (
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(*testing.T) (one, other app.Store) {
		store := memory.New()
		return store, store
	})
}
