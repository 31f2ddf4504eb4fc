package eval

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A checkpoint is a run of training between two batches. It holds a line that names the run
// and the format's version; a checkpointHead; the state of the shuffler; the weights that
// play and those that learn; and a checksum. Numbers are little-endian.
const checkpointVersion = 1

// ErrCheckpoint is the error of a checkpoint that is damaged, or is not of this run.
var ErrCheckpoint = errors.New("not a checkpoint of this training")

type checkpointHead struct{ Batch, Positions int64 }

func (f Training) checkpointName() []byte {
	table := -1
	if f.Table != nil {
		table = f.Table.Seeds()
	}
	return fmt.Appendf(nil, "Sower checkpoint %d: %s, %d batches, seed %d, table %d\n", checkpointVersion, f.Rules, f.Batches, f.Seed, table)
}

func (f Training) encodeCheckpoint(r *run) []byte {
	order, _ := r.order.MarshalBinary() // it never fails
	data := f.checkpointName()
	for _, part := range []any{checkpointHead{int64(r.batch), int64(r.positions)}, order, r.playing.rows, r.rows} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // each part has a fixed size
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func (f Training) decodeCheckpoint(data []byte, r *run) error {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return ErrCheckpoint
	}
	data, named := bytes.CutPrefix(data[:end], f.checkpointName())
	var head checkpointHead
	order, _ := r.order.MarshalBinary() // for its length
	for _, part := range []any{&head, order, r.playing.rows, r.rows} {
		size, err := binary.Decode(data, binary.LittleEndian, part)
		if !named || err != nil {
			return ErrCheckpoint
		}
		data = data[size:]
	}
	if r.order.UnmarshalBinary(order) != nil || head.Batch < 0 || head.Batch >= int64(f.Batches) {
		return ErrCheckpoint
	}
	r.batch, r.positions = int(head.Batch), int(head.Positions)
	return nil
}
