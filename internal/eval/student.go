package eval

import (
	"math"
	"math/rand/v2"

	"github.com/sower/sower/internal/packed"
)

// student is a net in floating point, with its rows in the order of netOf.
type student struct {
	rows [][hidden]float32
	// The last pass: the rows that were on, and the units that were above 0.
	on     [2*netPits + 2]*[hidden]float32
	units  [hidden]float32
	active []uint8
}

// newStudent takes the length of each scale of extra inputs. An input starts near its
// neighbours on a scale, as some are seldom seen.
func newStudent(random *rand.Rand, scales ...int) *student {
	s := &student{rows: make([][hidden]float32, 2), active: make([]uint8, hidden)}
	for u := range hidden {
		s.rows[0][u], s.rows[1][u] = 0.3-0.6*float32(u%2), 0.3-0.6*float32(u/2%2)
	}
	addScale := func(length, usual int) {
		first := len(s.rows)
		s.rows = append(s.rows, make([][hidden]float32, length)...)
		for u := range hidden {
			slope := random.NormFloat64() * 0.04
			for i := range length {
				s.rows[first+i][u] = float32(slope*float64(i-usual) + random.NormFloat64()*0.05)
			}
		}
	}
	for range 2 * netPits {
		addScale(counts, 3)
	}
	for _, length := range scales {
		addScale(length, length/2)
	}
	return s
}

func (s *student) pass(p packed.Rows, extraA, extraB int) (x, y float32) {
	for i, input := range inputsOf(capped(p.Own), capped(p.Opp)) {
		s.on[i] = &s.rows[2+input]
	}
	s.on[2*netPits], s.on[2*netPits+1] = &s.rows[2+pitInputs+extraA], &s.rows[2+pitInputs+extraB]
	sumRows(&s.units, &s.on)
	for u, unit := range &s.units {
		x, y = x+unit*s.rows[0][u], y+unit*s.rows[1][u]
	}
	return x, y
}

func sumRows(units *[hidden]float32, on *[2*netPits + 2]*[hidden]float32) {
	a, b, c, d, e, f, g := on[0], on[1], on[2], on[3], on[4], on[5], on[6]
	for u := range units {
		units[u] = (a[u] + b[u]) + (c[u] + d[u]) + (e[u] + f[u]) + g[u]
	}
	a, b, c, d, e, f, g = on[7], on[8], on[9], on[10], on[11], on[12], on[13]
	for u := range units {
		sum := math.Float32bits((a[u] + b[u]) + (c[u] + d[u]) + (e[u] + f[u]) + (g[u] + units[u]))
		units[u] = math.Float32frombits(sum & (sum>>31 - 1)) // 0 if negative, with no branch to mispredict
	}
}

// nudge moves the outputs of the last pass by one step of gradient descent each.
func (s *student) nudge(stepX, stepY float32) {
	count := 0
	for u, unit := range &s.units {
		s.active[count] = uint8(u)
		count += int(-math.Float32bits(unit) >> 31)
	}
	x, y := &s.rows[0], &s.rows[1]
	for half := 0; half < len(s.on); half += 7 {
		on := s.on[half:]
		a, b, c, d, e, f, g := on[0], on[1], on[2], on[3], on[4], on[5], on[6]
		for _, u := range s.active[:count] {
			u %= hidden
			change := stepX*x[u] + stepY*y[u]
			a[u], b[u], c[u], d[u] = a[u]+change, b[u]+change, c[u]+change, d[u]+change
			e[u], f[u], g[u] = e[u]+change, f[u]+change, g[u]+change
		}
	}
	const slower = 16 // the outputs' weights are in every sample
	for _, u := range s.active[:count] {
		u %= hidden
		x[u] += stepX * s.units[u] / slower
		y[u] += stepY * s.units[u] / slower
	}
}

func (s *student) rounded() *Net {
	rows := make([]weights, len(s.rows))
	for i := range rows {
		for u, weight := range &s.rows[i] {
			rows[i][u] = int16(math.Round(float64(weight) * weightScale))
		}
	}
	return netOf(rows)
}
