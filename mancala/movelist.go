package mancala

import (
	"slices"
	"strings"
	"unicode"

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

// PlayMoves plays a list such as "CFb", "1. C F 2. b", "4 12" or "A6L a6R". If its pits' letters are
// all in one case, each is a pit of the side to move. Under rules that have
// [Rules.LandingNotation], a list of two-digit moves is in that notation. Anything else in the
// list is an error, which leaves the game as it was.
func (g *Game) PlayMoves(list string) error { return g.PlayList(list, ListOptions{}) }

// PlayList is [Game.PlayMoves] with options.
func (g *Game) PlayList(list string, options ListOptions) error {
	split, err := g.splitList(list)
	if err != nil {
		return err
	}
	if g.isLandingList(split.words) {
		if err := g.playLandings(split, options.PlayOn); err == nil || options.Numbering == "" {
			return err
		}
	}
	if err := g.checkNumbering(split, options); err != nil {
		return err
	}
	err = g.playWords(split, options)
	if err == nil || options.Numbering != "" || !slices.ContainsFunc(split.words, isNumber) {
		return err
	}
	var legal []string
	readings := i18n.Values{}
	for _, options.Numbering = range Numberings()[1:] {
		if played := g.Clone(); played.playWords(split, options) == nil {
			readings["reading-"+string(options.Numbering)] = FormatMoves(played.moves[len(g.moves):])
			legal = append(legal, string(options.Numbering))
		}
	}
	return withNumberingAdvice(err, legal, readings)
}

func (g *Game) playWords(list moveList, options ListOptions) (err error) {
	all := strings.Join(list.words, "")
	if g.rules.FourRows() {
		all = strings.NewReplacer("L", "", "R", "", "l", "", "r", "").Replace(all)
	}
	oneCase := !strings.ContainsFunc(all, unicode.IsUpper) || !strings.ContainsFunc(all, unicode.IsLower)
	restore := g.snapshot()
	for i, word := range list.words {
		if options.PlayOn {
			g.Resume()
		}
		var move Move
		if err = list.checkSide(i, g.Position().Turn()); err == nil {
			move, err = g.parseListed(word, options.Numbering, oneCase)
		}
		if err == nil {
			err = g.Play(move)
		}
		if err != nil {
			restore()
			break
		}
	}
	return err
}

// parseListed reads a move of a list. If anyCase is set, a letter is a pit of the side to move.
func (g *Game) parseListed(word string, numbering Numbering, anyCase bool) (Move, error) {
	if g.rules.FourRows() {
		return g.parseFourRowMove(word, anyCase)
	}
	move, err := g.ParseNumbered(word, numbering)
	if err == nil && anyCase && !isNumber(word) {
		move = NewMove(g.Position().Turn(), move.Pit())
	}
	return move, err
}

// CheckNumbering returns an error of the code numbering-doubt if a list of numbered moves is legal
// under several numberings that give different games. The error shows each of them. It returns nil
// for any other list, legal or not, and does not change the game.
//
// Programs and books number the pits in many ways where the store is sown. Under other rules,
// numbers count around the board unless options.Labels says that the writer saw other labels.
func (g *Game) CheckNumbering(list string, options ListOptions) error {
	split, _ := g.splitList(list) // a list that cannot be split has no readings
	return g.checkNumbering(split, options)
}

func (g *Game) checkNumbering(list moveList, options ListOptions) error {
	if options.Numbering != "" || !slices.ContainsFunc(list.words, isNumber) || g.isLandingList(list.words) {
		return nil
	}
	var games, choices []string
	values := i18n.Values{}
	for _, options.Numbering = range Numberings() {
		if !g.options.SownStore && options.Numbering != Around && options.Numbering != options.Labels {
			continue
		}
		played := g.Clone()
		if played.playWords(list, options) != nil {
			continue
		}
		if letters := FormatMoves(played.moves[len(g.moves):]); !slices.Contains(games, letters) {
			games, values["reading-"+string(options.Numbering)] = append(games, letters), letters
			choices = append(choices, "--numbering "+string(options.Numbering)+" ("+i18n.Quote(letters)+")")
		}
	}
	if len(games) < 2 {
		return nil
	}
	values["readings"] = strings.Join(choices, ", ")
	return newError("numbering-doubt", values)
}
