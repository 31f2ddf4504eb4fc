package record

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sower/sower/mancala"
)

const (
	half = `(?:1/2|½|0[.,]5)`
	dash = ` ?[-–—−:] ?`
)

var (
	resultText = regexp.MustCompile(`^(\*|` + half + dash + half + `|\d{1,4}` + dash + `\d{1,4})(?:$|[^\d/:–—−-])|^(1/2|½)[\s;,|"]*(?:$|[{[])`)
	// splitResult is a result in two cells, with nothing after it.
	splitResult = regexp.MustCompile(`^(?:1[\s;,|"]+0|0[\s;,|"]+1)[\s;,|"]*$`)
	// resultLabel may stand before the result on a score sheet.
	resultLabel      = regexp.MustCompile(`(?i)^(?:result(?:ado|at)?|résultat|score|результат|итог|сч[её]т|нәтиже(?:сі)?|есеп|sonuç|skor|matokeo|hasil)[\s:=;,"]*`)
	resultNormalizer = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", ":", "-", "½", "1/2", "0.5", "1/2", "0,5", "1/2")

	// outcomes are results that name the winner: PGN's, and Aualé's in its languages.
	outcomes = map[string]mancala.Winner{
		"1-0": mancala.SouthWins, "0-1": mancala.NorthWins, "1/2-1/2": mancala.Draw,
		"south has won": mancala.SouthWins, "north has won": mancala.NorthWins, "this match was drawn": mancala.Draw,
		"south wins": mancala.SouthWins, "north wins": mancala.NorthWins, "draw": mancala.Draw,
		"el sud ha ganado": mancala.SouthWins, "el norte ha ganado": mancala.NorthWins, "la partida terminó en empate": mancala.Draw,
		"le sud a gagné": mancala.SouthWins, "le nord a gagné": mancala.NorthWins, "match nul": mancala.Draw,
		"empate": mancala.Draw, "tablas": mancala.Draw, "nulle": mancala.Draw, "ничья": mancala.Draw, "тең": mancala.Draw, "berabere": mancala.Draw,
		"sare": mancala.Draw, "seri": mancala.Draw, "remis": mancala.Draw,
	}
	// winnerResults is how PGN writes each outcome.
	winnerResults = map[mancala.Winner]string{mancala.SouthWins: "1-0", mancala.NorthWins: "0-1", mancala.Draw: "1/2-1/2", "": unfinished}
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
	digits := prefixLength(text, isDigit)
	if digits == 0 && !strings.HasPrefix(text, "*") && !strings.HasPrefix(text, "½") || strings.HasPrefix(text[digits:], ".") && text[:digits] != "0" {
		return 0
	}
	if match := resultText.FindStringSubmatch(text[:min(len(text), 32)]); match != nil {
		return len(match[1]) + len(match[2])
	}
	return 0
}

// resultLabelLength returns the length of a word such as "Result:" that starts a text and has a
// result after it, or 0.
func resultLabelLength(text string) int {
	if size := labelLength(text); size > 0 && resultLength(text[size:]) > 0 {
		return size
	}
	return 0
}

func labelLength(text string) int {
	if text == "" || text[0] < 'R' && text[0] != 'H' && text[0] != 'M' || isPit(rune(text[0])) && !strings.HasPrefix(text[1:], "as") { // no label starts so
		return 0
	}
	return len(resultLabel.FindString(text))
}

// labelledOutcome reads the rest of a line such as "Result: draw" or "Result;1;0". The size is 0
// for any other text.
func labelledOutcome(line string) (result string, size int) {
	label := labelLength(line)
	if label == 0 || len(line) > maxPhraseLength {
		return "", 0
	}
	if splitResult.MatchString(line[label:]) {
		return map[byte]string{'1': "1-0", '0': "0-1"}[line[label]], len(line)
	}
	if said := readVerdict(line[label:], nil); said.winner() != "" && said.cause == unknownWord {
		return winnerResults[said.winner()], len(line)
	}
	return "", 0
}

func isResult(text string) bool { return text != "" && resultLength(text) == len(text) }

// normalizeResult returns a result in the form that Sower writes, and any other text unchanged.
func normalizeResult(text string) string {
	if plain := resultNormalizer.Replace(text); plain == "1/2" {
		return winnerResults[mancala.Draw]
	} else if isResult(plain) {
		return plain
	}
	return text
}

// scoreText returns the stores or, for a game that has none, who has won.
func scoreText(game *mancala.Game) string {
	if game.Rules().FourRows() {
		return winnerResults[game.Winner()]
	}
	return fmt.Sprintf("%d-%d", game.Position().Store(mancala.South), game.Position().Store(mancala.North))
}

func resultOf(game *mancala.Game) string {
	if !game.Over() {
		return unfinished
	}
	return scoreText(game)
}
