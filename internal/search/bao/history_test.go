package bao

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// Repetition is too rare with 64 seeds to be found by random play, so these tests make up a history or use fewer seeds.

// repeatAll gives a history in which every move from its last position leads to an earlier one.
func repeatAll(h *history, r *root) {
	for _, m := range r.moves {
		h.push(&m.position, m.position.hash())
		h.push(&r.position, r.position.hash())
	}
	h.limit = mancala.MaxMoves
}

func TestEverySearchSeesADraw(t *testing.T) {
	game := testkit.Game(t, "kujifunza", "start")
	for name, prepare := range map[string]func(*history){
		"repetition": func(h *history) { repeatAll(h, newRoot(game)) },
		"limit":      func(h *history) { h.limit = len(h.hashes) },
	} {
		running := newClock(newLimits(t.Context(), 0, 100_000), nil)
		c := counter{clock: running, request: CountRequest{Turns: 4}, frames: make([]countFrame, 5)}
		w, p := worker{clock: running}, Prover{clock: running}
		for _, h := range []*history{&c.history, &w.history, &p.history} {
			h.begin(game)
			prepare(h)
		}
		if counted := c.deepen(newRoot(game)); counted.Moves[0].Score != 0 || len(counted.Moves) != len(game.Legal()) {
			t.Errorf("%s: a level gives %+v", name, counted)
		}
		if first := w.firstIteration(newRoot(game), &Request{}); first.moves[0].score != 0 {
			t.Errorf("%s: the expert gives %+v", name, first)
		}
		if verdict := verdictAtEnd(t, &p); !verdict.Draw {
			t.Errorf("%s: the prover gives %+v", name, verdict)
		}
	}
}

// verdictAtEnd proves the last position of the prover's history.
func verdictAtEnd(t *testing.T, p *Prover) Verdict {
	if err := p.table.reset(1 << 20); err != nil {
		t.Fatal(err)
	}
	p.rootIndex = len(p.hashes) - 1
	questions := []*question{{position: p.positions[p.rootIndex], known: blankFact(&p.positions[p.rootIndex])}}
	p.settle(questions)
	p.quicken(questions)
	return questions[0].verdict()
}

// retrograde returns the plies to the end of every position that can follow and is not a draw. It
// returns nil if there are too many.
func retrograde(start position) map[position]int {
	next, queue := map[position][]position{}, []position{start}
	for ; len(queue) > 0 && len(next) < 2000; queue = queue[1:] {
		var c children
		if _, seen := next[queue[0]]; !seen {
			if !queue[0].lost() {
				queue[0].expand(&c)
			}
			next[queue[0]] = append([]position{}, c.positions[:c.count]...)
			queue = append(queue, next[queue[0]]...)
		}
	}
	if len(queue) > 0 {
		return nil
	}
	plies := map[position]int{}
	for round, before := 0, -1; len(plies) > before; round++ {
		before = len(plies)
		for p, following := range next {
			won, lost := 0, 0
			for _, child := range following {
				if n, known := plies[child]; known && n < round {
					won, lost = won+n%2, lost+1-n%2
				}
			}
			if _, known := plies[p]; !known && (lost > 0 || won == len(following)) {
				plies[p] = round
			}
		}
	}
	return plies
}

func TestTheProverAgreesWithRetrogradeAnalysis(t *testing.T) {
	random, longest, draws := testkit.NewRandom(t, 1), 0, 0
	for range 300 {
		var start position
		for range 4 {
			start.own.front += 1 << (8 * (1 + random.IntN(4)))
			start.opp.front += 1 << (8 * (1 + random.IntN(4)))
		}
		plies := retrograde(start)
		if plies == nil || start.lost() {
			continue
		}
		p := Prover{clock: newClock(newLimits(t.Context(), 0, 200_000), nil)}
		p.push(&start, start.hash())
		p.limit = mancala.MaxMoves
		verdict, want := verdictAtEnd(t, &p), question{known: fact{numbers: provenIn(plies[start])}}
		if verdict.WinIn != want.verdict().WinIn || verdict.Draw != (plies[start] == 0) {
			t.Errorf("%x takes %d plies, but the verdict is %+v", start, plies[start], verdict)
		}
		if longest = max(longest, plies[start]); verdict.Draw {
			draws++
		}
	}
	if longest < 8 || draws == 0 {
		t.Errorf("the longest win took %d plies, and there were %d draws", longest, draws)
	}
}
