package eval

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// A weights file is gzip, whose checksum guards it. Inside are the signature; a byte
// each for the version, banks, heads and extra inputs; and every weight as a varint.
const (
	signature   = "Sower weights\n"
	fileVersion = 1
	mostBanks   = 8
	longestFile = 4 << 20 // unpacked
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
		for _, rows := range [][]weights{b.pits[:], b.extras} {
			for i := range rows {
				for u, weight := range &rows[i] {
					rows[i][u] = int16(math.RoundToEven(float64(weight)/step)) * step
				}
			}
		}
	}
}

// Encode returns the contents of a weights file.
func (n *Net) Encode() []byte {
	plain := append([]byte(signature), fileVersion, byte(n.banks), byte(n.heads), byte(n.extras))
	for i := range n.rows {
		for _, weight := range &n.rows[i] {
			plain = binary.AppendVarint(plain, int64(weight))
		}
	}
	var file bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&file, gzip.HuffmanOnly) // weights do not repeat, and this unpacks fastest
	_, _ = packer.Write(plain)                                // to memory, which cannot fail
	_ = packer.Close()
	return file.Bytes()
}

func decode(file io.Reader) (*Net, error) {
	unpacker, err := gzip.NewReader(file)
	if err != nil {
		return nil, errDamaged
	}
	plain, err := io.ReadAll(io.LimitReader(unpacker, longestFile))
	plain, signed := bytes.CutPrefix(plain, []byte(signature))
	switch {
	case err != nil, !signed, len(plain) < 4:
		return nil, errDamaged
	case plain[0] > fileVersion:
		return nil, errNewer
	case plain[1] == 0, plain[1] > mostBanks:
		return nil, errDamaged
	}
	net := newNet(shape{int(plain[1]), int(plain[2]), int(plain[3])})
	plain = plain[4:]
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
