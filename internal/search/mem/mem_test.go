package mem

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAllocGivesZeroedWritableWords(t *testing.T) {
	for _, size := range []int{0, 8, hugePage - 8, hugePage, 3*hugePage + 8} {
		block, err := Alloc(size)
		if err != nil {
			t.Fatal(err)
		}
		words := As[uint64](block)
		if len(words) != size/8 || slices.ContainsFunc(words, func(w uint64) bool { return w != 0 }) {
			t.Fatalf("%d bytes: got %d words, or not zeroed", size, len(words))
		}
		for i := range words {
			words[i] = ^uint64(0)
		}
		if slices.Contains(block.Bytes, 0) {
			t.Errorf("%d bytes: the words do not cover the block", size)
		}
		block.Release()
	}
}

func TestAllocRefusesTheImpossible(t *testing.T) {
	if _, err := Alloc(1 << 60); err == nil {
		t.Error("got an exbibyte")
	}
}

func TestMapOutlivesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "seeds")
	if err := os.WriteFile(path, []byte("sower"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	block, err := Map(file, 5)
	if err != nil {
		t.Fatal(err)
	}
	defer block.Release()
	if err := file.Close(); err != nil || string(block.Bytes) != "sower" {
		t.Errorf("got %q, %v", block.Bytes, err)
	}
}
