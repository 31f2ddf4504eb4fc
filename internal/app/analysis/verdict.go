package analysis

import (
	"cmp"
	"slices"

	"github.com/sower/sower/internal/app/reasons"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Verdict grades a move.
type Verdict string

// The verdicts, from good to bad. Best is for every move that is not flagged, even if it loses seeds.
const (
	Best       Verdict = "best"
	Inaccuracy Verdict = "inaccuracy"
	Mistake    Verdict = "mistake"
	Blunder    Verdict = "blunder"
)

// The winning chances that a move must lose for each verdict, in percentage points.
const (
	inaccuracyFrom = 7
	mistakeFrom    = 14
	blunderFrom    = 28
)

// Judgement is the review of one move.
type Judgement struct {
	Move    string  `json:"move"`
	Side    string  `json:"side" enum:"south,north"`
	Verdict Verdict `json:"verdict"`
	Loss    int     `json:"loss"` // in seeds or, in a four-row game, in percentage points
	// ChanceLost is the winning chances that the move lost, from 0 to 100.
	ChanceLost int            `json:"chanceLost"`
	Exact      bool           `json:"exact"` // the loss is proven
	Forced     bool           `json:"forced"`
	Wins       bool           `json:"wins,omitzero"` // the move ends the game with a win
	Best       string         `json:"best"`
	Line       string         `json:"line"`   // the play expected from Best
	Losses     map[string]int `json:"losses"` // of each legal move
	// Good is the moves that would not have been flagged. Only a flagged move has it.
	Good string `json:"good,omitzero"`
	// PlayedLine is the move and the play expected after it. Only mistakes and blunders have it.
	PlayedLine string          `json:"playedLine,omitzero"`
	Reason     *reasons.Reason `json:"reason,omitzero"` // of a mistake or a blunder
	Summary    string          `json:"summary"`         // the verdict in words
	Text       string          `json:"text"`            // Summary, and then the reason if there is one

	before, after Value // for the mover
	line          []mancala.Move
}

// IsMistake reports whether the move is a mistake or a blunder.
func (j Judgement) IsMistake() bool { return j.Verdict == Mistake || j.Verdict == Blunder }

// lossOf returns the seeds that a move loses against the best one, and whether the rules make it
// as good as any whatever the figures say. That is so of a move that ends the game with a win and,
// under majority=yes, of one that is proven to keep the position's outcome.
func (a Evaluation) lossOf(m MoveValue) (loss int, provenBest bool) {
	if slices.Contains(a.immediateWins, m.Move) || m.Value.Outcome != solve.Unknown && m.Value.Outcome == a.Value.Outcome {
		return 0, true
	}
	return max(a.Value.Seeds-m.Value.Seeds, 0), false
}

func newJudgement(a Evaluation, move mancala.Move) Judgement {
	return Judgement{
		Move: move.String(), Side: move.Side().String(), Forced: len(a.Moves) == 1,
		Wins:   slices.Contains(a.immediateWins, move.String()),
		Losses: map[string]int{}, before: a.Value, line: a.line,
	}
}

// chooseLine sets Best and Line. A move that loses nothing is its own best move.
func (j *Judgement) chooseLine(played mancala.Move) {
	if j.Loss == 0 && j.line[0] != played {
		j.line = []mancala.Move{played}
	}
	j.Best, j.Line = j.line[0].String(), mancala.FormatMoves(j.line)
}

// judge grades a move. If its loss is an estimate, noise is the seeds by which that may be too high.
func judge(a Evaluation, move mancala.Move, odds odds, noise float64) Judgement {
	j := newJudgement(a, move)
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
	if j.chooseLine(move); j.Loss == 0 || j.Exact {
		noise = 0
	}
	j.ChanceLost, j.Verdict = j.chanceLost(odds, 0), j.verdictFor(j.chanceLost(odds, noise))
	return j
}

// verdictFor grades the percentage points that the move lost beyond the search's noise.
func (j Judgement) verdictFor(lost int) Verdict {
	switch {
	case lost < inaccuracyFrom:
		return Best
	case lost < mistakeFrom:
		return Inaccuracy
	case lost < blunderFrom || j.isOutcomeProven() && j.outcomeDrop() == 1:
		return Mistake
	}
	return Blunder
}

// isOutcomeProven reports whether it is proven who wins, both before the move and after it.
func (j Judgement) isOutcomeProven() bool {
	return j.before.provenOutcome() != solve.Unknown && j.after.provenOutcome() != solve.Unknown
}

// chanceLost returns the percentage points that the move lost, if it is given some seeds back. A
// proven outcome is never compared with an estimate, or a move would be blamed for the proof.
func (j Judgement) chanceLost(odds odds, seedsBack float64) int {
	switch {
	case j.Loss == 0:
		return 0
	case j.isOutcomeProven():
		return odds.percent(j.before) - odds.percent(j.after)
	}
	return odds.lost(float64(j.before.Seeds), float64(j.after.Seeds)+seedsBack)
}

// outcomeDrop is how much a move worsened its player's outcome: 1 from ahead to level or from
// level to behind, and 2 from ahead to behind.
func (j Judgement) outcomeDrop() int {
	return cmp.Compare(j.before.standing(), 0) - cmp.Compare(j.after.standing(), 0)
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
	case j.before.Chance != nil:
		return j.chanceSentence(lang, values)
	case j.Verdict == Best && j.Exact:
		return lang.Count("review.harmless.exact", j.Loss)
	case j.Verdict == Best:
		return lang.Text("review.harmless.estimate")
	case !j.Exact:
		return lang.Count("review.loss.estimate", j.Loss, values)
	}
	return lang.Count("review.loss.exact", j.Loss, values) + j.lostOutcome(lang)
}

// lostOutcome says, after a space, which proven outcome the move gave up, if any.
func (j Judgement) lostOutcome(lang i18n.Language) string {
	switch {
	case j.outcomeDrop() <= 0:
		return ""
	case j.before.standing() > 0:
		return " " + lang.Text("review.lost-win")
	}
	return " " + lang.Text("review.lost-draw")
}
