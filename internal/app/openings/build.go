package openings

import (
	"container/heap"
	"context"
	"maps"

	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// A position with so few seeds on the board is proven at once on any device.
	easySeeds = 24
	// commonProbability is how often an easy position must arise to be in the book all the same,
	// so that the explorer has values for the first moves of a small game.
	commonProbability = 1.0 / 256
	// allMovesProbability is how often a position must arise for each of its moves to get a value.
	allMovesProbability = 1.0 / 40
)

// Build describes a book to build. The book has a strategy for each side: one perfect move in
// each of that side's positions, against every move of the opponent's. The positions that random
// replies lead to most often come first.
type Build struct {
	Rules     mancala.Rules  // which pass book.Suits
	Positions int            // the most to prove, though a turn that has begun is finished
	Known     *book.Book     // whose entries need no new proof
	Line      []mancala.Move // perfect play from the start to the end, whose positions need none either
	Solver    solve.Options
	Progress  func(positions int)
}

// Run returns the book's file, and how many positions it has. If the context ends first, it
// returns those that it has proven.
func (b Build) Run(ctx context.Context) (file []byte, positions int, err error) {
	solver, err := solve.New(b.Rules, b.Solver)
	if err != nil {
		return nil, 0, err
	}
	defer solver.Close()
	rules, _ := b.Rules.With("majority", "no") // as the solver did
	m := &builder{Build: b, rules: rules, solver: solver, entries: map[mancala.Position]book.Entry{}, proven: map[string]bool{}}
	if m.known, err = b.knownEntries(rules); err != nil {
		return nil, 0, err
	}
	m.enqueue(rules.Start(), 1)
	for m.queue.Len() > 0 && len(m.entries) < b.Positions && ctx.Err() == nil && err == nil {
		next, _ := heap.Pop(&m.queue).(queuedPosition)
		err = m.playTurn(ctx, next)
	}
	for position, e := range m.known.All() { // which a shorter run must not lose
		if !m.proven[book.Key(position)] {
			m.entries[position] = e
		}
	}
	return book.Encode(b.Rules, m.entries), len(m.entries), err
}

// knownEntries returns Known together with the positions of Line.
func (b Build) knownEntries(rules mancala.Rules) (*book.Book, error) {
	game := mancala.NewGame(rules)
	for _, move := range b.Line {
		if err := game.Play(move); err != nil {
			return nil, err
		}
	}
	entries, taken := maps.Collect(b.Known.All()), map[string]bool{}
	for i, position := range game.History() {
		if _, found := b.Known.Find(position); !found && !taken[book.Key(position)] {
			entries[position] = book.Entry{Value: game.Position().Lead(position.Turn()), Move: b.Line[i]}
			taken[book.Key(position)] = true
		}
	}
	return book.New(b.Rules, entries), nil
}

type builder struct {
	Build
	rules   mancala.Rules // with majority=no
	solver  *solve.Solver
	known   *book.Book
	entries map[mancala.Position]book.Entry
	proven  map[string]bool // by book.Key
	queue   positionQueue
	queued  int
}

// playTurn adds the book's moves to the end of a turn, and queues what the opponent can make of them.
func (m *builder) playTurn(ctx context.Context, from queuedPosition) error {
	game, err := mancala.NewGameFrom(m.rules, from.position)
	for err == nil && !game.Over() {
		position := game.Position()
		if position.Turn() != from.position.Turn() {
			m.enqueueReplies(position, from.probability)
			break
		}
		if m.proven[book.Key(position)] {
			break
		}
		e, found := m.known.Find(position)
		if !found {
			if e, found, err = prove(ctx, m.solver, m.rules, position); !found {
				break
			}
		}
		m.entries[position], m.proven[book.Key(position)] = e, true
		m.Progress(len(m.entries))
		err = game.Play(e.Move)
	}
	return err
}

// prove finds a position's entry. Where positions can recur, only the move of a whole line
// is sure to make progress.
func prove(ctx context.Context, solver *solve.Solver, rules mancala.Rules, position mancala.Position) (e book.Entry, found bool, err error) {
	result, err := solver.Solve(ctx, position, solve.Request{SkipLine: !packed.TraitsOf(rules).CanRepeat})
	return book.Entry{Value: result.Lower, Move: result.Move}, err == nil && ctx.Err() == nil && result.Exact(), err
}

// enqueueReplies queues every position in which the opponent's turn can end.
func (m *builder) enqueueReplies(position mancala.Position, probability float64) {
	const minProbability = 1e-6 // a turn with many extra moves can end in millions of positions
	game, err := mancala.NewGameFrom(m.rules, position)
	if err != nil || probability < minProbability {
		return
	}
	legal := game.Legal()
	for _, move := range legal {
		_ = game.Play(move) // it is legal
		switch after := game.Position(); {
		case game.Over():
		case after.Turn() == position.Turn():
			m.enqueueReplies(after, probability/float64(len(legal)))
		default:
			m.enqueue(after, probability/float64(len(legal)))
		}
		game.Undo()
	}
}

// enqueue queues a position. If it is common, the book covers every move from it, and not only the best.
func (m *builder) enqueue(position mancala.Position, probability float64) {
	if position.Row(mancala.South)+position.Row(mancala.North) > easySeeds || probability >= commonProbability {
		m.queued++
		heap.Push(&m.queue, queuedPosition{position, probability, m.queued})
	}
	if probability >= allMovesProbability {
		m.enqueueReplies(position, probability)
	}
}

// queuedPosition is a position at the start of one of the book's turns.
type queuedPosition struct {
	position    mancala.Position
	probability float64 // of reaching it against random moves
	order       int     // breaks ties, so that a build repeats
}

// positionQueue is a heap, the likeliest first.
type positionQueue []queuedPosition

func (l positionQueue) Len() int      { return len(l) }
func (l positionQueue) Swap(i, j int) { l[i], l[j] = l[j], l[i] }

func (l positionQueue) Less(i, j int) bool {
	return l[i].probability > l[j].probability || l[i].probability == l[j].probability && l[i].order < l[j].order
}

func (l *positionQueue) Push(item any) {
	next, _ := item.(queuedPosition)
	*l = append(*l, next)
}

func (l *positionQueue) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}
