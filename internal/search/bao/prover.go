package bao

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/mancala"
)

// Goal says what to prove. The zero value asks only for the outcome.
type Goal struct {
	Each bool           // also prove the outcome of every move
	Only []mancala.Move // if set, limits Each to these
	// Quickest goes on to look for the quickest win, for a few seconds or as long as the proof took.
	Quickest bool
	Line     bool
	// Within, unless 0, looks only for a win or a loss in at most so many moves, and finds the quickest.
	Within   int
	MaxNodes uint64 // 0 for no limit
	Progress func(Proof)
}

// Verdict is what is proven for the side to move, or for the player of a move.
type Verdict struct {
	WinIn    int
	Quickest bool // the winner has no quicker way than WinIn
	Draw     bool
}

// Known reports whether the outcome is proven.
func (v Verdict) Known() bool { return v.WinIn != 0 || v.Draw }

// MoveVerdict is what is proven of a move.
type MoveVerdict struct {
	Move mancala.Move
	Verdict
}

// Proof is what has been proven about a position.
type Proof struct {
	Verdict
	// Move keeps the verdict or, if there is none, looks the most promising.
	Move mancala.Move
	// Line starts with Move, and ends in the win. It is empty if there was no time to find it.
	Line  []mancala.Move
	Moves []MoveVerdict // with Each, in the order of [mancala.Game.Legal]
	Nodes uint64        // moves made
}

// Prover proves who wins, on one thread. It takes turns at three searches: an exhaustive one for
// quick wins, a proof-number search that the net guides, and one for a draw.
type Prover struct {
	clock
	history
	evaluator
	memory    int64
	table     proofTable
	frames    []*proofFrame
	goal      Goal
	rootIndex int    // in the history
	pauseAt   uint64 // the count of nodes that ends the present search's turn
	failure   error
}

// NewProver returns a prover that takes at most so many bytes, and none between proofs.
func NewProver(memory int64) *Prover { return &Prover{memory: memory} }

// Close releases the prover's memory.
func (p *Prover) Close() { p.frames = nil }

func (p *Prover) paused() bool { return p.stopped || p.counted() >= p.pauseAt }

// question is a position whose outcome is wanted: the root, or at ply 1 one of its children.
type question struct {
	position position
	ply      int
	known    fact
	draw     bool
	drawn    move // keeps the draw
	ruledOut int  // no win or loss takes this many plies or fewer
}

func (q *question) settled() bool { return q.draw || q.known.plies() > 0 }

func (q *question) isQuickest() bool { return q.known.plies() > 0 && q.known.plies()-2 <= q.ruledOut }

func (q *question) verdict() Verdict {
	if q.ply == 1 && q.position.lost() {
		return Verdict{WinIn: 1, Quickest: true}
	}
	plies := q.known.plies()
	if plies == 0 {
		return Verdict{Draw: q.draw}
	}
	if plies += q.ply; plies%2 == 0 {
		return Verdict{WinIn: -plies / 2, Quickest: q.isQuickest()}
	}
	return Verdict{WinIn: (plies + 1) / 2, Quickest: q.isQuickest()}
}

