package eval

import (
	"encoding/binary"
	"unsafe"

	"github.com/sower/sower/internal/packed"
)

// The shape of a net. The assembly depends on each of these.
const (
	netPits   = 6
	counts    = 32 // a fuller pit is read as the fullest
	pitInputs = 2 * netPits * counts
	hidden    = 128
)

// Weights are whole numbers, this many to 1.
const weightScale = 256

type weights = [hidden]int16

// Net has one input for each count in each pit and some extra ones, a layer of
// rectified units, and two outputs. Twelve of the first and two of the extra inputs
// are on at a time, so a pass is fourteen rows added up and two dot products.
type Net struct {
	outputs *[2]weights
	pits    *[pitInputs]weights
	extras  []weights
}

// netOf views rows as a net: the outputs, the pits, and then the extra inputs.
func netOf(rows []weights) *Net {
	return &Net{(*[2]weights)(rows), (*[pitInputs]weights)(rows[2:]), rows[2+pitInputs:]}
}

// pass returns the outputs, in units of 1/weightScale².
func (n *Net) pass(p packed.Rows, extraA, extraB int) (x, y int32) {
	if (p.Own|p.Opp)&^((counts-1)*0x010101010101) != 0 {
		p = packed.Rows{Own: capped(p.Own), Opp: capped(p.Opp)}
	}
	if vectors {
		return passVectors(n.pits, p.Own, p.Opp, &n.extras[extraA], &n.extras[extraB], n.outputs)
	}
	return passPortable(n.pits, p.Own, p.Opp, &n.extras[extraA], &n.extras[extraB], n.outputs)
}

func capped(row packed.Row) (fitting packed.Row) {
	for slot := range netPits {
		fitting += packed.Row(min(row.At(slot), counts-1)) * packed.Seed(slot)
	}
	return fitting
}

// inputsOf returns the inputs that are on, for rows that are capped.
func inputsOf(own, opp packed.Row) (on [2 * netPits]int) {
	for slot := range netPits {
		on[slot] = slot*counts + own.At(slot)
		on[netPits+slot] = (netPits+slot)*counts + opp.At(slot)
	}
	return on
}

func passPortable(pits *[pitInputs]weights, own, opp packed.Row, extraA, extraB *weights, outputs *[2]weights) (x, y int32) {
	units := *extraA
	on := inputsOf(own, opp)
	for i := 0; i < len(on); i += 4 {
		a, b, c, d := &pits[on[i]], &pits[on[i+1]], &pits[on[i+2]], &pits[on[i+3]]
		for u := range units {
			units[u] += a[u] + b[u] + c[u] + d[u]
		}
	}
	for u := range units {
		unit := int32(max(units[u]+extraB[u], 0))
		x, y = x+unit*int32(outputs[0][u]), y+unit*int32(outputs[1][u])
	}
	return x, y
}

// Encode returns the contents of a weights file: the rows of netOf, little-endian.
func (n *Net) Encode() (data []byte) {
	for _, rows := range [][]weights{n.outputs[:], n.pits[:], n.extras} {
		data, _ = binary.Append(data, binary.LittleEndian, rows) // rows have a fixed size
	}
	return data
}

// decode avoids binary.Decode, whose reflection would add milliseconds to every start.
func decode(data []byte) *Net {
	const rowBytes = int(unsafe.Sizeof(weights{}))
	rows := make([]weights, len(data)/rowBytes)
	for i := range rows {
		for u := range hidden {
			rows[i][u] = int16(binary.LittleEndian.Uint16(data[i*rowBytes+2*u:]))
		}
	}
	return netOf(rows)
}
