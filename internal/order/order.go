// Package order sorts as package slices does, but with one copy of the algorithm. Go compiles
// slices.SortFunc again for each type of element, which adds about 2 KB each time to the
// browser's engine. Use slices where a sort is on a hot path.
package order

import "sort"

// Stable sorts by a comparison, and keeps equal elements in their order.
func Stable[E any](list []E, compare func(a, b E) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}

// Sort is faster than [Stable] on a long list, and may reorder equal elements.
func Sort[E any](list []E, compare func(a, b E) int) {
	sort.Slice(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}
