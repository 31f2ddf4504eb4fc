package record_test

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// printer writes a known game as a person or another program might.
type printer struct {
	random interface{ IntN(n int) int }
	game   *mancala.Game
	// doubtful is set once a form has been chosen that the reader may refuse.
	doubtful bool
}

func (p *printer) pick(choices ...string) string { return choices[p.random.IntN(len(choices))] }

// rarely returns a form that the reader may refuse, one time in eight, and otherwise the usual one.
func (p *printer) rarely(usual string, others ...string) string {
	if p.random.IntN(8) > 0 {
		return usual
	}
	p.doubtful = true
	return p.pick(others...)
}

var storeMark = regexp.MustCompile(`\(\d+\)`)

// words returns the moves in one notation.
func (p *printer) words() (words []string) {
	rules, history := p.game.Rules(), append(p.game.History(), p.game.Position())
	style := p.pick("letters", "gains", "one case", "own", "own")
	claim, store := p.pick("X", "x", "Х", "х", " X", ""), p.pick("$0", " $0", "+", "")
	squares := rules.Name() == "oware" || p.random.IntN(3) == 0
	for i, move := range p.game.Moves() {
		word, side := move.String(), move.Side()
		switch gain := history[i+1].Store(side) - history[i].Store(side); {
		case style == "gains" && gain > 0 && i < len(history)-2:
			word += "+" + strconv.Itoa(gain)
		case style == "one case":
			word = strings.ToLower(word)
		case style != "own":
		case rules.Options().SownStore || rules.Name() == "awele":
			word, p.doubtful = strconv.Itoa(mancala.Around.Of(move, rules.Pits())), true
		case squares:
			word = inSquares(rules, history[i], move)
		default:
			word = strings.ReplaceAll(storeMark.ReplaceAllString(p.game.Notation()[i], store), "X", claim)
		}
		words = append(words, word)
	}
	return words
}

// inSquares counts the seeds around the board, and so does not depend on the engine's events.
func inSquares(rules mancala.Rules, before mancala.Position, move mancala.Move) string {
	pits, seeds := rules.Pits(), before.Seeds(move.Side(), move.Pit())
	square := func(at int) string {
		if at %= 2 * pits; at >= pits {
			return string(rune('a'+2*pits-1-at)) + "2"
		}
		return string(rune('a'+at)) + "1"
	}
	from, steps := int(move.Side())*pits+move.Pit(), max(seeds-1, 1)
	if rules.Name() == "oware" { // which skips the pit that it started from
		steps = (seeds-1)%(2*pits-1) + 1
	}
	return square(from) + square(from+steps)
}

// rows returns the moves round by round.
func (p *printer) rows() (rows []string) {
	moves, between := p.game.Moves(), p.pick(" ", "\t", ", ", ";", " | ")
	number := p.pick("%d. ", "%d.", "%d) ", "%d\t", "%d;", "")
	for i, word := range p.words() {
		if i == 0 || moves[i].Side() == mancala.South && moves[i-1].Side() == mancala.North {
			if number != "" {
				word = fmt.Sprintf(number, len(rows)+1) + word
			}
			rows = append(rows, word)
		} else {
			rows[len(rows)-1] += between + word
		}
	}
	return rows
}

func (p *printer) result() string {
	if !p.game.Over() {
		return p.pick("*", "")
	}
	forms := map[mancala.Winner][]string{
		mancala.SouthWins: {"1-0", "1 - 0", "1:0", "1–0", "White wins", "Black resigned", "Победа белых", "Ақ жеңді", "Beyaz kazandı", "2-0"},
		mancala.NorthWins: {"0-1", "0 - 1", "0:1", "0—1", "Black wins", "Les blancs abandonnent", "Белые сдались", "Қара жеңді", "0-2"},
		mancala.Draw:      {"1/2-1/2", "½-½", "0,5 - 0,5", "0.5:0.5", "Draw", "Ничья", "Berabere", "Match nul", "1-1"},
	}[p.game.Winner()]
	return p.rarely(p.pick(forms[:4]...), forms[4:]...)
}

