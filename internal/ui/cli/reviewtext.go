package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// reviewText returns a review as the terminal shows it, with the moves in the game's own notation.
func reviewText(lang i18n.Language, review *analysis.Review, game *mancala.Game) []string {
	shown := notatedReview{review, game.Rules(), game.History(), game.Notation(), mancala.MoveNumbers(game.Moves())}
	return slices.Concat([]string{shown.table(lang)}, shown.mistakes(lang), shown.summary(lang))
}

type notatedReview struct {
	*analysis.Review
	rules     mancala.Rules
	positions []mancala.Position // before each move
	played    []string
	numbers   []mancala.MoveNumber
}

// numbered returns the move with an index, after its number.
func (review notatedReview) numbered(index int) string {
	return fmt.Sprintf("%4s %s", review.numbers[index], review.played[index])
}

// notate returns a line that could replace the move with an index.
func (review notatedReview) notate(index int, line string) string {
	game, err := mancala.NewGameFrom(review.rules, review.positions[index])
	moves, _ := mancala.ParseMoves(line) // the review wrote it
	for _, move := range moves {
		if err == nil {
			err = game.PlayOn(move)
		}
	}
	if err != nil {
		return line
	}
	return strings.Join(game.Notation(), " ")
}

// mistakes says why each mistake and blunder is one.
func (review notatedReview) mistakes(lang i18n.Language) (lines []string) {
	for i, j := range review.Moves {
		if j.Reason != nil {
			lines = append(lines, fmt.Sprintf("%s  %s", review.numbered(i), j.Summary), "     "+j.Reason.Text,
				"     "+lang.Text("review.reason-line", i18n.Values{"line": review.notate(i, j.Reason.Line)}), "")
		}
	}
	return lines
}

func (review notatedReview) table(lang i18n.Language) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	standing, widest := "review.column.advantage", 1
	if review.rules.FourRows() {
		standing = "review.column.souths-chances"
	}
	row := func(move, verdict, chances, loss, better, standing string) {
		cells := []string{move, verdict, chances, loss, better, standing}
		if review.rules.FourRows() { // no seeds are lost
			cells = []string{move, verdict, chances, better, standing}
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	row(lang.Text("review.column.move"), lang.Text("review.column.verdict"), lang.Text("review.column.chances"),
		lang.Text("review.column.loss"), lang.Text("review.column.better"), lang.Text(standing))
	for _, value := range review.Advantage[1:] {
		widest = max(widest, value.Seeds, -value.Seeds)
	}
	about := map[bool]string{false: "≈"}
	for i, j := range review.Moves {
		verdict, loss, chances, better := lang.Text("verdict."+string(j.Verdict)), about[j.Exact]+strconv.Itoa(j.Loss), "", ""
		if j.Loss > 0 {
			better = review.notate(i, j.Best)
		}
		switch {
		case j.Forced:
			verdict = lang.Text("review.row.forced")
		case j.Verdict != analysis.Best:
			chances = fmt.Sprintf("-%d%%", j.ChanceLost)
		case j.Loss > 0:
			verdict = lang.Text("review.row.harmless")
		}
		after := review.Advantage[i+1]
		figure := cmp.Or(outcomeText(lang, after.Outcome), about[after.Certainty == analysis.Exact]+withSign(after.Seeds))
		graph := fmt.Sprintf("%5s %s", figure, advantageBar(after.Seeds, widest))
		if after.Chance != nil {
			graph = fmt.Sprintf("%-25s %s", advantageBar(*after.Chance-50, 50), chanceFigure(lang, after))
		}
		row(review.numbered(i), verdict, chances, loss, better, graph)
	}
	_ = table.Flush() // a strings.Builder never fails
	return text.String()
}

// chanceFigure writes a four-row value, as in "Win in 3" or "≈62%".
func chanceFigure(lang i18n.Language, value analysis.Value) string {
	switch {
	case value.WinIn != 0:
		return lang.Text("outcome."+string(value.Outcome)+"-in", i18n.Values{"moves": max(value.WinIn, -value.WinIn)})
	case value.Outcome == solve.Draw:
		return lang.Text("outcome.drawn")
	}
	return cmp.Or(outcomeText(lang, value.Outcome), fmt.Sprintf("≈%d%%", *value.Chance))
}

// outcomeText names a win or a loss, which stands in place of a figure, and is otherwise "".
func outcomeText(lang i18n.Language, outcome solve.Outcome) string {
	if outcome != solve.Win && outcome != solve.Loss {
		return ""
	}
	return lang.Text("outcome." + string(outcome))
}

// advantageBar draws one row of the graph: North's lead to the left, South's to the right.
func advantageBar(seeds, widest int) string {
	const reach = 12
	length := (max(seeds, -seeds)*reach + widest - 1) / widest
	if seeds < 0 {
		return strings.Repeat(" ", reach-length) + strings.Repeat("█", length) + "│"
	}
	return strings.Repeat(" ", reach) + "│" + strings.Repeat("█", length)
}

func (review notatedReview) summary(lang i18n.Language) (lines []string) {
	key := "review.summary"
	if review.rules.FourRows() {
		key = "review.summary.no-seeds"
	}
	for side, p := range []analysis.Performance{mancala.South: review.South, mancala.North: review.North} {
		lines = append(lines, lang.Text(key, i18n.Values{
			"name": lang.Text("side." + mancala.Side(side).String()), "accuracy": p.Accuracy,
			"inaccuracies": p.Inaccuracies, "mistakes": p.Mistakes, "blunders": p.Blunders, "loss": p.Loss,
		}))
	}
	if n := review.TurningPoint; n > 0 {
		lines = append(lines, lang.Text("review.summary.turning-point", i18n.Values{"number": review.numbers[n-1], "move": review.played[n-1]}))
	}
	if review.Exact {
		return append(lines, lang.Text("review.summary.exact"))
	}
	proven := 0
	for _, j := range review.Moves {
		if j.Exact {
			proven++
		}
	}
	return append(lines, lang.Text("review.summary.estimate", i18n.Values{"proven": proven, "moves": len(review.Moves)}))
}
