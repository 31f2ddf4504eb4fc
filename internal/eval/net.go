package eval

import (
	"encoding/binary"

	"github.com/sower/sower/internal/packed"
)

// The shape of a net. The assembly depends on each of these.
const (
	netPits  = 6
	counts   = 32 // a fuller pit is read as the fullest
	features = 2 * netPits * counts
	hidden   = 128
)

// Weights are whole numbers, this many to 1.
const weightScale = 256

// Net has one input for each count in each pit, one layer of rectified units, and
// one output. An estimate is twelve rows added up and a dot product.
type Net struct {
	Input  [features][hidden]int16
	Output [hidden]int16
}

func (n *Net) value(p packed.Rows) int {
	if (p.Own|p.Opp)&^((counts-1)*0x010101010101) != 0 {
		p = packed.Rows{Own: capped(p.Own), Opp: capped(p.Opp)}
	}
	return int(forward(n, p.Own, p.Opp)) / (weightScale * weightScale / Seed)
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

func forwardPortable(n *Net, own, opp packed.Row) (sum int32) {
	var units [hidden]int16
	on := inputsOf(own, opp)
	for i := 0; i < len(on); i += 4 {
		a, b, c, d := &n.Input[on[i]], &n.Input[on[i+1]], &n.Input[on[i+2]], &n.Input[on[i+3]]
		for u := range units {
			units[u] += a[u] + b[u] + c[u] + d[u]
		}
	}
	for u, unit := range &units {
		sum += int32(max(unit, 0)) * int32(n.Output[u])
	}
	return sum
}

// Encode returns the contents of a weights file: the fields in order, little-endian.
func (n *Net) Encode() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, n) // a Net has a fixed size
	return data
}

// decode avoids binary.Decode, whose reflection would add milliseconds to every start.
func decode(data []byte) *Net {
	n := new(Net)
	next := func(row *[hidden]int16) {
		for u := range row {
			row[u] = int16(binary.LittleEndian.Uint16(data[2*u:]))
		}
		data = data[2*hidden:]
	}
	for i := range n.Input {
		next(&n.Input[i])
	}
	next(&n.Output)
	return n
}