func (p *printer) file() string {
	rules, rows, result := p.game.Rules(), p.rows(), p.result()
	tags := fmt.Sprintf("[%s %q]\n", p.rarely("Variant", "Game", "Rules", "Игра"), rules)
	if result != "" && p.random.IntN(3) == 0 {
		tags, result = tags+fmt.Sprintf("[%s %q]\n", p.rarely("Result", "Результат", "Winner"), result), ""
	} else if result != "" {
		result = p.pick("", "", "Result ", "Результат: ", "Нәтиже ", "Sonuç: ", "Résultat : ") + result
	}
	heading := p.rarely(p.pick("", "", "№\tWhite\tBlack\n", "Бастаушы Қостаушы\n"), "Asel – Timur\n", "Black White\n")
	lineEnd := p.pick("\n", "\n", "\r\n", "\n\n", " ")
	return tags + p.pick("", "\n") + heading + strings.Join(rows, lineEnd) + p.pick(" ", "\n", "\n\n") + result + "\n"
}

func randomGame(t *testing.T, seed uint64) *printer {
	random := testkit.NewRandom(t, seed)
	p := &printer{random: random}
	p.game = mancala.NewGame(testkit.Rules(t, p.pick("oware", "awele", "kalah", "mangala", "toguz", "toguz", "bestemshe")))
	random.PlayOn(p.game, []int{3 + random.IntN(12), 3 + random.IntN(60), 300}[random.IntN(3)])
	if side := mancala.Side(random.IntN(2)); !p.game.Over() && p.game.Clone().ClaimMajority() {
		p.game.ClaimMajority()
	} else if ending := random.IntN(4); !p.game.Over() && ending == 0 {
		_ = p.game.AgreeDraw() // it is not over
	} else if !p.game.Over() && ending < 3 {
		_ = p.game.Resign(side) // likewise
	}
	return p
}

// readFirst reads a file that ends with another game, which must survive whatever comes before it.
func readFirst(t *testing.T, text string) (first *record.Record, refusal error) {
	t.Helper()
	reader := record.NewReader(strings.NewReader(text + "\n[Variant \"awari\"]\n[Event \"last\"]\nA *\n"))
	first, refusal = reader.Read()
	for {
		next, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			t.Fatalf("the game after this one was lost:\n%s", text)
		case err == nil && next.Tag("Event") == "last":
			return first, refusal
		case err == nil && refusal == nil:
			t.Fatalf("one game became two:\n%s", text)
		}
	}
}

func TestAGameInAnyStyleIsReadRightOrRefused(t *testing.T) {
	const games = 3000
	refused := 0
	for seed := range uint64(games) {
		p := randomGame(t, seed)
		text := p.file()
		// Without its number on each line, a score sheet may be refused.
		p.doubtful = p.doubtful || regexp.MustCompile(`(?m)^1[\t;]\d.* 2[\t;]`).MatchString(text)
		found, err := readFirst(t, text)
		if err != nil {
			if refused++; !p.doubtful {
				t.Fatalf("an ordinary form was refused, %v:\n%s", err, text)
			}
			continue
		}
		got := found.Game()
		// A result such as 1-1 may happen to be the score. The game is then unfinished, and says so.
		sameResult := got.Winner() == p.game.Winner() || p.doubtful && !got.Over() && len(found.Warnings()) == 1
		if !got.Rules().Equal(p.game.Rules()) || !slices.Equal(got.Moves(), p.game.Moves()) || !sameResult {
			t.Fatalf("read %s %s, won by %q, from:\n%s", got.Rules(), mancala.FormatMoves(got.Moves()), got.Winner(), text)
		}
	}
	if refused > games/2 {
		t.Errorf("%d of %d were refused", refused, games)
	}
}

func TestANumberedGameThatLostALineOrAMoveIsRefused(t *testing.T) {
	for seed := range uint64(500) {
		p := randomGame(t, seed)
		words := p.words()
		if len(words) < 8 || p.game.Rules().Options().SownStore {
			continue
		}
		var text strings.Builder
		lost, count := 2+p.random.IntN(len(words)-7), 1+p.random.IntN(2)
		for i, word := range words {
			if i%2 == 0 && (i != lost || count == 1) {
				fmt.Fprintf(&text, "\n%d.", i/2+1)
			}
			if i < lost || i >= lost+count {
				text.WriteString(" " + word)
			}
		}
		if _, err := readFirst(t, fmt.Sprintf("[Variant %q]%s", p.game.Rules(), &text)); err == nil {
			t.Fatalf("%d moves were lost unnoticed at move %d of:%s", count, lost+1, &text)
		}
	}
}
