package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(random *rand.Rand, size, below int) []byte {
	out := make([]byte, size)
	for i := range out {
		out[i] = byte(random.IntN(below))
	}
	return out
}

func TestLowerAndComplement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for size := range 200 {
		a, b := noise(random, size+1, 256), noise(random, size, 201)
		lowered, complemented := slices.Clone(a), make([]byte, size)
		for i := range size {
			lowered[i], complemented[i] = min(a[i], b[i]), 200-b[i]
		}
		for name, lower := range map[string]func(dst, src []byte){"chosen": Lower, "portable": lowerPortable} {
			got := slices.Clone(a)
			if lower(got[:size], b); !bytes.Equal(got, lowered) {
				t.Fatalf("%s lower of %d bytes: got %v, want %v", name, size, got, lowered)
			}
		}
		for name, complement := range map[string]func(dst, src []byte, total byte){"chosen": Complement, "portable": complementPortable} {
			got := slices.Clone(b)
			if complement(got, got, 200); !bytes.Equal(got, complemented) {
				t.Fatalf("%s complement of %d bytes: got %v, want %v", name, size, got, complemented)
			}
		}
	}
}

func TestLowerOnEveryPairOfBytes(t *testing.T) {
	for a := range 256 {
		dst, src := bytes.Repeat([]byte{byte(a)}, 256), make([]byte, 256)
		for b := range src {
			src[b] = byte(b)
		}
		lowerPortable(dst, src)
		for b, got := range dst {
			if int(got) != min(a, b) {
				t.Fatalf("min(%d, %d) gave %d", a, b, got)
			}
		}
	}
}

func TestMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for size := 1; size < 200; size++ {
		old, keep := noise(random, size+1, 256), make([]byte, size)
		src, want := slices.Clone(old), slices.Clone(old)
		for range 2 {
			at := random.IntN(size)
			src[at]++
			if keep[at] = 0xff * byte(random.IntN(2)); keep[at] == 0 {
				want[at] = src[at]
			} else {
				want[at] = old[at]
			}
		}
		for name, merge := range map[string]func(dst, src, keep []byte) bool{"chosen": Merge, "portable": mergePortable} {
			got := slices.Clone(old)
			if changed := merge(got[:size], src[:size], keep); !bytes.Equal(got, want) || changed == bytes.Equal(old, want) {
				t.Fatalf("%s merge of %d bytes: got %v, %t, want %v", name, size, got, changed, want)
			}
		}
	}
}

func TestGatherAgreesWithThePortableForm(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	sources := [][]byte{noise(random, 200, 256), noise(random, 200, 256), noise(random, 200, 256)}
	var runs []Run
	for size := 0; size < 2000; {
		got, want := make([]byte, size+Slack), make([]byte, size)
		Gather(got, sources, runs)
		if gatherPortable(want, sources, runs); !bytes.Equal(got[:size], want) {
			t.Fatalf("runs %v differ", runs)
		}
		runs = append(runs, Run{random.Uint32N(100), uint16(1 + random.IntN(Slack)), uint16(random.IntN(len(sources)))})
		size += int(runs[len(runs)-1].Length)
	}
}

func TestTransposeAgreesWithThePortableForm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, rows := range []int{1, 31, 32, 33, 100, 257, 600} {
		for _, columns := range []int{1, 15, 16, 17, 90} {
			src := Matrix{noise(random, rows*(columns+3), 256), columns + 3}
			got := Matrix{noise(random, columns*(rows+5), 256), rows + 5}
			want := Matrix{slices.Clone(got.Bytes), got.Stride}
			Transpose(got, src, rows, columns)
			transposePortable(want, src, rows, columns)
			if !bytes.Equal(got.Bytes, want.Bytes) || got.Row(columns - 1)[0] != src.Row(0)[columns-1] {
				t.Errorf("%d by %d differs", rows, columns)
			}
		}
	}
}

func BenchmarkLoops(b *testing.B) {
	const side = 3003 // rows of six pits with ten seeds
	random := rand.New(rand.NewPCG(4, 0))
	src, dst := Matrix{noise(random, side*side, 41), side}, Matrix{make([]byte, side*side), side}
	sources := [][]byte{src.Bytes}
	var runs []Run
	for range side / 7 {
		runs = append(runs, Run{Offset: random.Uint32N(side), Length: 7})
	}
	for _, loop := range []struct {
		name             string
		size             int64
		chosen, portable func()
	}{
		{"lower", side, func() { Lower(dst.Row(0), src.Row(0)) }, func() { lowerPortable(dst.Row(0), src.Row(0)) }},
		{"complement", side, func() { Complement(dst.Row(0), src.Row(0), 40) }, func() { complementPortable(dst.Row(0), src.Row(0), 40) }},
		{"gather", side, func() { Gather(dst.Bytes, sources, runs) }, func() { gatherPortable(dst.Bytes, sources, runs) }},
		{"transpose", 256 * side, func() { Transpose(dst, src, 256, side) }, func() { transposePortable(dst, src, 256, side) }},
	} {
		for i, run := range []func(){loop.chosen, loop.portable} {
			b.Run(loop.name+[]string{"/chosen", "/portable"}[i], func(b *testing.B) {
				b.SetBytes(loop.size)
				for b.Loop() {
					run()
				}
			})
		}
	}
}
