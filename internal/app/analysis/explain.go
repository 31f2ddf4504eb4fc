package analysis

import (
	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// explain writes each move's words in a language, with a reason for each mistake and blunder. The
// review must match the game.
func (r *Review) explain(lang i18n.Language, game *mancala.Game) error {
	history, moves := game.History(), game.Moves()
	for i := range r.Moves {
		j := &r.Moves[i]
		j.Summary = j.sentence(lang)
		if j.Text, j.Reason = j.Summary, nil; !j.IsMistake() {
			continue
		}
		before, err := recentHistory(game.Rules(), history[i], history, moves[:i])
		if err != nil {
			return err
		}
		played, err := mancala.ParseMoves(j.PlayedLine)
		if err != nil {
			return err
		}
		j.Reason = new(reasons.ForMistake(lang, before, played, j.line))
		j.Text += " " + j.Reason.Text
	}
	return nil
}
