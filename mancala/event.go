package mancala

// EventKind says what an [Event] is.
type EventKind string

// The kinds of event. Later versions may add more.
const (
	// Lift takes the Seeds of the chosen pit into the hand.
	Lift EventKind = "lift"
	// Drop puts one seed from the hand into a pit or a store.
	Drop EventKind = "drop"
	// Relay takes the Seeds of the pit where the last seed fell, or under relay=next of the
	// pit after it, into the hand.
	Relay EventKind = "relay"
	// Capture moves the Seeds of a pit to the store of To.
	Capture EventKind = "capture"
	// VoidSlam moves nothing: the capture from this pit back would have taken the
	// opponent's whole row, and slam=void spares it.
	VoidSlam EventKind = "void-slam"
	// Claim moves the three Seeds of a pit to the store of To, who owns that pit from now on.
	Claim EventKind = "claim"
	// BarredClaim moves nothing: the pit was left with three seeds, but Bar forbids the claim.
	BarredClaim EventKind = "barred-claim"
	// Collect moves the Seeds that were just dropped in a claimed pit to the store of To,
	// who may be either side.
	Collect EventKind = "collect"
	// ExtraMove moves nothing: Side moves again.
	ExtraMove EventKind = "extra-move"
	// Sweep moves the Seeds of a pit to the store of To as the game ends.
	Sweep EventKind = "sweep"
	// Four moves the four Seeds that a pit has just reached to the store of To, who may be
	// either side.
	Four EventKind = "four"
	// LapLimit moves nothing: the turn ends at this pit because it has had [MaxLaps].
	LapLimit EventKind = "lap-limit"

	// FromReserve puts one seed from the reserve of Side into a pit.
	FromReserve EventKind = "from-reserve"
	// Tax takes only two Seeds from a house into the hand.
	Tax EventKind = "tax"
	// CaptureToHand takes the Seeds of a pit into the hand of To, who sows them on their own side.
	CaptureToHand EventKind = "capture-to-hand"
	// StopAtHouse moves nothing: the turn ends in its player's house, by rule or by choice.
	StopAtHouse EventKind = "stop-at-house"
	// StopAtBlock moves nothing: the turn ends in the blocked pit.
	StopAtBlock EventKind = "stop-at-block"
	// Block moves nothing: Side may not lift this pit in the next turn.
	Block EventKind = "block"
)

// StorePit is the Pit of an event that happens at a store.
const StorePit = -1

// Event is one step of a move. Replayed in order, a move's events lead from the
// position before it to the one after, laps and relays included.
type Event struct {
	Kind  EventKind
	Side  Side     // whose pit or store
	Pit   int      // as in Position.Seeds, or StorePit
	Seeds int      // how many seeds move
	To    Side     // whose store receives a Capture, a Claim, a Collect, a Four or a Sweep
	Bar   ClaimBar // of a BarredClaim
}

// workingPosition is a position that a move is changing. If recording is set, it also collects
// the move's events.
type workingPosition struct {
	Position
	recording bool
	events    []Event
}

func (t *workingPosition) record(event Event) {
	if t.recording {
		t.events = append(t.events, event)
	}
}

// afterFourRows takes a copy, so that two-row moves need not keep theirs on the heap.
func (t workingPosition) afterFourRows(move Move) (Position, []Event) {
	board := t.fourRows.after(move, t.record)
	return positionOf(board), t.events
}

// moveToStore moves the seeds of a pit, if it has any, to a store.
func (t *workingPosition) moveToStore(kind EventKind, side Side, pit int, to Side) {
	seeds := t.rows[side][pit]
	if seeds == 0 {
		return
	}
	t.rows[side][pit] = 0
	t.stores[to] += seeds
	t.record(Event{Kind: kind, Side: side, Pit: pit, Seeds: int(seeds), To: to})
}
