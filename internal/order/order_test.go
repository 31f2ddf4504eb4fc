package order_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sower/sower/internal/order"
)

func TestTheOrderIsThatOfPackageSlices(t *testing.T) {
	byTens := func(a, b int) int { return a/10 - b/10 }
	for _, size := range []int{0, 1, 9, 500} {
		list := rand.New(rand.NewPCG(1, 2)).Perm(size)
		stable, sorted := slices.Clone(list), slices.Clone(list)
		order.Stable(stable, byTens)
		order.Sort(sorted, byTens)
		if !slices.Equal(stable, slices.SortedStableFunc(slices.Values(list), byTens)) || !slices.Equal(sorted, slices.SortedFunc(slices.Values(list), byTens)) {
			t.Errorf("%v became %v and %v", list, stable, sorted)
		}
	}
}
