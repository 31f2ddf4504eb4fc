package endgame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/simd"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// A file holds one layer. docs/reference/tables.md describes the format.
const (
	magic         = "SOWERTAB"
	formatVersion = 1
	blockSize     = 64 << 10 // cells under one checksum
	pageSize      = 4096
	trailerSize   = simd.Slack

	versionAt   = len(magic)
	seedsAt     = versionAt + 4
	cellsAt     = seedsAt + 4
	rulesAt     = cellsAt + 8
	checksumsAt = rulesAt + 256
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// The states of a block. It is checked when first used, so that opening is instant.
const (
	unchecked = iota
	valid
	damaged
)

type layerFile struct {
	path                 string
	info                 fs.FileInfo
	checksums            []byte
	states               []uint32
	reported             sync.Once
	faulted, invalidated atomic.Bool // see invalidateIfChanged
}

func blocksOf(cells int) int { return (cells + blockSize - 1) / blockSize }

func headerSize(cells int) int {
	return (checksumsAt + 4*blocksOf(cells) + 4 + pageSize - 1) / pageSize * pageSize
}

// FileSize returns the bytes of one layer's file.
func FileSize(pits, seeds int) int64 {
	cells := LayerSize(pits, seeds)
	return int64(headerSize(int(cells))) + cells + trailerSize
}

func blockOf(cells []byte, block int) []byte {
	return cells[block*blockSize : min(len(cells), (block+1)*blockSize)]
}

// headerPrefix returns the start of a header: the fields that identify the rules and the layer.
func headerPrefix(rules mancala.Rules, seeds int) []byte {
	header := make([]byte, checksumsAt)
	copy(header, magic)
	binary.LittleEndian.PutUint32(header[versionAt:], formatVersion)
	binary.LittleEndian.PutUint32(header[seedsAt:], uint32(seeds))
	binary.LittleEndian.PutUint64(header[cellsAt:], uint64(LayerSize(rules.Pits(), seeds)))
	copy(header[rulesAt:], rules.String())
	return header
}

// writeLayer gives the file its name only once it is whole. It does not wait for
// the disk: what a power cut loses fails its checksum, and can be built again.
func writeLayer(path string, rules mancala.Rules, seeds int, cells []byte) error {
	header := make([]byte, headerSize(len(cells)))
	copy(header, headerPrefix(rules, seeds))
	for block := range blocksOf(len(cells)) {
		binary.LittleEndian.PutUint32(header[checksumsAt+4*block:], crc32.Checksum(blockOf(cells, block), castagnoli))
	}
	end := len(header) - 4
	binary.LittleEndian.PutUint32(header[end:], crc32.Checksum(header[:end], castagnoli))

	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+partialSuffix)
	if err != nil {
		return err
	}
	for _, part := range [][]byte{header, cells, make([]byte, trailerSize)} {
		if err == nil {
			_, err = file.Write(part)
		}
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the next build clears it away otherwise
	}
	return err
}

// openLayer maps a file, if its header and size are those of this layer.
func openLayer(path string, rules mancala.Rules, seeds int) (*layer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	cells := int(LayerSize(rules.Pits(), seeds))
	header := make([]byte, headerSize(cells))
	length, err := file.ReadAt(header, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if code := headerError(header, length, info.Size(), rules, seeds); code != "" {
		return nil, fileError(code, path, rules)
	}
	block, err := mem.Map(file, int(info.Size()))
	if err != nil {
		return nil, &os.PathError{Op: "map", Path: path, Err: err}
	}
	return &layer{
		splits: splitsOf(rules.Pits(), seeds),
		cells:  block.Bytes[len(header):][:cells],
		block:  block,
		file:   &layerFile{path: path, info: info, checksums: header[checksumsAt:], states: make([]uint32, blocksOf(cells))},
	}, nil
}

// headerError returns the error code, if any, of a file whose first length bytes are in header.
func headerError(header []byte, length int, size int64, rules mancala.Rules, seeds int) string {
	end, wantSize := len(header)-4, FileSize(rules.Pits(), seeds)
	switch {
	case !bytes.HasPrefix([]byte(magic), header[:min(length, len(magic))]):
		return "table-foreign"
	case length < checksumsAt:
		return "table-truncated"
	case binary.LittleEndian.Uint32(header[versionAt:]) > formatVersion:
		return codeNewer
	case !bytes.HasPrefix(header, headerPrefix(rules, seeds)):
		return "table-foreign"
	case size < wantSize:
		return "table-truncated"
	case size > wantSize, binary.LittleEndian.Uint32(header[end:]) != crc32.Checksum(header[:end], castagnoli):
		return "table-damaged"
	}
	return ""
}

const codeNewer = "table-newer"

func fileError(code, path string, rules mancala.Rules) error {
	return i18n.NewError(code, i18n.Values{"path": path, "rules": rules})
}
