package bao

import "github.com/sower/sower/mancala"

// history is the positions of a game and of the line being searched, to which a return is a draw.
type history struct {
	positions []position // the last is the one whose moves are being tried
	hashes    []uint64
	// filter counts them by some bits of the hash, so that they seldom need reading.
	filter [1 << 10]uint16
	// limit is the number of positions at which the next move is the game's last.
	limit int
}

// begin leaves out the positions with a reserve. It ends with the game's own position.
func (h *history) begin(game *mancala.Game) {
	for len(h.positions) > 0 {
		h.pop()
	}
	earlier := game.History()
	for _, past := range earlier {
		if past.Reserve(mancala.South)+past.Reserve(mancala.North) == 0 {
			p := load(past)
			h.push(&p, p.hash())
		}
	}
	h.limit = len(h.positions) + mancala.MaxMoves - len(earlier)
	now := load(game.Position())
	h.push(&now, now.hash())
}

func (h *history) push(p *position, hash uint64) {
	h.positions, h.hashes = append(h.positions, *p), append(h.hashes, hash)
	h.filter[hash>>54]++
}

func (h *history) pop() {
	last := len(h.hashes) - 1
	h.filter[h.hashes[last]>>54]--
	h.positions, h.hashes = h.positions[:last], h.hashes[:last]
}

// draws reports whether a move from the last position to this one, which is not lost, ends the game.
func (h *history) draws(p *position, hash uint64) bool {
	return len(h.hashes) >= h.limit || h.filter[hash>>54] > 0 && h.has(p, hash, len(h.hashes)-2)
}

// has looks for a position at an index, and at the earlier ones with the same side to move.
func (h *history) has(p *position, hash uint64, index int) bool {
	for i := index; i >= 0; i -= 2 {
		if h.hashes[i] == hash && h.positions[i] == *p {
			return true
		}
	}
	return false
}
