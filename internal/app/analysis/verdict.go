package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Verdict grades a move.
type Verdict string

// The verdicts, from good to bad.
const (
	Best       Verdict = "best"
	Inaccuracy Verdict = "inaccuracy"
	Mistake    Verdict = "mistake"
	Blunder    Verdict = "blunder"
)

// scaledLoss scales a loss in seeds to the size of the game, so that 1 is 4 seeds in a game of
// 48. The unit grows with the square root of the seeds, since a capture takes only a few pits
// however many seeds there are.
func scaledLoss(loss, total int) float64 { return float64(loss) / math.Sqrt(float64(total)/3) }

// Judgement is the review of one move.
type Judgement struct {
	Move    string         `json:"move"`
	Side    string         `json:"side" enum:"south,north"`
	Verdict Verdict        `json:"verdict"`
	Loss    int            `json:"loss"`  // in seeds
	Exact   bool           `json:"exact"` // the loss is proven
	Forced  bool           `json:"forced"`
	Wins    bool           `json:"wins,omitzero"` // the move ends the game with a win
	Best    string         `json:"best"`
	Line    string         `json:"line"`   // the play expected from Best
	Losses  map[string]int `json:"losses"` // of each legal move
	Text    string         `json:"text"`

	before, after Value // for the mover
	line          []mancala.Move
}

// lossOf returns the seeds that a move loses against the best one, and whether the rules make it
// as good as any whatever the figures say. That is so of a move that ends the game with a win and,
// under majority=yes, of one that is proven to keep the position's outcome.
func (a Evaluation) lossOf(m MoveValue) (loss int, provenBest bool) {
	if slices.Contains(a.immediateWins, m.Move) || m.Value.Outcome != solve.Unknown && m.Value.Outcome == a.Value.Outcome {
		return 0, true
	}
	return max(a.Value.Seeds-m.Value.Seeds, 0), false
}

func judge(a Evaluation, move mancala.Move, total int) Judgement {
	j := Judgement{
		Move: move.String(), Side: move.Side().String(), Forced: len(a.Moves) == 1,
		Wins:   slices.Contains(a.immediateWins, move.String()),
		Losses: map[string]int{}, before: a.Value, line: a.line,
	}
	bestOther := -mancala.MaxTotalSeeds // at most
	for _, m := range a.Moves {
		loss, provenBest := a.lossOf(m)
		if j.Losses[m.Move] = loss; m.Move == j.Move {
			j.after, j.Exact = m.Value, provenBest
		} else {
			bestOther = max(bestOther, m.Value.Upper)
		}
	}
	j.Loss = j.Losses[j.Move]
	j.Exact = j.Exact || j.before.Certainty == Exact && j.after.Certainty == Exact || j.Loss == 0 && j.after.Lower >= bestOther
	if j.Loss == 0 && j.line[0] != move {
		j.line = []mancala.Move{move}
	}
	j.Best, j.Line = j.line[0].String(), mancala.FormatMoves(j.line)

	thrownAway := 0 // 1 from a win to a draw or a draw to a loss, 2 from a win to a loss
	if j.before.provenOutcome() != solve.Unknown && j.after.provenOutcome() != solve.Unknown {
		thrownAway = j.outcomeDrop()
	}
	switch {
	case j.Loss == 0:
		j.Verdict = Best
	case scaledLoss(j.Loss, total) >= 2 || thrownAway == 2:
		j.Verdict = Blunder
	case scaledLoss(j.Loss, total) >= 1 || thrownAway == 1:
		j.Verdict = Mistake
	default:
		j.Verdict = Inaccuracy
	}
	return j
}

// outcomeDrop is how much a move worsened its player's outcome: 1 from ahead to level or from
// level to behind, and 2 from ahead to behind.
func (j Judgement) outcomeDrop() int {
	return cmp.Compare(j.before.Seeds, 0) - cmp.Compare(j.after.Seeds, 0)
}

func (j Judgement) sentence(lang i18n.Language) string {
	values := i18n.Values{"verdict": lang.Text("verdict." + string(j.Verdict))}
	switch {
	case j.Forced:
		return lang.Text("review.forced")
	case j.Wins:
		return lang.Text("hint.wins")
	case j.Loss == 0 && j.Exact:
		return lang.Text("review.best.exact")
	case j.Loss == 0:
		return lang.Text("review.best.estimate")
	case !j.Exact:
		return lang.Count("review.loss.estimate", j.Loss, values)
	}
	text := lang.Count("review.loss.exact", j.Loss, values)
	if j.outcomeDrop() > 0 && j.before.Seeds > 0 {
		text += " " + lang.Text("review.lost-win")
	} else if j.outcomeDrop() > 0 {
		text += " " + lang.Text("review.lost-draw")
	}
	return text
}

// turningPoint returns the last mistake or blunder that changed who is ahead, or else
// the costliest one, counted from 1.
func turningPoint(moves []Judgement) int {
	costliest := 0
	for i, j := range slices.Backward(moves) {
		switch {
		case j.Verdict != Mistake && j.Verdict != Blunder:
		case j.outcomeDrop() > 0:
			return i + 1
		case costliest == 0 || j.Loss >= moves[costliest-1].Loss:
			costliest = i + 1
		}
	}
	return costliest
}

// Performance sums up the moves in which one player had a choice.
type Performance struct {
	Accuracy     int `json:"accuracy"` // from 0 to 100
	Choices      int `json:"choices"`
	Loss         int `json:"loss"`
	Best         int `json:"best"`
	Inaccuracies int `json:"inaccuracies"`
	Mistakes     int `json:"mistakes"`
	Blunders     int `json:"blunders"`
}

func performance(moves []Judgement, side mancala.Side, total int) Performance {
	p, credit := Performance{Accuracy: 100}, 0.0
	counts := map[Verdict]*int{Best: &p.Best, Inaccuracy: &p.Inaccuracies, Mistake: &p.Mistakes, Blunder: &p.Blunders}
	for _, j := range moves {
		if j.Side == side.String() && !j.Forced {
			p.Choices++
			p.Loss += j.Loss
			*counts[j.Verdict]++
			credit += math.Exp2(-scaledLoss(j.Loss, total))
		}
	}
	if p.Loss > 0 {
		p.Accuracy = min(99, int(math.Round(100*credit/float64(p.Choices)))) // 100 is for flawless play
	}
	return p
}
