package mancala

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/internal/text/i18n"
)

// Numbering is a way of giving the pits numbers. The zero value stands for [Around].
type Numbering string

// The numberings, as they run with six pits a side.
const (
	Around     Numbering = "around"   // 1 to 12, from A
	AroundRing Numbering = "ring"     // the same with the stores counted, so North has 8 to 13
	AlongSide  Numbering = "side"     // 1 to 6 along each row, in sowing order
	Distance   Numbering = "distance" // 6 to 1 along each row: the distance from its store
)

// Numberings returns the numberings, the usual one first.
func Numberings() []Numbering { return []Numbering{Around, AroundRing, AlongSide, Distance} }

// Of returns the number of a move's pit, on a board with the given number of pits a side.
func (n Numbering) Of(move Move, pits int) int {
	switch n {
	case AroundRing:
		return int(move.Side())*(pits+1) + move.Pit() + 1
	case AlongSide:
		return move.Pit() + 1
	case Distance:
		return pits - move.Pit()
	default:
		return int(move.Side())*pits + move.Pit() + 1
	}
}

// ListOptions say how to read a list of moves.
type ListOptions struct {
	// Numbering is that of the list's numbers. If it is left out, they count around the board,
	// and a list that fails [Game.CheckNumbering] is refused.
	Numbering Numbering
	// Labels is the numbering on the board that the list's writer sees, if that is known.
	Labels Numbering
	// PlayOn lets the list go on past a repeated position, as [Game.PlayOn] does.
	PlayOn bool
}

// PlayMoves plays a list such as "CFb", "C F b" or "3 6 8". If its letters are
// all in one case, each is a pit of the side to move. Under rules that have
// [Rules.LandingNotation], a list of two-digit moves is in that notation. On an error the game
// is left as it was.
func (g *Game) PlayMoves(list string) error { return g.PlayList(list, ListOptions{}) }

// PlayList is [Game.PlayMoves] with options.
func (g *Game) PlayList(list string, options ListOptions) error {
	if words := g.splitLandingMoves(list); len(words) > 0 {
		if err := g.playLandings(words, options.PlayOn); err == nil || options.Numbering == "" {
			return err
		}
	}
	if err := g.CheckNumbering(list, options); err != nil {
		return err
	}
	err := g.playList(list, options)
	if err == nil || options.Numbering != "" || !strings.ContainsFunc(list, isDigit) {
		return err
	}
	var legal []string
	for _, options.Numbering = range Numberings()[1:] {
		if g.Clone().playList(list, options) == nil {
			legal = append(legal, string(options.Numbering))
		}
	}
	return withAdvice(err, "numbering", legal)
}

func (g *Game) playList(list string, options ListOptions) (err error) {
	if hasEmptyCell(list) {
		return newError("move-missing", nil)
	}
	list = stripBrackets(list)
	oneCase := !strings.ContainsFunc(list, unicode.IsUpper) || !strings.ContainsFunc(list, unicode.IsLower)
	restore := g.snapshot()
	for token, rest := cutMove(list); token != "" && err == nil; token, rest = cutMove(rest) {
		if options.PlayOn {
			g.Resume()
		}
		var move Move
		if move, err = g.ParseNumbered(token, cmp.Or(options.Numbering, Around)); err != nil {
			break
		}
		if oneCase && !isDigit(rune(token[0])) {
			move = NewMove(g.Position().Turn(), move.Pit())
		}
		err = g.Play(move)
	}
	if err != nil {
		restore()
	}
	return err
}

// stripBrackets takes a list out of the brackets and quotation marks in which a program prints it.
func stripBrackets(list string) string {
	list = strings.TrimSpace(list)
	for _, pair := range []string{"[]", "()", "{}"} {
		if len(list) >= 2 && list[0] == pair[0] && list[len(list)-1] == pair[1] {
			return strings.NewReplacer(`"`, " ", "'", " ").Replace(list[1 : len(list)-1])
		}
	}
	return list
}

// cutMove splits off the first number or character of a list.
func cutMove(list string) (token, rest string) {
	list = strings.TrimLeftFunc(list, isSeparator)
	size := len(list) - len(strings.TrimLeftFunc(list, isDigit))
	if size == 0 {
		_, size = utf8.DecodeRuneInString(list)
	}
	return list[:size], list[size:]
}

// CheckNumbering returns an error of the code numbering-doubt if a list of numbered moves is legal
// under several numberings that give different games. The error shows each of them. It returns nil
// for any other list, legal or not, and does not change the game.
//
// Programs and books number the pits in many ways where the store is sown. Under other rules,
// numbers count around the board unless options.Labels says that the writer saw other labels.
func (g *Game) CheckNumbering(list string, options ListOptions) error {
	if options.Numbering != "" || !strings.ContainsFunc(list, isDigit) || len(g.splitLandingMoves(list)) > 0 {
		return nil
	}
	var games, choices []string
	for _, options.Numbering = range Numberings() {
		if !g.options.SownStore && options.Numbering != Around && options.Numbering != options.Labels {
			continue
		}
		played := g.Clone()
		if played.playList(list, options) != nil {
			continue
		}
		if letters := FormatMoves(played.moves[len(g.moves):]); !slices.Contains(games, letters) {
			games = append(games, letters)
			choices = append(choices, "--numbering "+string(options.Numbering)+" ("+i18n.Quote(letters)+")")
		}
	}
	if len(games) < 2 {
		return nil
	}
	return newError("numbering-doubt", i18n.Values{"readings": strings.Join(choices, ", ")})
}
