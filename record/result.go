package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	resultText   = regexp.MustCompile(`^(\*|1/2 ?[-–—−] ?1/2|½ ?[-–—−] ?½|\d{1,4} ?[-–—−] ?\d{1,4})(?:$|[^\d/–—−-])`)
	resultSpells = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", "½", "1/2")
	quitText     = regexp.MustCompile(`^(south|north) (resign|forfeit)(?:s|ed)?$`)
	agreedText   = regexp.MustCompile(`^(?:by )?agree(?:ment|d)$`)

	// outcomes are results as PGN gives them.
	outcomes = map[string]mancala.Winner{"1-0": mancala.SouthWins, "0-1": mancala.NorthWins, "1/2-1/2": mancala.Draw}
)

// resultSize returns the length of the result that starts a text, or 0.
func resultSize(text string) int {
	// Most tokens are moves and their numbers, which need not meet the expression.
	if digits := span(text, isDigit); text == "" || isPit(rune(text[0])) || strings.HasPrefix(text[digits:], ".") {
		return 0
	}
	if match := resultText.FindStringSubmatch(text[:min(len(text), 32)]); match != nil {
		return len(match[1])
	}
	return 0
}

func isResult(text string) bool { return text != "" && resultSize(text) == len(text) }

// plainResult spells a result as Sower writes it, and leaves any other text alone.
func plainResult(text string) string {
	if plain := resultSpells.Replace(text); isResult(plain) {
		return plain
	}
	return text
}

func storesOf(game *mancala.Game) string {
	return fmt.Sprintf("%d-%d", game.Position().Store(mancala.South), game.Position().Store(mancala.North))
}

func resultOf(game *mancala.Game) string {
	if !game.Over() {
		return unfinished
	}
	return storesOf(game)
}

// terminationOf returns the Termination of a game that its players ended, or else "".
func terminationOf(game *mancala.Game) string {
	loser := "South"
	if game.Winner() == mancala.SouthWins {
		loser = "North"
	}
	switch game.Ending() {
	case mancala.Resignation:
		return loser + " resigned"
	case mancala.Forfeit:
		return loser + " forfeited"
	case mancala.Agreement:
		return "Agreement"
	default:
		return ""
	}
}

// terminate ends a game as a Termination tag says. Other programs' values, such as
// "normal", change nothing.
func terminate(game *mancala.Game, text string) error {
	text = strings.ToLower(oneLine(text))
	if agreedText.MatchString(text) {
		return game.Agree()
	}
	match := quitText.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	side := mancala.South
	if match[1] == mancala.North.String() {
		side = mancala.North
	}
	if match[2] == "resign" {
		return game.Resign(side)
	}
	return game.Forfeit(side)
}

// settle decides the record's game: the one under its own rules, unless it goes on
// after they would have stopped it for a majority.
func (p *parser) settle(rules mancala.Rules) {
	candidates := []*mancala.Game{p.game}
	if p.game.Rules() != rules {
		if strict, err := replay(mancala.NewGameFrom, rules, p.game); err == nil {
			candidates = []*mancala.Game{strict, p.game}
		}
	} else if p.game.Ending() == mancala.Majority && p.record.tags[tagTermination] != "" {
		if open, err := replay(openEnded, rules, p.game); err == nil {
			candidates = append(candidates, open)
		}
	}
	termination := p.record.tags[tagTermination]
	for _, game := range candidates {
		if terminate(game, termination) == nil {
			p.record.game = game
			return
		}
	}
	p.record.game = candidates[0]
	p.warn(p.header.lines[tagTermination], i18n.NewError("record-termination", i18n.Values{"text": i18n.Quote(termination)}))
}

// checkResult warns if the Result tag, or else the result after the moves, is not
// that of the game.
func (p *parser) checkResult(rules mancala.Rules) {
	game, tagged := p.record.game, plainResult(p.record.tags[tagResult])
	given := cmp.Or(tagged, p.text.result)
	if winner, ok := outcomes[given]; ok && !game.Over() && (p.header.pgn || p.text.squares) {
		p.endAsPGN(winner)
	}
	restates := func(result string) bool {
		return result == resultOf(game) || game.Over() && outcomes[result] == game.Winner()
	}
	check := func(line int, result string) {
		// A game played on past a majority may stop anywhere.
		if result != "" && !restates(result) && (game.Rules() == rules || result != storesOf(game)) {
			p.warn(line, i18n.NewError("record-result", i18n.Values{
				"text": i18n.Quote(result), "result": resultOf(game), "rules": game.Rules(),
			}))
		}
	}
	check(p.header.lines[tagResult], tagged)
	check(p.text.resultLine, p.text.result)
	if restates(given) {
		given = resultOf(game)
	}
	p.record.tags[tagResult] = given
}
