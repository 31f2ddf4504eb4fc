package record

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	lossText   = regexp.MustCompile(`^(south|north) (?:(resign|forfeit)(?:s|ed)?|ran out of time)$`)
	agreedText = regexp.MustCompile(`^(?:by )?agree(?:ment|d)$`)
)

const drawAgreed = "Draw agreed"

// terminationOf returns the Termination of a game that its players ended, or else "".
func terminationOf(game *mancala.Game) string {
	loser := "South"
	if game.Winner() == mancala.SouthWins {
		loser = "North"
	}
	return map[mancala.Ending]string{
		mancala.Resignation: loser + " resigned",
		mancala.Forfeit:     loser + " forfeited",
		mancala.Timeout:     loser + " ran out of time",
		mancala.Agreement:   "Agreement",
		mancala.DrawAgreed:  drawAgreed,
	}[game.Ending()]
}

// terminator returns what ends a game as a Termination tag says, or nil for other
// programs' values, such as "normal".
func terminator(text string) func(*mancala.Game) error {
	text = strings.ToLower(oneLine(text))
	match := lossText.FindStringSubmatch(text)
	switch {
	case agreedText.MatchString(text):
		return (*mancala.Game).Agree
	case strings.EqualFold(text, drawAgreed):
		return (*mancala.Game).AgreeDraw
	case match == nil:
		return nil
	}
	loser := mancala.South
	if match[1] == mancala.North.String() {
		loser = mancala.North
	}
	lose := map[string]func(*mancala.Game, mancala.Side) error{
		"resign": (*mancala.Game).Resign, "forfeit": (*mancala.Game).Forfeit, "": (*mancala.Game).LoseOnTime,
	}[match[2]]
	return func(game *mancala.Game) error { return lose(game, loser) }
}

// settle decides the record's game, so that it ends as it did for its players.
func (p *parser) settle(rules mancala.Rules) {
	candidates, termination := p.candidates(rules), p.record.tags[tagTermination]
	p.record.game = candidates[0]
	if end := terminator(termination); end != nil {
		for _, game := range candidates {
			if end(game) == nil {
				p.record.game = game
				return
			}
		}
		p.warn(p.header.lines[tagTermination], i18n.NewError("record-termination", i18n.Values{"text": i18n.Quote(termination)}))
		return
	}
	result := cmp.Or(plainResult(p.record.tags[tagResult]), p.text.result)
	// Other programs ignore some repetitions, so a result may overrule one.
	if resumed := candidates[0].Clone(); result != "" && !restates(result, resumed) && resumed.Resume() {
		if p.stopEarly(resumed, rules, result); restates(result, resumed) {
			p.record.game = resumed
		}
		return
	}
	p.stopEarly(p.record.game, rules, result)
}

// candidates returns the games that the moves may stand for: first the one under the
// record's own rules, if they allow it, then those that have gone on past its end.
func (p *parser) candidates(rules mancala.Rules) (games []*mancala.Game) {
	games = []*mancala.Game{p.game}
	if p.game.Rules() != rules {
		if strict, err := replay(mancala.NewGameFrom, rules, p.game); err == nil {
			games = []*mancala.Game{strict, p.game}
		}
	} else if p.game.Ending() == mancala.Majority && p.record.tags[tagTermination] != "" {
		if open, err := replay(openEnded, rules, p.game); err == nil {
			games = append(games, open)
		}
	}
	if games[0].Ending() == mancala.Repetition {
		resumed := games[0].Clone()
		resumed.Resume()
		games = append(games, resumed)
	}
	return games
}

// stopEarly ends a game that its moves do not finish, if its result or its stores say how.
func (p *parser) stopEarly(game *mancala.Game, rules mancala.Rules, result string) {
	if game.Over() {
		return
	}
	// Each try is taken back unless it gives the result.
	gives := func(ended bool) bool { return ended && (restates(result, game) || !game.Undo()) }
	winner, cause := winnerIn(result), p.record.tags[tagTermination]
	normal := cause == "" || strings.EqualFold(cause, "normal")
	loser := mancala.South
	if winner == mancala.SouthWins {
		loser = mancala.North
	}
	// None of these can fail, since the game is not over.
	switch {
	case result == "" || result == unfinished:
		// A bare list of moves, or one marked unfinished, is a game to be played on.
		if rules.Options().Majority || result == "" && len(p.header.lines) > 0 {
			game.ClaimMajority()
		}
	case normal && gives(game.ClaimMajority()):
	case winner == "":
		gives(game.Agree() == nil)
	case winner == mancala.Draw && p.text.squares && gives(game.Agree() == nil): // PlayStrategy's draw shares out the rows
	case winner == mancala.Draw:
		_ = game.AgreeDraw()
	case normal:
		_ = game.Resign(loser)
	case strings.EqualFold(cause, "time forfeit"):
		_ = game.LoseOnTime(loser)
	default:
		_ = game.Forfeit(loser)
		p.record.tags[tagReason] = cause
	}
}
