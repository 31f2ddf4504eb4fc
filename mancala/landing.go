package mancala

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// landingMove is a move in the landing notation. Players of Toguz kumalak write two digits,
// each counted along a side: the pit lifted, and that of the last seed. X follows a claim,
// and the mover's store, in brackets, follows a capture.
var landingMove = regexp.MustCompile(`^([1-9])([1-9])([XxХх×]?)(?:\((\d{1,4})\))?([XxХх×]?)$`)

// LandingNotation reports whether the players of these rules write a move as the pit lifted
// and the pit of the last seed, as in "76(10) 98 56X". Those of Toguz kumalak and Bestemshe
// do, as do those of any rules that sow and capture like them, given up to nine pits a side
// and an unsown store.
func (r Rules) LandingNotation() bool {
	o := r.Options()
	playsAlike := o.Origin == OriginKept && o.Capture == CaptureRule{Even: true}
	return (playsAlike || r.Name() == "toguz" || r.Name() == "bestemshe") && o.Pits <= 9 && !o.SownStore
}

// Notate returns a legal move as the game's players write it: in the landing notation if
// the rules have it, and otherwise as its letter.
func (g *Game) Notate(move Move) (string, error) {
	if err := g.Check(move); err != nil {
		return "", err
	}
	return g.notate(g.Position(), move), nil
}

// Notation returns each of the moves played as [Game.Notate] wrote it.
func (g *Game) Notation() []string {
	words := make([]string, len(g.moves))
	for i, move := range g.moves {
		words[i] = g.notate(g.states[i].position, move)
	}
	return words
}

func (g *Game) notate(before Position, move Move) string {
	if !g.rules.LandingNotation() {
		return move.String()
	}
	t := workingPosition{Position: before}
	result := g.options.sow(&t, move.Pit())
	text := string([]byte{'1' + byte(move.Pit()), '1' + byte(result.last.pit)})
	switch {
	case t.claims != before.claims:
		return text + "X"
	case result.captured:
		return text + "(" + strconv.Itoa(t.Store(move.Side())) + ")"
	}
	return text
}

// ParseLanding reads a move of the side to move in the landing notation. It fails if the move
// is illegal. If its last seed, its X or its store is not what the text says, it returns the
// move with an error of the code move-landing. The X and the store may be left out.
func (g *Game) ParseLanding(text string) (Move, error) {
	text = strings.TrimSpace(text)
	parts := landingMove.FindStringSubmatch(text)
	if parts == nil || !g.rules.LandingNotation() || int(text[0]-'0') > g.rules.Pits() {
		return Move{}, g.syntaxError(text, AlongSide)
	}
	move := NewMove(g.Position().Turn(), int(text[0]-'1'))
	actual, err := g.Notate(move)
	if err != nil {
		return Move{}, err
	}
	wrongStore := parts[4] != "" && actual != text && parts[4] != strconv.Itoa(g.storeAfter(move))
	if actual[1] != text[1] || parts[3]+parts[5] != "" && !strings.HasSuffix(actual, "X") || wrongStore {
		return move, newError("move-landing", i18n.Values{
			"number": len(g.moves) + 1, "text": i18n.Quote(text), "actual": actual, "rules": g.rules.String(),
		})
	}
	return move, nil
}

func (g *Game) storeAfter(move Move) int {
	t := workingPosition{Position: g.Position()}
	g.options.sow(&t, move.Pit())
	return t.Store(move.Side())
}

// isLandingList reports whether a list has moves, and all are in the landing notation.
func (g *Game) isLandingList(words []string) bool {
	return g.rules.LandingNotation() && len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !landingMove.MatchString(word) })
}

func (g *Game) playLandings(list moveList, playOn bool) error {
	restore := g.snapshot()
	for i, word := range list.words {
		if playOn {
			g.Resume()
		}
		move, err := g.ParseLanding(word)
		if err = cmp.Or(list.checkSide(i, g.Position().Turn()), err); err != nil {
			restore()
			return err
		}
		g.playLegal(move)
	}
	return nil
}
