// Package simd has the inner loops that build endgame tables, on long runs of bytes. Each
// has a portable form, and one in AVX2 that is picked at run time.
package simd

import "encoding/binary"

// Slack is the padding that buffers need: how many bytes past its last run Gather may read a
// source and write dst.
const Slack = 32

// Run is a stretch of one of Gather's sources.
type Run struct {
	Offset uint32
	Length uint16 // from 1 to Slack
	Source uint16
}

// Lower sets each byte of dst to the smaller of itself and that byte of src.
func Lower(dst, src []byte) {
	if src = src[:len(dst)]; vectors && len(dst) >= vectorSize {
		lowerVectors(dst, src)
		return
	}
	lowerPortable(dst, src)
}

// Complement sets each byte of dst to total minus that byte of src, which must not
// be larger. The two may be the same slice.
func Complement(dst, src []byte, total byte) {
	if src = src[:len(dst)]; vectors && len(dst) >= vectorSize {
		complementVectors(dst, src, total)
		return
	}
	complementPortable(dst, src, total)
}

// Merge copies src to dst but for the bytes where keep is 0xff rather than 0, and
// reports whether dst changed.
func Merge(dst, src, keep []byte) bool {
	if src, keep = src[:len(dst)], keep[:len(dst)]; vectors && len(dst) >= vectorSize {
		return mergeVectors(dst, src, keep)
	}
	return mergePortable(dst, src, keep)
}

// Fill sets every byte of dst, which must not be empty.
func Fill(dst []byte, value byte) {
	dst[0] = value
	for done := 1; done < len(dst); done *= 2 {
		copy(dst[done:], dst[:done])
	}
}

// Gather copies runs into dst, one after the other. The memory of dst and of every
// source must go on for [Slack] bytes after any run.
func Gather(dst []byte, sources [][]byte, runs []Run) {
	if vectors {
		gatherVectors(dst, sources, runs)
		return
	}
	gatherPortable(dst, sources, runs)
}

// Matrix is rows of bytes that start Stride apart.
type Matrix struct {
	Bytes  []byte
	Stride int
}

// From returns the part of the matrix that has a cell as its first.
func (m Matrix) From(row, column int) Matrix { return Matrix{m.Bytes[row*m.Stride+column:], m.Stride} }

// Row returns a whole row.
func (m Matrix) Row(row int) []byte { return m.Bytes[row*m.Stride:][:m.Stride] }

// Transpose copies the top left block of src, of the given rows and columns, to dst transposed.
func Transpose(dst, src Matrix, rows, columns int) {
	const band = 256 // rows of src whose cache lines are in use at once
	for first := 0; first < rows; first += band {
		if !vectors || rows < tileRows || columns < tileColumns {
			transposePortable(dst.From(0, first), src.From(first, 0), min(band, rows-first), columns)
			continue
		}
		// The last tiles overlap their neighbours rather than stick out.
		for column := 0; column < columns; column += tileColumns {
			for row := first; row < min(first+band, rows); row += tileRows {
				r, c := min(row, rows-tileRows), min(column, columns-tileColumns)
				transposeTile(&dst.Bytes[c*dst.Stride+r], dst.Stride, &src.Bytes[r*src.Stride+c], src.Stride)
			}
		}
	}
}

const (
	vectorSize  = 32
	tileRows    = 32
	tileColumns = 16

	lowBits  = 0x0101010101010101
	highBits = 0x80 * lowBits
)

func lowerPortable(dst, src []byte) {
	for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[8:] {
		a, b := binary.LittleEndian.Uint64(dst), binary.LittleEndian.Uint64(src)
		// A byte of a is at least b's if its top bit says so, or else its other seven do.
		atLeast := (a&^b | ^(a^b)&((a|highBits)-b&^highBits)) & highBits
		binary.LittleEndian.PutUint64(dst, a^(a^b)&(atLeast>>7*0xff))
	}
	for i, b := range src {
		dst[i] = min(dst[i], b)
	}
}

func complementPortable(dst, src []byte, total byte) {
	for ; len(dst) >= 8 && len(src) >= 8; dst, src = dst[8:], src[8:] {
		binary.LittleEndian.PutUint64(dst, uint64(total)*lowBits-binary.LittleEndian.Uint64(src))
	}
	for i, b := range src {
		dst[i] = total - b
	}
}

func mergePortable(dst, src, keep []byte) bool {
	var changes uint64
	for ; len(dst) >= 8 && len(src) >= 8 && len(keep) >= 8; dst, src, keep = dst[8:], src[8:], keep[8:] {
		old := binary.LittleEndian.Uint64(dst)
		change := (old ^ binary.LittleEndian.Uint64(src)) &^ binary.LittleEndian.Uint64(keep)
		binary.LittleEndian.PutUint64(dst, old^change)
		changes |= change
	}
	for i, b := range src {
		change := (dst[i] ^ b) &^ keep[i]
		dst[i] ^= change
		changes |= uint64(change)
	}
	return changes != 0
}

func gatherPortable(dst []byte, sources [][]byte, runs []Run) {
	for _, run := range runs {
		dst = dst[copy(dst, sources[run.Source][run.Offset:][:run.Length]):]
	}
}

func transposePortable(dst, src Matrix, rows, columns int) {
	for column := range columns {
		out, at := dst.Bytes[column*dst.Stride:][:rows], column
		for row := range out {
			out[row] = src.Bytes[at]
			at += src.Stride
		}
	}
}
