package mancala

// location is a pit, or a store if pit is StorePit.
type location struct {
	side Side
	pit  int
}

// sowResult is what the rules need to know about a move once it has been made.
type sowResult struct {
	last     location // where the last seed fell
	captured bool     // the last seed captured something
	crossed  bool     // a seed fell in the opponent's row
	slam     bool     // the capture would empty the opponent's row
	again    bool     // the player moves again
}

// sow plays an occupied pit of the side to move, whether or not that is legal.
func (o *Options) sow(t *workingPosition, pit int) sowResult {
	var result sowResult
	mover := t.turn
	last := o.sowHandful(t, Lift, location{mover, pit}, &result)
	for o.Relay && last.pit != StorePit && t.rows[last.side][last.pit] > 1 {
		last = o.sowHandful(t, Relay, last, &result)
	}
	for laps := 1; o.RelayNext; laps++ {
		if laps == MaxLaps {
			t.record(Event{Kind: LapLimit, Side: last.side, Pit: last.pit})
			t.turn, result.last = mover.Other(), last
			return result
		}
		next := o.nextLocation(t, last)
		if t.rows[next.side][next.pit] == 0 {
			break
		}
		last = o.sowHandful(t, Relay, next, &result)
	}
	t.collectFromClaimedPits()
	result.last = last
	banked := t.stores[mover]
	switch {
	case last.pit == StorePit:
		result.again = true
		return result
	case o.Capture.Beyond:
		beyond := o.nextLocation(t, o.nextLocation(t, last))
		t.moveToStore(Capture, beyond.side, beyond.pit, mover)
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

// sowHandful lifts a pit, drops its seeds one by one and returns where the last fell.
func (o *Options) sowHandful(t *workingPosition, kind EventKind, origin location, result *sowResult) location {
	hand := int(t.rows[origin.side][origin.pit])
	t.rows[origin.side][origin.pit] = 0
	t.record(Event{Kind: kind, Side: origin.side, Pit: origin.pit, Seeds: hand})
	at := origin
	for stays := hand > 1 && o.Origin == OriginKept; hand > 0; stays = false {
		if !stays {
			at = o.nextLocation(t, at)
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
		if o.Fours != FoursNo && at.pit != StorePit && t.rows[at.side][at.pit] == 4 {
			t.moveToStore(Four, at.side, at.pit, o.takerOfFour(at.side, t.turn))
		}
		hand--
	}
	return at
}

func (o *Options) takerOfFour(owner, sower Side) Side {
	if o.Fours == FoursOwner {
		return owner
	}
	return sower
}

// nextLocation returns the next spot on the mover's route, which passes closed pits by.
func (o *Options) nextLocation(t *workingPosition, at location) location {
	for {
		if at = o.neighbour(t, at); !t.Closed(at.side, at.pit) {
			return at
		}
	}
}

func (o *Options) neighbour(t *workingPosition, at location) location {
	switch {
	case at.pit != StorePit && at.pit+1 < t.Pits():
		return location{at.side, at.pit + 1}
	case at.pit != StorePit && at.side == t.turn && o.SownStore:
		return location{at.side, StorePit}
	default:
		return location{at.side.Other(), 0}
	}
}

// captureFacing applies the capture, if any, of a last seed in the mover's own row.
func (o *Options) captureFacing(t *workingPosition, pit int) {
	mover, facing := t.turn, t.Pits()-1-pit
	if t.rows[mover][pit] != 1 {
		return
	}
	switch capture := o.Capture.Facing; {
	case capture == FacingOnly:
		t.moveToStore(Capture, mover.Other(), facing, mover)
	case capture == FacingAlways, capture == FacingBoth && t.rows[mover.Other()][facing] > 0:
		t.moveToStore(Capture, mover.Other(), facing, mover)
		t.moveToStore(Capture, mover, pit, mover)
	}
}

// captureEven applies the capture or claim, if any, of a last seed in the opponent's row, under
// rules that capture even counts.
func (o *Options) captureEven(t *workingPosition, pit int) {
	opponent := t.turn.Other()
	if seeds := t.rows[opponent][pit]; seeds%2 == 0 {
		t.moveToStore(Capture, opponent, pit, t.turn)
	} else if seeds == claimSeeds && o.Claims {
		t.tryClaim(pit)
	}
}

// captureRun applies the capture, if any, of a run of the opponent's pits that ends at the last
// seed. It reports whether the run is a grand slam.
func (o *Options) captureRun(t *workingPosition, last int) (slam bool) {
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
	slam = taken > 0 && taken == t.Row(opponent)
	if slam && o.Slam == SlamVoid {
		t.record(Event{Kind: VoidSlam, Side: opponent, Pit: last})
		return slam
	}
	for pit := last; pit > before; pit-- {
		t.moveToStore(Capture, opponent, pit, t.turn)
	}
	return slam
}

// illegalReasons returns, for each pit of the side to move, the code of the error that
// playing it would be, or "" if it is legal.
func (o *Options) illegalReasons(p Position) (codes [MaxPits]string) {
	var slams []int
	otherMoves := false
	for pit := range p.Pits() {
		if p.rows[p.turn][pit] == 0 {
			codes[pit] = "empty-pit"
			continue
		}
		switch result := o.sow(&workingPosition{Position: p}, pit); {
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
	codes := o.illegalReasons(p)
	for pit, code := range codes[:p.pits] {
		if code == "" {
			moves = append(moves, NewMove(p.turn, pit))
		}
	}
	return moves
}
