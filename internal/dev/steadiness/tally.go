package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/mancala"
)

// tally counts verdicts. Its mistakes include the blunders.
type tally struct {
	games, moves                   int
	mistakes, deepMistakes, agreed int
	cleared                        int // mistakes that the deep review does not flag at all
	firstMoveMistakes              int
	inaccuracies, mostInaccuracies int
	kinds                          map[reasons.Kind]int
	lines                          bytes.Buffer // a line of JSON for each mistake
}

func (t *tally) add(game *mancala.Game, usual, deep *analysis.Review) {
	if t.kinds == nil {
		t.kinds = map[reasons.Kind]int{}
	}
	inaccuracies := usual.South.Inaccuracies + usual.North.Inaccuracies
	t.games, t.moves = t.games+1, t.moves+len(usual.Moves)
	t.inaccuracies, t.mostInaccuracies = t.inaccuracies+inaccuracies, max(t.mostInaccuracies, inaccuracies)
	t.deepMistakes += deep.South.Mistakes + deep.South.Blunders + deep.North.Mistakes + deep.North.Blunders
	for i, position := range game.History() {
		j := usual.Moves[i]
		if !j.IsMistake() {
			continue
		}
		t.mistakes++
		t.kinds[j.Reason.Kind]++
		if deep.Moves[i].IsMistake() {
			t.agreed++
		} else if deep.Moves[i].Verdict == analysis.Best {
			t.cleared++
		}
		if i == 0 {
			t.firstMoveMistakes++
		}
		_ = json.NewEncoder(&t.lines).Encode(map[string]string{ // strings into memory cannot fail
			"rules": usual.Rules, "position": position.String(), "played": j.PlayedLine, "better": j.Line,
			"kind": string(j.Reason.Kind), "text": j.Reason.Text,
		})
	}
}

func (t *tally) print(w io.Writer, factor uint64) {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
	}
	fmt.Fprintf(w, "%d games, %d moves, %d mistakes and blunders, %d of them first moves\n", t.games, t.moves, t.mistakes, t.firstMoveMistakes)
	fmt.Fprintf(w, "inaccuracies: %d, at most %d in a game\n", t.inaccuracies, t.mostInaccuracies)
	if factor > 1 {
		fmt.Fprintf(w, "still mistakes at %d times the effort: %s; not flagged at all: %d\n", factor, share(t.agreed, t.mistakes), t.cleared)
		fmt.Fprintf(w, "found, of the mistakes at %d times the effort: %s\n", factor, share(t.agreed, t.deepMistakes))
	}
	for _, kind := range reasons.Kinds() {
		fmt.Fprintf(w, "reason %s: %s\n", kind, share(t.kinds[kind], t.mistakes))
	}
}
