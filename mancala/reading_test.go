package mancala_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// forEachPlayedGame calls check with games of random moves that are not over.
func forEachPlayedGame(t *testing.T, check func(*rand.Rand, *mancala.Game)) {
	random := testkit.NewRandom(t, 24).Rand
	for range testkit.Fewer(1000) {
		name := pick(random, "toguz", "toguz", "bestemshe", "kalah", "awari", "oware", "awele", "mangala", "kalah:pits=4", "oware:pits=12")
		game := testkit.Game(t, name, "start")
		for range random.IntN(60) {
			if game.Play(pick(random, game.Legal()...)) == nil && game.Over() {
				game.Undo()
			}
		}
		if check(random, game); t.Failed() {
			t.Fatalf("under %s", name)
		}
	}
}

func TestADrawingInAnyStyleIsRead(t *testing.T) {
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		text := strings.Join(newPrinter(random, game).drawing(), pick(random, "\n", "\r\n", "\n\n"))
		quote := pick(random, "", "", "> ", "> > ", ">>")
		text = quote + strings.ReplaceAll(text, "\n", "\n"+quote)
		if got, err := game.Rules().ParsePosition(text); err != nil || got != game.Position() {
			t.Errorf("%s\nis read as %s (%v), want %s", text, got, err, game.Position())
		}
	})
}

func TestAListInAnyStyleIsReadOrOffersItsLayout(t *testing.T) {
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		rules, want := game.Rules(), game.Position()
		p := newPrinter(random, game)
		lines, layout := pick(random, p.list, p.namedRows)()
		text := strings.Join(lines, "\n")
		if got, err := rules.ParsePosition(text); err == nil && got != want || err != nil && !strings.Contains(err.Error(), "("+want.String()+")") {
			t.Errorf("%s\nis read as %s (%v), want %s", text, got, err, want)
		}
		if got, err := rules.ParseLayout(text, layout); err != nil || got != want {
			t.Errorf("%s\nis read as %s (%v) in the layout %s, want %s", text, got, err, layout, want)
		}
	})
}

func TestABoardIsReadOnlyAsTheGameThatItNames(t *testing.T) {
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		p, named := newPrinter(random, game), pick(random, mancala.Games()...)
		name, notation := p.lang.Text("game."+named.Name()), game.Position().String()
		text := pick(random, name+"\n"+strings.Join(p.drawing(), "\n"), name+" "+notation, "> "+name+":\n> "+notation)
		if got, found := mancala.RulesNamedIn(text); !found || got != named {
			t.Errorf("%s\nnames %s (%t), want %s", text, got, found, named)
		}
		got, err := game.Rules().ParsePosition(text)
		if named != game.Rules().Base() {
			wantError(t, err, "position-game", "use the rules "+named.String())
		} else if err != nil || got != game.Position() {
			t.Errorf("%s\nis read as %s (%v), want %s", text, got, err, notation)
		}
	})
}

func TestWhatStandsAroundABoard(t *testing.T) {
	const board, south, north = "  0 3 1 2 0 7\n5             9\n  1 2 3 4 5 6", "1-2-3-4-5-6-7-0-2-1-3-0-9-5-S", "1-2-3-4-5-6-7-0-2-1-3-0-9-5-N"
	for _, c := range []struct{ rules, text, want, code string }{
		{"kalah", board + "\nMove 12...", north, ""},
		{"kalah", board + "\nMove 12.", south, ""},
		{"kalah", board + "\nMove 12... White to move", "White to move", "position-conflict"},
		{"kalah", "Black\n" + board + "\nWhite to move", south, ""},
		{"kalah", "Black\n" + board, "Black", "position-label"},
		{"kalah", "White\n" + board + "\nWhite to move", "White", "position-label"},
		{"kalah", "White: 9\n6 5 4 3 2 1\n7 0 2 1 3 0\nBlack: 5", south, ""},
		{"kalah", board + "\nPlayer 2 to move", "Player", "position-number"},
		{"kalah", ">" + board, ">", "position-number"},
		{"kalah", board + "\nOware", "Oware", "position-game"},
		{"kalah", "Kalah\n" + board + "\nMangala", "Mangala", "position-game"},
		{"kalah", "Kalah (capture=always)\n" + board, "kalah:capture=always", "position-game"},
		{"kalah", "Kalah (seeds=6)\n" + board, south, ""},
		{"kalah:capture=always", "Kalah\n" + board, south, ""},
		{"awari:capture=both", "Kalah\n" + board, south, ""},
	} {
		got, err := testkit.Rules(t, c.rules).ParsePosition(c.text)
		if c.code != "" {
			wantError(t, err, c.code, c.want)
		} else if err != nil || got.String() != c.want {
			t.Errorf("%s\nis read as %s (%v), want %s", c.text, got, err, c.want)
		}
	}
}

