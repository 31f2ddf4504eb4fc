package reasons

import (
	"math"
	"slices"

	"github.com/sower/sower/mancala"
)

const (
	// tacticTurns is how far ahead a capture or a claim still explains a move, in turns of either side.
	tacticTurns = 12
	// trapTurns is how far ahead one capture can be called a trap that a mistake falls into or misses.
	trapTurns = 9
	// unclearTurns is how much of a line is shown when it has no point.
	unclearTurns = 8
	// discount is what a gain counts for with each turn that it lies further off. A near gain is
	// the more certain, and the easier to learn from.
	discount = 0.85
)

// turn is one side's move, with its extra moves.
type turn struct {
	moves         []mancala.Move
	before, after mancala.Position
	captured      int            // seeds, in all its moves
	capturedPits  []mancala.Move // as in capture
	collected     int            // seeds that it drops in the pit that its side has claimed
	capture       capture        // the largest of them
	claimed       mancala.Move   // the pit that it claims, if any
	claimMove     mancala.Move
	banked        int          // seeds that it adds to its side's store, without those swept up at the end
	crossed       int          // seeds that its first move leaves in the other row
	fed           int          // seeds that it drops in the pit that the other side has claimed
	fours         int          // seeds that pits which reach four give to its side
	givenFours    int          // and to the other side
	blocked       mancala.Move // the pit that it blocks, if any
}

// capture is what one move captures.
type capture struct {
	move    mancala.Move
	index   int            // of the move in its turn
	landing mancala.Move   // the pit of its last seed
	pits    []mancala.Move // of the other row or, under capture=beyond, of either
	seeds   int            // of those pits
	withOwn bool           // the last seed goes to the store with them
	// A four-row move can capture many times. This is the pit that loses the most, and what it held.
	largest      mancala.Move
	largestSeeds int
}

// total is what a capture adds to the store.
func (c capture) total() int {
	if c.withOwn {
		return c.seeds + 1
	}
	return c.seeds
}

// line is a sequence of legal moves, in turns. The player has those with an even index.
type line struct {
	player mancala.Side
	turns  []turn
	ending mancala.Ending
	winner mancala.Winner
	out    mancala.Side // who ran out of moves, if that is the ending
	swept  [2]int       // the seeds that each side got as the game ended
}

// playLine plays moves on a copy of a game, as far as they are legal.
func playLine(game *mancala.Game, moves []mancala.Move) line {
	game = game.Clone()
	l := line{player: game.Position().Turn()}
	for i, move := range moves {
		events, err := game.Events(move)
		if err != nil {
			break
		}
		if i == 0 || move.Side() != moves[i-1].Side() {
			l.turns = append(l.turns, turn{before: game.Position()})
		}
		_ = game.Play(move) // it has events, so it is legal
		current := &l.turns[len(l.turns)-1]
		current.add(game.Rules(), move, events)
		current.after = game.Position()
		l.noteEnd(game, events)
	}
	return l
}

func (t *turn) add(rules mancala.Rules, move mancala.Move, events []mancala.Event) {
	side, taken := move.Side(), capture{move: move, index: len(t.moves)}
	for _, event := range events {
		switch event.Kind {
		case mancala.Drop:
			if taken.landing = mancala.NewMove(event.Side, event.Pit); event.Pit == mancala.StorePit {
				t.banked++
			} else if event.Side != side && len(t.moves) == 0 {
				t.crossed++
			}
		case mancala.Capture:
			if t.banked += event.Seeds; event.Side == side && !rules.Options().Capture.Beyond {
				taken.withOwn = true
			} else {
				taken.seeds, taken.pits = taken.seeds+event.Seeds, append(taken.pits, mancala.NewMove(event.Side, event.Pit))
			}
		case mancala.CaptureToHand:
			pit := fourRowPit(event)
			if taken.seeds, taken.pits = taken.seeds+event.Seeds, append(taken.pits, pit); event.Seeds > taken.largestSeeds {
				taken.largest, taken.largestSeeds = pit, event.Seeds
			}
		case mancala.Block:
			t.blocked = fourRowPit(event)
		case mancala.Four:
			if event.To == side {
				t.banked, t.fours = t.banked+event.Seeds, t.fours+event.Seeds
			} else {
				t.givenFours += event.Seeds
			}
		case mancala.Claim:
			t.claimed, t.claimMove = mancala.NewMove(event.Side, event.Pit), move
			t.banked += event.Seeds
		case mancala.Collect:
			if event.To != side {
				t.fed += event.Seeds
				continue
			}
			if t.banked, t.collected = t.banked+event.Seeds, t.collected+event.Seeds; len(t.moves) == 0 {
				t.crossed -= event.Seeds // they do not stay there
			}
		default:
		}
	}
	taken.pits, t.capturedPits = withPits(nil, taken.pits), withPits(t.capturedPits, taken.pits)
	if taken.seeds > t.capture.seeds {
		t.capture = taken
	}
	t.moves, t.captured = append(t.moves, move), t.captured+taken.seeds
}

// fourRowPit returns a move that stands for the pit of an event.
func fourRowPit(event mancala.Event) mancala.Move {
	return mancala.NewFourRowMove(event.Side, event.Pit, mancala.Left, false)
}

