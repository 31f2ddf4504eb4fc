package reasons

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Aim is what a puzzle asks the player to do.
type Aim int

// The aims.
const (
	AnyAim Aim = iota
	ToGain
	ToClaim
	ToDefend
)

// ForSolution is [ForGoodMove] for a move with a known aim. If the line shows how the aim is met,
// that is the reason, even if the move also does something weightier.
func ForSolution(lang i18n.Language, game *mancala.Game, moves []mancala.Move, aim Aim) Reason {
	g := newGoodMove(lang, game, moves)
	var found finding
	switch {
	case len(g.turns) == 0:
	case g.rules.FourRows():
		found = g.fourRowAim(aim)
	case aim == ToGain && !g.won():
		found = weightiest(g.gain(), g.lastSeeds())
	case aim == ToClaim:
		found = g.claim()
	case aim == ToDefend:
		found = g.defence()
	}
	if found.reason == nil {
		return ForGoodMove(lang, game, moves)
	}
	return found.reason()
}

// ForWrongTry is [ForMistake] for a player who will try again: it does not give the better move
// away, and its line always begins with the move that was played. Where there is no simple reason,
// it says what to look for.
func ForWrongTry(lang i18n.Language, game *mancala.Game, played, better []mancala.Move, aim Aim) Reason {
	r, found := wrongTry(lang, game, played, better)
	if found {
		return r
	}
	w := newWriter(lang, game)
	if aim == AnyAim { // otherwise the caller can say exactly how the aim is missed
		w.say("unclear-move")
	}
	w.sentences = append(w.sentences, ForSolution(lang, game, better, aim).Kind.Hint(lang))
	return w.reason(Unclear, played)
}

func wrongTry(lang i18n.Language, game *mancala.Game, played, better []mancala.Move) (_ Reason, found bool) {
	if game.Rules().FourRows() {
		return newMistake(lang, game, played, better).fourRowTry()
	}
	r, w := ForMistake(lang, game, played, better), newWriter(lang, game)
	switch r.Kind {
	case MissesFours, GivesFours, MissesWin, MissesCapture, MissesChain, MissesTrap, MissesClaim, HastyClaim, FeedsClaim, GivesSeeds, LeaksSeeds, GainsLess:
		w.say("try." + string(r.Kind))
		return w.reason(r.Kind, played), true
	case Unclear:
	default: // the others tell what the opponent does, and then name the better move
		w.say("better", i18n.Values{"better": w.name(better[0])})
		if told, found := strings.CutSuffix(r.Template, " "+w.sentences[0]); found {
			w.sentences = []string{told}
			w.pits = slices.DeleteFunc(r.Pits, func(pit string) bool { return !strings.Contains(told, "{"+pit+"}") })
			line, _ := mancala.ParseMoves(r.Line) // it was written from moves
			return w.reason(r.Kind, line), true
		}
	}
	return Reason{}, false
}

// Hint says what to look for in order to find a good move of this kind. It names no pit.
func (k Kind) Hint(lang i18n.Language) string {
	hinted := []Kind{
		Wins, Captures, Chain, Claims, Defends, StopsClaim, PreparesCapture, PreparesClaim, Outlasts, FinishesFirst, KeepsSeeds, OnlyMove,
		CollectsFours, ForcesWin, Blocks,
	}
	if !slices.Contains(hinted, k) {
		k = Unclear
	}
	return lang.Text("reason.hint." + string(k))
}