func TestThreeDotsStandOnlyBeforeNorthsMove(t *testing.T) {
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		move, start := pick(random, game.Legal()...), game.Position()
		if err := game.Play(move); err != nil {
			t.Fatal(err)
		}
		word := pick(random, move.String(), strings.ToLower(move.String()), game.Notation()[len(game.Moves())-1])
		again := testkit.Game(t, game.Rules().String(), start.String())
		err := again.PlayMoves(pick(random, "1... ", "1…", "> 1...") + word)
		if move.Side() == mancala.South {
			wantError(t, err, "move-dots", `"1`)
		} else if err != nil || !slices.Equal(again.Moves(), []mancala.Move{move}) {
			t.Errorf("%s after %s is %s (%v)", word, start, again.Moves(), err)
		}
	})
}

func TestASpoiledBoardIsTheSameOrRefused(t *testing.T) {
	refused, all := 0, 0
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		p := newPrinter(random, game)
		list, _ := pick(random, p.list, p.namedRows)()
		for _, lines := range [][]string{list, p.drawing(), {game.Position().String()}} {
			for range 3 {
				text := strings.Join(p.spoil(lines), "\n")
				got, err := game.Rules().ParsePosition(text)
				if all++; err != nil {
					refused++
					checkRefusal(t, err)
				} else if got != game.Position() {
					t.Errorf("%s\nis read as %s, want %s", text, got, game.Position())
				}
			}
		}
	})
	if refused < all/2 {
		t.Errorf("only %d of %d were refused, so the boards were hardly spoiled", refused, all)
	}
}

// printMoves writes a game's moves in a random style, and returns the numbering that it used.
func printMoves(random *rand.Rand, game *mancala.Game) (words []string, numbering mancala.Numbering) {
	style, claim, gap := random.IntN(4), pick(random, "X", "x", "Х", "х", "×", " X"), pick(random, "(", " (")
	if style == 0 {
		numbering = pick(random, mancala.Numberings()...)
	}
	rounds := pick(random, "", "%d. ", "\n%d.", "\n%d.\t")
	for i, move := range game.Moves() {
		word := move.String()
		switch style {
		case 0:
			word = strconv.Itoa(numbering.Of(move, game.Rules().Pits()))
		case 1:
			word = strings.ToLower(word)
		case 2:
			word = strings.NewReplacer("X", claim, "(", gap).Replace(game.Notation()[i])
		}
		if rounds != "" && i%2 == 0 {
			word = fmt.Sprintf(rounds, i/2+1) + word
		}
		words = append(words, word)
	}
	return words, numbering
}

func TestMovesInAnyStyleAreTheSameOrRefused(t *testing.T) {
	forEachPlayedGame(t, func(random *rand.Rand, game *mancala.Game) {
		play := func(list string, numbering mancala.Numbering) (same bool, err error) {
			again := mancala.NewGame(game.Rules())
			err = again.PlayList(list, mancala.ListOptions{Numbering: numbering})
			return slices.Equal(again.Moves(), game.Moves()), err
		}
		words, numbering := printMoves(random, game)
		separator := pick(random, " ", ", ", ";", "\u00a0", "\r\n")
		list := fmt.Sprintf(pick(random, "%s", "[%s]", "\ufeff%s\n"), strings.Join(words, separator))
		if same, err := play(list, numbering); !same || err != nil {
			t.Errorf("%q as %q is not %s (%v)", list, numbering, game.Moves(), err)
		}
		// Only where the store is unsown are numbers taken to count around the board.
		if game.Rules().Options().SownStore || numbering == mancala.Around {
			same, err := play(list, "")
			if _, refused := errors.AsType[*mancala.Error](err); !same && !refused || refused && !strings.Contains(err.Error(), "--numbering") {
				t.Errorf("%q with no numbering is not %s (%v)", list, game.Moves(), err)
			}
		}
		stray := pick(random, pick(random, wordings[pick(random, i18n.Languages()...)].strays...), "1-0", "+3", "99.", "?", "В", "pass")
		list = strings.Join(slices.Insert(words, random.IntN(len(words)+1), stray), separator)
		if _, err := play(list, numbering); err == nil {
			t.Errorf("%q was taken", list)
		}
	})
}

func TestAScoreSheetNeedsNoDots(t *testing.T) {
	for _, c := range [][3]string{{"toguz", "1\t43\t76\n2\t45\n", "DgD"}, {"oware", "1 C c\n2 D", "CcD"}} {
		game := testkit.Game(t, c[0], "start")
		if err := game.PlayMoves(c[1]); err != nil || mancala.FormatMoves(game.Moves()) != c[2] {
			t.Errorf("%q gave %s (%v)", c[1], game.Moves(), err)
		}
	}
}
