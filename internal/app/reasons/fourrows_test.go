package reasons

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// seedsTaken returns what a side captures in a line, from the positions alone.
func seedsTaken(before, after *mancala.Game, side mancala.Side) (seeds int) {
	positions := append(after.History(), after.Position())[len(before.Moves()):]
	for i, position := range positions[:len(positions)-1] {
		if position.Turn() == side {
			seeds += (positions[i+1].Lead(side) - position.Lead(side)) / 2
		}
	}
	return seeds
}

// holdsWithFourRows checks a reason against the positions of its line, without the events that it was made from.
func holdsWithFourRows(t *testing.T, game *mancala.Game, played []mancala.Move, r Reason) bool {
	t.Helper()
	before, after := lastTurn(t, game, r.Line)
	player, mover, line := game.Position().Turn(), before.Position().Turn(), moves(t, r.Line)
	says := func(format string, values ...any) bool {
		return strings.Contains(r.Text, fmt.Sprintf(format, values...))
	}
	lostPit := func(format string) bool {
		for pit := range mancala.RowPits {
			name := mancala.NewFourRowMove(player, pit, mancala.Left, false).String()[:2]
			if after.Position().Seeds(player, pit) == 0 && says(format, before.Position().Seeds(player, pit), name) {
				return true
			}
		}
		return false
	}
	isBlocked := func(at int) bool {
		return strings.Contains(append(after.History(), after.Position())[len(game.Moves())+at].String(), "x")
	}
	statesCapture := says("%s and capture %d seed", line[len(line)-1], seedsTaken(before, after, mover)) ||
		says("%s and captured %d seed", line[len(line)-1], seedsTaken(before, after, mover)) ||
		says("%s and captures %d seed", line[len(line)-1], seedsTaken(before, after, mover)) ||
		says("%s captures %d seed", line[len(line)-1], seedsTaken(before, after, mover))
	switch r.Kind {
	case ForcesWin, MissesForcedWin:
		return string(after.Winner()) == player.String() && says("in %d move", (len(line)+1)/2)
	case AllowsWin:
		return string(after.Winner()) == player.Other().String() && says("%s and win in %d move", line[1], len(line)/2)
	case ExposesPit:
		return len(line) == 2 && (statesCapture || lostPit("%d seeds exposed in your pit %s"))
	case LosesHouse:
		return before.Position().House(player, housePit) && !after.Position().House(player, housePit)
	case AllowsTrap:
		return mover != player && statesCapture
	case MissesLarger, MissesTrap, Captures, PreparesCapture:
		return mover == player && statesCapture
	case LeaksSeeds:
		return says("captures %d seeds in all", seedsTaken(game, after, player.Other()))
	case CapturesLess:
		return says("capture %d seeds in all", seedsTaken(game, after, player))
	case StripsFrontRow:
		return says("only %d seed", frontRow(append(after.History(), after.Position())[len(game.Moves())+1], player))
	case AllowsBlock:
		return isBlocked(2)
	case Blocks:
		return isBlocked(1)
	case WrongDirection, WrongHouseChoice:
		return slices.ContainsFunc(game.Legal(), func(m mancala.Move) bool {
			return m != played[0] && m.Pit() == played[0].Pit() && (m.Direction() == played[0].Direction()) == (r.Kind == WrongHouseChoice) && says("%s", m)
		})
	case Defends:
		return len(line) == 1 || seedsTaken(before, after, mover) == 0 || says("at most")
	case OnlyMove:
		return len(game.Legal()) == 1
	default:
		return r.Kind == Unclear
	}
}

func TestEveryFourRowReasonIsTrueOfItsLine(t *testing.T) {
	random := testkit.NewRandom(t, 29)
	for round := range testkit.Fewer(1500) {
		game := testkit.Game(t, []string{"bao", "kujifunza"}[round%2], "start")
		if random.PlayOn(game, random.IntN(50)); game.Over() {
			continue
		}
		played, better := randomLine(random, game, 1+random.IntN(10)), randomLine(random, game, 1+random.IntN(10))
		for _, r := range []Reason{ForMistake(i18n.English, game, played, better), ForGoodMove(i18n.English, game, better)} {
			if !holdsWithFourRows(t, game, played, r) || len(r.Pits) == 0 {
				t.Fatalf("%s, %v against %v: %+v", game.Position(), played, better, r)
			}
		}
		lang := i18n.Languages()[round/2%len(i18n.Languages())]
		try := ForWrongTry(lang, game, played, better, AnyAim)
		for _, r := range []Reason{ForMistake(lang, game, played, better), ForGoodMove(lang, game, better), try} {
			if strings.ContainsAny(r.Template, "{}") || strings.Contains(r.Text, "reason.b") || strings.Contains(r.Text, "reason.t") {
				t.Fatalf("%s: %+v", lang, r)
			}
		}
		if givesAway := strings.Contains(try.Text, better[0].String()) && !slices.ContainsFunc(played, func(m mancala.Move) bool {
			return strings.HasPrefix(m.String(), better[0].String())
		}); givesAway || moves(t, try.Line)[0] != played[0] {
			t.Fatalf("%s, %v against %v: the try is answered with %+v", game.Position(), played, better, try)
		}
	}
}
