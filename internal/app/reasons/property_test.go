package reasons

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// randomLine plays on at random, without changing the game.
func randomLine(random testkit.Random, game *mancala.Game, moves int) []mancala.Move {
	later := game.Clone()
	random.PlayOn(later, moves)
	return later.Moves()[len(game.Moves()):]
}

// lastTurn plays a reason's line, and returns the game before its last turn and after it.
func lastTurn(t *testing.T, game *mancala.Game, line string) (before, after *mancala.Game) {
	t.Helper()
	moves, err := mancala.ParseMoves(line)
	if err != nil || len(moves) == 0 {
		t.Fatalf("the line is %q (%v)", line, err)
	}
	after = game.Clone()
	for i, move := range moves {
		if i == 0 || move.Side() != moves[i-1].Side() {
			before = after.Clone()
		}
		testkit.Play(t, after, move)
	}
	return before, after
}

func claimsOf(game *mancala.Game) int { return strings.Count(game.Position().String(), "X") }

// gainedAsStated reports whether a side's store has gained at least the seeds that a text counts.
func gainedAsStated(before, after *mancala.Game, side mancala.Side, text string) bool {
	stated, _ := strconv.Atoi(regexp.MustCompile(`(\d+) seed`).FindStringSubmatch(text)[1])
	return stated > 0 && after.Position().Store(side)-before.Position().Store(side) >= stated
}

// statesPartOf reports whether a text counts all of a turn's gain but some fours.
func statesPartOf(gain int, text string) bool {
	for ; gain > 0; gain -= 4 {
		if strings.Contains(text, fmt.Sprintf(" %d seed", gain)) {
			return true
		}
	}
	return false
}

// holds checks a reason against the positions of its line, without the events that it was made from.
func holds(t *testing.T, game *mancala.Game, r Reason) bool {
	t.Helper()
	before, after := lastTurn(t, game, r.Line)
	player, mover := game.Position().Turn(), before.Position().Turn()
	gain := after.Position().Store(mover) - before.Position().Store(mover)
	// What is swept up at the end hides how much was captured.
	statesGain := after.Over() || slices.ContainsFunc([]int{gain, gain - 1, gain - 2}, func(seeds int) bool {
		return strings.Contains(r.Text, fmt.Sprintf(" %d seed", seeds))
	}) || game.Rules().Options().SownStore && gain > 0 ||
		game.Rules().Options().Fours != mancala.FoursNo && statesPartOf(gain, r.Text)
	switch r.Kind {
	case MissesWin, Wins:
		return string(after.Winner()) == player.String()
	case AllowsCapture, LeavesOdd, AllowsChain, AllowsTrap:
		return mover != player && statesGain
	case MissesCapture, MissesChain, MissesTrap, Captures, Chain, PreparesCapture:
		return mover == player && statesGain
	case CollectsFours:
		return mover == player && statesGain
	case MissesFours:
		return gainedAsStated(game, after, player, r.Text)
	case GivesClaim:
		return mover != player && claimsOf(after) == claimsOf(before)+1
	case MissesClaim, HastyClaim, Claims, PreparesClaim:
		return mover == player && claimsOf(after) == claimsOf(before)+1
	case FeedsClaim, LeaksSeeds, AllowsFours, GivesFours:
		return gainedAsStated(game, after, player.Other(), r.Text)
	case GainsLess:
		return gainedAsStated(game, after, player, r.Text)
	case RunsOut, FinishesLast, Outlasts, FinishesFirst:
		return after.Ending() == mancala.NoMove || after.Ending() == mancala.EmptyRow
	case OnlyMove:
		return len(game.Legal()) == 1
	default:
		return true
	}
}

func TestEveryReasonIsTrueOfItsLine(t *testing.T) {
	random, games := testkit.NewRandom(t, 25), testkit.TwoRowGames()
	for round := range testkit.Fewer(2000) {
		rules := games[round/5%len(games)]
		if round%5 == 0 {
			rules = random.Rules(7)
		}
		game, opening := mancala.NewGame(rules), random.IntN(12*rules.Pits())
		if rules.HasRounds() { // these games are short, and may have closed pits
			game, opening = random.Game(rules, 4*rules.Pits()), opening%3
		}
		if random.PlayOn(game, opening); game.Over() {
			continue
		}
		played, better, start := randomLine(random, game, 1+random.IntN(16)), randomLine(random, game, 1+random.IntN(16)), game.Position()
		for _, r := range []Reason{ForMistake(i18n.English, game, played, better), ForGoodMove(i18n.English, game, better)} {
			if !holds(t, game, r) || len(r.Pits) == 0 || game.Position() != start {
				t.Fatalf("%s at %s, %v against %v: %+v", rules, start, played, better, r)
			}
		}
		lang := i18n.Languages()[round%len(i18n.Languages())]
		for _, r := range []Reason{ForMistake(lang, game, played, better), ForGoodMove(lang, game, better)} {
			if strings.ContainsAny(r.Text, "{}") || strings.Contains(r.Text, "reason.from") || strings.HasPrefix(r.Text, "reason.") ||
				slices.ContainsFunc(r.Pits, func(pit string) bool { return !strings.Contains(r.Template, "{"+pit+"}") }) {
				t.Fatalf("%s: %+v", lang, r)
			}
		}
	}
}