// Prove works on a game that is not over until the goal is met, the nodes are used or the context
// is done, and returns what it has proven. It fails if the system refuses memory.
func (p *Prover) Prove(ctx context.Context, game *mancala.Game, goal Goal) (Proof, error) {
	defer p.table.release()
	if err := p.table.reset(p.memory); err != nil {
		return Proof{}, err
	}
	r := newRoot(game)
	questions := []*question{{position: r.position, known: blankFact(&r.position)}}
	var progress func()
	if goal.Progress != nil {
		progress = func() { goal.Progress(Proof{Verdict: questions[0].verdict(), Nodes: p.counted()}) }
	}
	p.clock, p.evaluator, p.goal, p.failure = newClock(newLimits(ctx, 0, goal.MaxNodes), progress), *builtInEvaluator(), goal, nil
	p.begin(game)
	p.rootIndex = len(p.hashes) - 1
	var proof Proof
	var asked []*question // for each of proof.Moves
	if goal.Each {
		proof.Moves, asked = p.questionsOfMoves(r, game.Legal())
	}
	for i, q := range asked {
		if wanted := goal.Only == nil || slices.Contains(goal.Only, proof.Moves[i].Move); wanted && !q.verdict().Known() {
			questions = append(questions, q)
		}
	}
	p.settle(questions)
	p.conclude(r, questions[0], &proof)
	if goal.Quickest && goal.Within == 0 {
		before := proof.Verdict
		if p.quicken(questions); questions[0].verdict() != before {
			p.conclude(r, questions[0], &proof)
		}
	}
	for i, q := range asked {
		proof.Moves[i].Verdict = q.verdict()
	}
	proof.Nodes = p.counted()
	return proof, p.failure
}

func (p *Prover) questionsOfMoves(r *root, order []mancala.Move) (moves []MoveVerdict, questions []*question) {
	for _, legal := range order {
		for _, m := range r.moves {
			if r.notation(m.line)[0] == legal {
				q := &question{position: m.position, ply: 1, known: blankFact(&m.position), draw: p.draws(&m.position, m.position.hash())}
				moves, questions = append(moves, MoveVerdict{Move: legal}), append(questions, q)
			}
		}
	}
	return moves, questions
}

// settle gives each open question turns that grow, so that a hard one holds up no other.
func (p *Prover) settle(questions []*question) {
	for nodes, open := uint64(1<<10), true; open && !p.stopped; nodes += nodes / 2 {
		open = false
		for _, q := range questions {
			if p.goal.Within > 0 {
				p.deepen(q, 2*p.goal.Within-q.ply, math.MaxInt64)
			} else if !q.settled() {
				p.takeTurn(q, nodes)
				open = open || !q.settled()
			}
		}
	}
}

func (p *Prover) takeTurn(q *question, nodes uint64) {
	if p.deepen(q, maxProofPlies, nodes/16); q.settled() {
		return
	}
	if q.ply > 0 {
		p.push(&q.position, q.position.hash())
		defer p.pop()
	}
	p.pauseAt = p.counted() + nodes
	p.table.recall(&q.known)
	p.pursue(q.ply, &q.position, &q.known, numbers{maxNumber + 1, maxNumber + 1})
	if !p.endsInTime(q.known.plies() + q.ply) {
		q.known.numbers = numbers{}
	}
	if p.pauseAt = p.counted() + min(nodes/32, 8*maxRefuge); !q.settled() {
		if _, holds := p.cannotLose(q, false); holds {
			q.drawn, q.draw = p.cannotLose(q, true)
		}
	}
}

// endsInTime reports whether so many plies from the root are within the game's limit on moves.
func (p *Prover) endsInTime(plies int) bool { return p.rootIndex+plies <= p.limit }

// deepen rules out one more ply at a time, up to most, until it has the quickest win or loss or
// has used the nodes.
func (p *Prover) deepen(q *question, most int, nodes uint64) {
	p.pauseAt = p.counted() + nodes
	for plies := q.ruledOut + 1; plies <= most && p.endsInTime(plies+q.ply) && !q.isQuickest() && !q.draw; plies++ {
		switch proven := q.known.plies(); {
		case proven > 0 && proven%2 != plies%2:
			q.ruledOut = plies
		case p.within(q.ply, &q.position, plies):
			q.known.numbers = provenIn(plies)
		case p.paused():
			return
		default:
			q.ruledOut = plies
		}
	}
}

func (p *Prover) quicken(questions []*question) {
	const leastNodes = 20_000_000
	nodes := max(leastNodes, p.counted())
	p.deepen(questions[0], questions[0].known.plies(), nodes)
	for _, q := range questions[1:] {
		p.deepen(q, q.known.plies(), nodes/uint64(len(questions)-1))
	}
}
