package analysis

import "github.com/sower/sower/mancala"

// Board is the seeds of a position.
type Board struct {
	South Row `json:"south"`
	North Row `json:"north"`
}

// Row is one side's pits, in sowing order, and its store. A side of a four-row board has 16
// pits: its front row and then its back row, each from its owner's left.
type Row struct {
	Pits  []int `json:"pits"`
	Store int   `json:"store"`
	// Claimed is the letter of the pit of this row that the other side has claimed, if any.
	Claimed string `json:"claimed,omitempty"`
	// Closed has the letters of the pits that are out of play for this round.
	Closed string `json:"closed,omitempty"`
	// Reserve is the seeds that the side has yet to bring into play.
	Reserve int `json:"reserve,omitempty"`
	// House is the name of the side's house, while it is owned.
	House string `json:"house,omitempty"`
	// Blocked is the name of the pit that may not be lifted in this turn, if any.
	Blocked string `json:"blocked,omitempty"`
}

// BoardOf returns the seeds of a position.
func BoardOf(position mancala.Position) Board {
	row := func(side mancala.Side) Row {
		r := Row{Pits: make([]int, position.Pits()), Store: position.Store(side), Reserve: position.Reserve(side)}
		for pit := range r.Pits {
			r.Pits[pit] = position.Seeds(side, pit)
			switch {
			case position.Claimed(side, pit):
				r.Claimed = PitName(position, side, pit)
			case position.Closed(side, pit):
				r.Closed += PitName(position, side, pit)
			case position.Blocked(side, pit):
				r.Blocked = PitName(position, side, pit)
			}
			if position.House(side, pit) {
				r.House = PitName(position, side, pit)
			}
		}
		return r
	}
	return Board{South: row(mancala.South), North: row(mancala.North)}
}

// PitName names a pit of a position's board: "C" or "c" with two rows, and "A6" or "b2" with
// four. [mancala.StorePit] is named after its side.
func PitName(position mancala.Position, side mancala.Side, pit int) string {
	switch {
	case pit == mancala.StorePit:
		return side.String()
	case position.FourRows():
		return mancala.NewFourRowMove(side, pit, mancala.Left, false).String()[:2]
	}
	return mancala.NewMove(side, pit).String()
}

func (b *Board) row(side mancala.Side) *Row {
	if side == mancala.South {
		return &b.South
	}
	return &b.North
}

// boardAfter replays the first events of a move, up to a moment when the hand is empty.
func boardAfter(position mancala.Position, events []mancala.Event) Board {
	board := BoardOf(position)
	for _, event := range events {
		row := board.row(event.Side)
		switch {
		case event.Kind == mancala.Drop && event.Pit == mancala.StorePit:
			row.Store++
		case event.Kind == mancala.Drop:
			row.Pits[event.Pit]++
		case event.Kind == mancala.FromReserve:
			row.Reserve--
			row.Pits[event.Pit]++
		case event.Seeds > 0:
			row.Pits[event.Pit] -= event.Seeds
			if fillsStore(event.Kind) {
				board.row(event.To).Store += event.Seeds
			}
			if row.Pits[event.Pit] == 0 && position.House(event.Side, event.Pit) {
				row.House = ""
			}
		}
	}
	return board
}
