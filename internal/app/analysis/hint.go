package analysis

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// hintLineMoves is how long a hint's line should be, for its reason to be found in it.
const hintLineMoves = 12

// Hint is the best move, and why.
type Hint struct {
	Move    string         `json:"move"`
	Chain   string         `json:"chain"` // the whole turn
	Reason  reasons.Reason `json:"reason"`
	Outlook string         `json:"outlook"` // who is ahead
	Text    string         `json:"text"`    // the reason and the outlook
}

// Hint finds the best move of a game that is not over.
func (a *Analyst) Hint(ctx context.Context, lang i18n.Language, game *mancala.Game, limit time.Duration) (Hint, error) {
	if game.Over() {
		return Hint{}, i18n.NewError("already-over", nil)
	}
	found, err := a.evaluate(ctx, game, limit-limit/8, false, func(Evaluation) {})
	if err != nil {
		return Hint{}, err
	}
	var line []mancala.Move
	if game.Rules().FourRows() {
		line = truthfulLine(ctx, game.Clone(), found.line, found.Value.WinIn)
		found.Value.WinIn = winInOf(game, line, found.Value.WinIn)
	} else {
		line, err = a.extendLine(ctx, game, found.line, min(limit, HintTime)/8)
	}
	reason, outlook := reasons.ForGoodMove(lang, game, line), found.Value.outlook(lang)
	return Hint{Move: found.Best, Chain: found.Chain, Reason: reason, Outlook: outlook, Text: reason.Text + " " + outlook}, err
}

// winInOf returns the WinIn of a line that wins or loses, which may be quicker than the search found.
func winInOf(game *mancala.Game, line []mancala.Move, searched int) int {
	if !endsInWin(game, line) {
		return searched
	}
	return cmp.Compare(searched, 0) * ((len(line) + 1) / 2)
}

// extendLine adds the best play to a short line, such as the one move that a book gives, for as
// long as the time lasts.
func (a *Analyst) extendLine(ctx context.Context, game *mancala.Game, line []mancala.Move, limit time.Duration) ([]mancala.Move, error) {
	deadline, end, start := time.Now().Add(limit), game.Clone(), len(game.Moves())
	for {
		for _, move := range line {
			if err := end.Play(move); err != nil {
				return nil, err
			}
		}
		whole := end.Moves()[start:]
		if len(whole) >= hintLineMoves || end.Over() || !time.Now().Before(deadline) {
			return whole, nil
		}
		next, err := a.evaluate(ctx, end, time.Until(deadline)/2, false, func(Evaluation) {})
		if err != nil {
			return nil, err
		}
		line = next.line
	}
}
