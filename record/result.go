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
	resultText       = regexp.MustCompile(`^(\*|1/2 ?[-–—−] ?1/2|½ ?[-–—−] ?½|\d{1,4} ?[-–—−] ?\d{1,4})(?:$|[^\d/–—−-])`)
	resultNormalizer = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", "½", "1/2")

	// outcomes are results that name the winner: PGN's, and Aualé's in its languages.
	outcomes = map[string]mancala.Winner{
		"1-0": mancala.SouthWins, "0-1": mancala.NorthWins, "1/2-1/2": mancala.Draw,
		"south has won": mancala.SouthWins, "north has won": mancala.NorthWins, "this match was drawn": mancala.Draw,
		"south wins": mancala.SouthWins, "north wins": mancala.NorthWins, "draw": mancala.Draw,
		"el sud ha ganado": mancala.SouthWins, "el norte ha ganado": mancala.NorthWins, "la partida terminó en empate": mancala.Draw,
		"le sud a gagné": mancala.SouthWins, "le nord a gagné": mancala.NorthWins, "match nul": mancala.Draw,
	}
)

// winnerIn returns the outcome that a result names, or "".
func winnerIn(result string) mancala.Winner {
	return outcomes[strings.TrimRight(strings.ToLower(oneLine(result)), ".!")]
}

// resultMatches reports whether the text of a result agrees with how a game ended.
func resultMatches(result string, game *mancala.Game) bool {
	return result == resultOf(game) || game.Over() && winnerIn(result) == game.Winner()
}

// resultLength returns the length of the result that starts a text, or 0.
func resultLength(text string) int {
	// Most tokens are moves and their numbers, which need not meet the expression.
	if digits := prefixLength(text, isDigit); text == "" || isPit(rune(text[0])) || strings.HasPrefix(text[digits:], ".") {
		return 0
	}
	if match := resultText.FindStringSubmatch(text[:min(len(text), 32)]); match != nil {
		return len(match[1])
	}
	return 0
}

func isResult(text string) bool { return text != "" && resultLength(text) == len(text) }

// normalizeResult returns a result in the form that Sower writes, and any other text unchanged.
func normalizeResult(text string) string {
	if plain := resultNormalizer.Replace(text); isResult(plain) {
		return plain
	}
	return text
}

func scoreText(game *mancala.Game) string {
	return fmt.Sprintf("%d-%d", game.Position().Store(mancala.South), game.Position().Store(mancala.North))
}

func resultOf(game *mancala.Game) string {
	if !game.Over() {
		return unfinished
	}
	return scoreText(game)
}

// checkResult warns if the Result tag, or else the result after the moves, is not
// that of the game.
func (p *parser) checkResult(rules mancala.Rules) {
	game, tagged := p.record.game, normalizeResult(p.record.tags[tagResult])
	given := cmp.Or(tagged, p.text.result)
	check := func(line int, result string) {
		// A game played on past a majority may stop anywhere.
		if result != "" && !resultMatches(result, game) && (game.Rules() == rules || result != scoreText(game) && result != unfinished) {
			p.warn(line, i18n.NewError("record-result", i18n.Values{
				"text": i18n.Quote(result), "result": resultOf(game), "rules": game.Rules(),
			}))
		}
	}
	check(p.header.lines[tagResult], tagged)
	check(p.text.resultLine, p.text.result)
	if resultMatches(given, game) || given == unfinished && game.Rules() != rules {
		given = resultOf(game)
	}
	p.record.tags[tagResult] = given
}
