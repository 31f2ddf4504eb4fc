package mancala

// spot is a pit, or a store if pit is StorePit.
type spot struct {
	side Side
	pit  int
}

// sowing is what the rules need to know about a move once it has been made.
type sowing struct {
	last     spot // where the last seed fell
	captured bool // that seed took something
	crossed  bool // a seed fell in the opponent's row
	slam     bool // its capture would empty the opponent's row
	again    bool // it earns another move
}

// sow plays an occupied pit of the side to move, whether or not that is legal.
func (o *Options) sow(t *table, pit int) sowing {
	var result sowing
	mover := t.turn
	last := o.scatter(t, Lift, spot{mover, pit}, &result)
	for o.Relay && last.pit != StorePit && t.rows[last.side][last.pit] > 1 {
		last = o.scatter(t, Relay, last, &result)
	}
	t.collect()
	result.last = last
	banked := t.stores[mover]
	switch {
	case last.pit == StorePit:
		result.again = true
		return result
	case last.side == mover:
		o.captureFacing(t, last.pit)
	case o.Capture.Even:
		o.captureEven(t, last.pit)
	default:
		result.slam = o.captureRun(t, last.pit)
	}
	t.turn, result.captured = mover.Other(), t.stores[mover] > banked
	return result
}

// scatter lifts a pit, drops its seeds one by one and returns where the last fell.
func (o *Options) scatter(t *table, kind EventKind, origin spot, result *sowing) spot {
	hand := int(t.rows[origin.side][origin.pit])
	t.rows[origin.side][origin.pit] = 0
	t.record(Event{Kind: kind, Side: origin.side, Pit: origin.pit, Seeds: hand})
	at := origin
	for stays := hand > 1 && o.Origin == OriginKept; hand > 0; stays = false {
		if !stays {
			at = o.following(t, at)
		}
		if at == origin && o.Origin == OriginSkipped {
			continue
		}
		if at.pit == StorePit {
			t.stores[at.side]++
		} else {
			t.rows[at.side][at.pit]++
		}
		result.crossed = result.crossed || at.side != t.turn
		t.record(Event{Kind: Drop, Side: at.side, Pit: at.pit, Seeds: 1})
		hand--
	}
	return at
}

// following returns the next spot on the mover's route.
func (o *Options) following(t *table, at spot) spot {
	switch {
	case at.pit != StorePit && at.pit+1 < t.Pits():
		return spot{at.side, at.pit + 1}
	case at.pit != StorePit && at.side == t.turn && o.SownStore:
		return spot{at.side, StorePit}
	default:
		return spot{at.side.Other(), 0}
	}
}

// captureFacing judges a last seed in the mover's own row.
func (o *Options) captureFacing(t *table, pit int) {
	mover, facing := t.turn, t.Pits()-1-pit
	if t.rows[mover][pit] != 1 {
		return
	}
	switch capture := o.Capture.Facing; {
	case capture == FacingOnly:
		t.bank(Capture, mover.Other(), facing, mover)
	case capture == FacingAlways, capture == FacingBoth && t.rows[mover.Other()][facing] > 0:
		t.bank(Capture, mover.Other(), facing, mover)
		t.bank(Capture, mover, pit, mover)
	}
}

// captureEven judges a last seed in the opponent's row, where even counts are taken.
func (o *Options) captureEven(t *table, pit int) {
	opponent := t.turn.Other()
	if seeds := t.rows[opponent][pit]; seeds%2 == 0 {
		t.bank(Capture, opponent, pit, t.turn)
	} else if seeds == claimSeeds && o.Claims {
		t.tryClaim(pit)
	}
}

// captureRun judges a last seed in the opponent's row, and reports a grand slam.
func (o *Options) captureRun(t *table, last int) (slam bool) {
	fewest := int16(o.Capture.RunFrom)
	if fewest == 0 {
		return false
	}
	opponent := t.turn.Other()
	row := &t.rows[opponent]
	before, taken := last, 0
	for ; before >= 0 && (row[before] == fewest || row[before] == fewest+1); before-- {
		taken += int(row[before])
	}
	slam = taken == t.Row(opponent)
	if slam && o.Slam == SlamVoid {
		t.record(Event{Kind: VoidSlam, Side: opponent, Pit: last})
		return slam
	}
	for pit := last; pit > before; pit-- {
		t.bank(Capture, opponent, pit, t.turn)
	}
	return slam
}

// refusals returns, for each pit of the side to move, the code of the error that
// playing it would be, or "" if it is legal.
func (o *Options) refusals(p Position) (codes [MaxPits]string) {
	var slams []int
	otherMoves := false
	for pit := range p.Pits() {
		if p.rows[p.turn][pit] == 0 {
			codes[pit] = "empty-pit"
			continue
		}
		switch result := o.sow(&table{Position: p}, pit); {
		case !result.crossed && o.Must == MustCross:
			codes[pit] = "must-cross"
		case !result.crossed && o.Must == MustFeed && p.Row(p.turn.Other()) == 0:
			codes[pit] = "must-feed"
		case result.slam:
			slams = append(slams, pit)
		default:
			otherMoves = true
		}
	}
	if otherMoves && o.Slam == SlamForbidden {
		for _, pit := range slams {
			codes[pit] = "slam-forbidden"
		}
	}
	return codes
}

func (o *Options) legal(p Position) []Move {
	moves := make([]Move, 0, p.Pits())
	codes := o.refusals(p)
	for pit, code := range codes[:p.pits] {
		if code == "" {
			moves = append(moves, NewMove(p.turn, pit))
		}
	}
	return moves
}