func (l *line) noteEnd(game *mancala.Game, events []mancala.Event) {
	l.ending, l.winner, l.out = game.Ending(), game.Winner(), game.Position().Turn()
	var rows [2]int
	for _, event := range events {
		if event.Kind == mancala.Sweep {
			l.swept[event.To] += event.Seeds
			rows[event.Side] += event.Seeds
		}
	}
	// A player who cannot feed an empty row keeps their seeds, so it is the other who has run out.
	starved := l.ending == mancala.NoMove && game.Rules().Options().Leftovers == mancala.LeftoversOwner
	if empty := func(side mancala.Side) bool { return rows[side]+game.Position().Row(side) == 0 }; (starved || l.ending == mancala.EmptyRow) && !empty(l.out) && empty(l.out.Other()) {
		l.out = l.out.Other()
	}
}

func (t turn) claims() bool { return t.claimed != mancala.Move{} }

// toCapture returns a turn's moves up to its largest capture.
func (t turn) toCapture() []mancala.Move { return t.moves[:t.capture.index+1] }

// isChain reports whether a turn gains more by sowing into its store, or by fours, than by capturing.
func (t turn) isChain(rules mancala.Rules) bool {
	if t.fours > t.capture.seeds {
		return true
	}
	isLong := len(t.moves) > 1 || rules.Options().Relay
	return rules.Options().SownStore && t.banked > 0 && (t.capture.seeds == 0 || isLong && t.banked > 2*t.captured)
}

// chainKind tells a turn that gains by fours from one that sows into its store.
func (t turn) chainKind(bySowing, byFours Kind) Kind {
	if t.fours > 0 {
		return byFours
	}
	return bySowing
}

func (l line) first() mancala.Move { return l.turns[0].moves[0] }

// through returns the moves up to the end of a turn.
func (l line) through(last int) (moves []mancala.Move) {
	for _, t := range l.turns[:min(last+1, len(l.turns))] {
		moves = append(moves, t.moves...)
	}
	return moves
}

func (l line) whole() []mancala.Move { return l.through(len(l.turns)) }

// known is the number of turns after which the line tells the position.
func (l line) known() int {
	if l.ending != "" {
		return math.MaxInt
	}
	return len(l.turns)
}

// endsWithin reports whether the game is over after some turns of the line.
func (l line) endsWithin(turns int) bool { return l.ending != "" && len(l.turns) <= turns }

// at returns a turn, or an empty one beyond the end of the line.
func (l line) at(index int) turn {
	if index >= len(l.turns) {
		last := l.turns[len(l.turns)-1].after
		return turn{before: last, after: last}
	}
	return l.turns[index]
}

// lead is the player's lead in the stores after a turn.
func (l line) lead(index int) int { return l.at(index).after.Lead(l.player) }

// claimBy returns the index of the turn in which a side claims a pit, if it does so in time.
func (l line) claimBy(side mancala.Side, turns int) (index int, found bool) {
	index = slices.IndexFunc(l.turns, func(t turn) bool { return t.claims() && t.claimMove.Side() == side })
	return index, index >= 0 && index < turns
}

// ranOut reports whether the line ends because a side has no move left.
func (l line) ranOut(side mancala.Side) bool {
	return (l.ending == mancala.NoMove || l.ending == mancala.EmptyRow) && l.out == side
}

// isEnding reports whether a line begins near enough to the end of the game to be about the last
// seeds: it is short, or at most a third of the seeds are on the board.
func (l line) isEnding() bool {
	start := l.turns[0].before
	return l.endsWithin(tacticTurns) || l.ending != "" && 3*(start.Row(mancala.South)+start.Row(mancala.North)) <= start.Total()
}

// finishedFirst reports whether the line ends with a side taking the last seeds for running out first.
func (l line) finishedFirst(side mancala.Side, rules mancala.Rules) bool {
	return l.ranOut(side) && rules.Options().Leftovers == mancala.LeftoversFinisher
}

func (l line) won() bool { return string(l.winner) == l.player.String() }

// leastGain is the fewest seeds that are worth a reason: 2 in a game of 48, and 3 in one of 162.
func leastGain(position mancala.Position) int {
	return max(1, int(math.Sqrt(float64(position.Total())/12)))
}

// weigh discounts a gain by how far off it is.
func weigh(seeds, turn int) float64 {
	weight := float64(seeds)
	for range turn {
		weight *= discount
	}
	return weight
}

// claimWeight is what a claim counts for beside a capture: its three seeds, and a twelfth of those on the board.
func claimWeight(position mancala.Position, turn int) float64 {
	return weigh(3+(position.Row(mancala.South)+position.Row(mancala.North))/12, turn)
}

// threats is the worst that a side could do with one move.
type threats struct {
	capture capture
	claim   turn
}

// threatsOf looks at every move that a side would have in a position if it were its turn.
func threatsOf(rules mancala.Rules, position mancala.Position, side mancala.Side) (worst threats) {
	game, err := mancala.NewGameFrom(rules, position.WithTurn(side))
	if err != nil {
		return worst
	}
	for _, move := range game.Legal() {
		t := playLine(game, []mancala.Move{move}).turns[0]
		if t.capture.seeds > worst.capture.seeds {
			worst.capture = t.capture
		}
		if t.claims() {
			worst.claim = t
		}
	}
	return worst
}
