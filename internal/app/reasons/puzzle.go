package reasons

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// ForWrongTry is [ForMistake] for a player who will try again: it does not give the better move
// away, and its line always begins with the move that was played. Where there is no simple reason,
// it says what to look for.
func ForWrongTry(lang i18n.Language, game *mancala.Game, played, better []mancala.Move) Reason {
	r, w := ForMistake(lang, game, played, better), &writer{lang: lang, rules: game.Rules()}
	switch r.Kind {
	case MissesWin, MissesCapture, MissesChain, MissesTrap, MissesClaim, HastyClaim, FeedsClaim, GivesSeeds:
		w.say("try."+string(r.Kind), nil)
		return w.reason(r.Kind, played)
	case Unclear:
	default: // the others tell what the opponent does, and then name the better move
		w.say("better", i18n.Values{"better": w.name(better[0])})
		if told, found := strings.CutSuffix(r.Template, " "+w.sentences[0]); found {
			w.sentences = []string{told}
			w.pits = slices.DeleteFunc(r.Pits, func(pit string) bool { return !strings.Contains(told, "{"+pit+"}") })
			line, _ := mancala.ParseMoves(r.Line) // it was written from moves
			return w.reason(r.Kind, line)
		}
		w.sentences, w.pits = nil, nil
	}
	w.say("unclear-move", nil)
	w.sentences = append(w.sentences, ForGoodMove(lang, game, better).Kind.Hint(lang))
	return w.reason(Unclear, played)
}

// Hint says what to look for in order to find a good move of this kind. It names no pit.
func (k Kind) Hint(lang i18n.Language) string {
	hinted := []Kind{Wins, Captures, Chain, Claims, Defends, StopsClaim, PreparesCapture, PreparesClaim, Outlasts, FinishesFirst, KeepsSeeds, OnlyMove}
	if !slices.Contains(hinted, k) {
		k = Unclear
	}
	return lang.Text("reason.hint." + string(k))
}
