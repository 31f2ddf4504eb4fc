package eval

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/sower/sower/mancala"
)

// A weights file is gzip, whose checksum guards it. Inside are the signature, a byte for the
// version, the shape, and every weight as a varint. The shape of a six-pit net is a byte each
// for the banks, heads and extra inputs; that of a general net has the pits and the length of
// a group in place of the last.
const (
	signature      = "Sower weights\n"
	sixPitVersion  = 1
	generalVersion = 2
	maxBanks       = 8
	maxFileBytes   = 4 << 20 // unpacked
)

var (
	errDamaged = errors.New("not a whole weights file")
	errNewer   = errors.New("a later version of weights file")
)

// quantize rounds the input weights, which makes a file a quarter smaller and moves an
// estimate by about a tenth of its error.
func (n *Net) quantize() {
	const step = 8
	for _, b := range n.bank {
		for i := range b.inputs {
			for u, weight := range &b.inputs[i] {
				b.inputs[i][u] = int16(math.RoundToEven(float64(weight)/step)) * step
			}
		}
	}
}

// Encode returns the contents of a weights file.
func (n *Net) Encode() []byte {
	plain := append([]byte(signature), sixPitVersion, byte(n.banks), byte(n.heads), byte(n.extras))
	if n.general() {
		plain = append([]byte(signature), generalVersion, byte(n.banks), byte(n.heads), byte(n.pits), byte(n.group))
	}
	for i := range n.rows {
		for _, weight := range &n.rows[i] {
			plain = binary.AppendVarint(plain, int64(weight))
		}
	}
	var file bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&file, gzip.HuffmanOnly) // weights do not repeat, and this unpacks fastest
	_, _ = compressor.Write(plain)                                // to memory, which cannot fail
	_ = compressor.Close()
	return file.Bytes()
}

func decode(file io.Reader) (*Net, error) {
	decompressor, err := gzip.NewReader(file)
	if err != nil {
		return nil, errDamaged
	}
	plain, err := io.ReadAll(io.LimitReader(decompressor, maxFileBytes))
	plain, signed := bytes.CutPrefix(plain, []byte(signature))
	if err != nil || !signed {
		return nil, errDamaged
	}
	netShape, plain, err := decodeShape(plain)
	if err != nil {
		return nil, err
	}
	net := newNet(netShape)
	for i := range net.rows {
		for u := range hidden {
			weight, length := binary.Varint(plain)
			if length <= 0 {
				return nil, errDamaged
			}
			net.rows[i][u], plain = int16(weight), plain[length:]
		}
	}
	if len(plain) > 0 {
		return nil, errDamaged
	}
	return net, nil
}

func decodeShape(plain []byte) (s shape, rest []byte, err error) {
	switch {
	case len(plain) > 0 && plain[0] > generalVersion:
		return s, nil, errNewer
	case len(plain) < 5, plain[1] == 0, plain[1] > maxBanks:
		return s, nil, errDamaged
	}
	s.banks, s.heads = int(plain[1]), int(plain[2])
	if plain[0] != generalVersion {
		s.extras = int(plain[3])
		return s, plain[4:], nil
	}
	s.pits, s.group = int(plain[3]), int(plain[4])
	if s.heads == 0 || s.pits == 0 || s.pits > mancala.MaxPits || s.group < shortGroup {
		return s, nil, errDamaged
	}
	return s, plain[5:], nil
}
