package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func TestTheMoveThatTakesAMajorityIsBest(t *testing.T) {
	const start, limit = "1-1-3-1-2-X-1-1-4-1-6-X-0-0-1-2-2-1-81-54-S", 30 * time.Millisecond
	analyst, won := newAnalyst(t), played(t, "toguz", start, "I")
	lead := won.Position().Lead(mancala.South)
	want := Value{Seeds: lead, Certainty: Exact, Lower: lead, Upper: lead, Outcome: solve.Win}
	r := review(t, analyst, won, limit)
	if j := r.Moves[0]; j.Verdict != Best || !j.Exact || j.Text != "It ends the game with a win." || r.South.Accuracy != 100 || r.Advantage[1] != want {
		t.Errorf("the review is %+v", r)
	}
	a, err := analyst.Analyse(t.Context(), testkit.Game(t, "toguz", start), limit, func(Evaluation) {})
	if err != nil || a.Value != want || !slices.Contains(a.immediateWins, a.Line) {
		t.Errorf("the analysis is %+v (%v)", a, err)
	}
	hint, err := analyst.Hint(t.Context(), i18n.English, testkit.Game(t, "toguz", start), limit)
	if err != nil || hint.Text != "Play pit "+strconv.Itoa(int(hint.Move[0]-'A')+1)+", and the game is won. With best play you win." {
		t.Errorf("the hint is %+v (%v)", hint, err)
	}
}

// bruteForce is what a move leads to when every continuation is played out under a game's own rules.
type bruteForce struct {
	lead, outcome int // for the mover; the outcome is 1, 0 or -1
	winsAtOnce    bool
}

// bruteForceGame returns an unfinished game in which no position can recur, with each move's result.
func bruteForceGame(t *testing.T, random testkit.Random, majority string) (*mancala.Game, map[string]bruteForce) {
	t.Helper()
	for {
		rules, err := random.Rules(4).With("majority", majority)
		must(t, err)
		game := random.Game(rules, 5+random.IntN(6))
		if random.PlayOn(game, random.IntN(5)); rules.Options().CanRepeat() || len(game.Legal()) < 2 {
			continue
		}
		game = testkit.GameFrom(t, rules, game.Position())
		results := map[string]bruteForce{}
		for _, move := range game.Legal() {
			testkit.Play(t, game, move)
			if lead, ok := testkit.Minimax(t, game, 5000); ok {
				if game.Position().Turn() != move.Side() {
					lead = -lead
				}
				results[move.String()] = bruteForce{lead, cmp.Compare(lead, 0), game.Over() && lead > 0}
			}
			game.Undo()
		}
		if len(results) == len(game.Legal()) {
			return game, results
		}
	}
}

func TestAdviceAgreesWithBruteForceUnderTheRulesInForce(t *testing.T) {
	outcomes := map[int]solve.Outcome{1: solve.Win, 0: solve.Draw, -1: solve.Loss}
	for _, majority := range []string{"yes", "no"} {
		random, analyst, winsAtOnce, thrown := testkit.NewRandom(t, 5), newAnalyst(t), 0, 0
		for round := 0; round < testkit.Fewer(200) || winsAtOnce == 0 && round < 200; round++ {
			game, results := bruteForceGame(t, random, majority)
			fail := func(got any) { t.Fatalf("%s %s has %+v, and got %+v", game.Rules(), game.Position(), results, got) }
			top, canWinAtOnce := -1, false
			for _, result := range results {
				top, canWinAtOnce = max(top, result.outcome), canWinAtOnce || result.winsAtOnce
			}
			a, err := analyst.Analyse(t.Context(), game, ample, func(Evaluation) {})
			must(t, err)
			hint, err := analyst.Hint(t.Context(), i18n.English, game, ample)
			must(t, err)
			for _, best := range []string{a.Best, hint.Move} {
				if results[best].outcome != top || majority == "yes" && results[best].winsAtOnce != canWinAtOnce {
					fail(best)
				}
			}
			for i, move := range game.Legal() {
				want, value := results[move.String()], a.Moves[i].Value
				if majority == "yes" && value.Outcome != outcomes[want.outcome] || (majority == "no" || want.winsAtOnce) && value.Seeds != want.lead {
					fail(a)
				}
				after := game.Clone()
				testkit.Play(t, after, move)
				switch j := review(t, analyst, after, ample).Moves[0]; {
				case want.outcome < top:
					if thrown++; j.Verdict != Mistake && j.Verdict != Blunder {
						fail(j)
					}
				case want.winsAtOnce || majority == "yes":
					if winsAtOnce += len(a.immediateWins); j.Verdict != Best || !j.Exact || j.Wins != want.winsAtOnce {
						fail(j)
					}
				case results[j.Best].outcome != top:
					fail(j)
				}
			}
		}
		if winsAtOnce == 0 || thrown == 0 {
			t.Errorf("majority=%s: the games had %d wins at once and %d thrown results", majority, winsAtOnce, thrown)
		}
	}
}

func TestAProvenWinIsNoMistakeAgainstAnEstimate(t *testing.T) {
	game := testkit.Game(t, "kalah", "start")
	e, err := newPositionValues(game)
	must(t, err)
	sure, guessed := &e.candidates[0], &e.candidates[1]
	sure.proven.Lower, guessed.estimate.seeds, guessed.estimate.unrounded = 2, 20, 20
	a := e.evaluation(game)
	if j := judge(a, sure.move, oddsIn(game.Rules(), game.Position()), 0); a.Best != sure.move.String() || j.Verdict != Best {
		t.Errorf("got %+v from %+v", j, a)
	}
}

func TestAnOfferToStopIsAnsweredAsBruteForceWould(t *testing.T) {
	for _, majority := range []string{"yes", "no"} {
		random, analyst, answers := testkit.NewRandom(t, 6), newAnalyst(t), map[bool]int{}
		for range testkit.Fewer(200) {
			game, results := bruteForceGame(t, random, majority)
			stopped, value := game.Clone(), -mancala.MaxTotalSeeds
			must(t, stopped.Agree())
			for _, result := range results {
				value = max(value, result.lead)
			}
			for side, play := range map[mancala.Side]int{game.Position().Turn(): value, game.Position().Turn().Other(): -value} {
				offered := stopped.Position().Lead(side)
				want := play <= offered || majority == "yes" && cmp.Compare(play, 0) == cmp.Compare(offered, 0)
				if got, err := analyst.AcceptsStop(t.Context(), game, side, ample); got != want || err != nil {
					t.Fatalf("%s %s: %s gets %d by play and %d by stopping, and answers %t (%v)", game.Rules(), game.Position(), side, play, offered, got, err)
				}
				answers[want]++
			}
		}
		if len(answers) != 2 {
			t.Errorf("majority=%s: the answers were %v", majority, answers)
		}
	}
}

func TestAGameThatNoMoveEndedIsAnalysedAtItsLastPosition(t *testing.T) {
	for name, end := range map[string]func(*mancala.Game) error{
		"timeout": func(game *mancala.Game) error { return game.LoseOnTime(mancala.South) },
		"forfeit": func(game *mancala.Game) error { return game.Forfeit(mancala.South) },
		"draw":    (*mancala.Game).AgreeDraw,
		"stop":    (*mancala.Game).Agree,
	} {
		game := testkit.Game(t, "kalah", "1-0-1-0-0-0-0-0-0-0-9-1-0-0-S")
		must(t, end(game))
		if a, err := newAnalyst(t).Analyse(t.Context(), game, ample, func(Evaluation) {}); err != nil || a.Best != "A" || a.Value.Seeds != 10 {
			t.Errorf("%s: got %+v (%v)", name, a, err)
		}
	}
}

// Where positions can recur there is no brute force, but the oracle's game has the same winner.
func TestAReviewThatStopsAtAMajorityGoesByTheOraclesOutcomes(t *testing.T) {
	random, analyst := testkit.NewRandom(t, 7), newAnalyst(t)
	for range testkit.Fewer(100) {
		playedOut, oracle := smallGame(t, random)
		rules, err := playedOut.Rules().With("majority", "yes")
		must(t, err)
		game := testkit.GameFrom(t, rules, playedOut.Start())
		if random.PlayOn(game, 40); len(game.Moves()) == 0 {
			continue
		}
		r := review(t, analyst, game, ample)
		for i, move := range game.Moves() {
			outcome, top := func(move mancala.Move) int { return cmp.Compare(worth(t, oracle, playedOut, move), 0) }, -1
			for _, other := range playedOut.Legal() {
				top = max(top, outcome(other))
			}
			if j := r.Moves[i]; !j.Exact || (j.Verdict == Best) != (outcome(move) == top) {
				t.Fatalf("%s %s %s: move %d is %+v", rules, game.Start(), game.Moves(), i+1, j)
			}
			must(t, playedOut.Play(move))
		}
	}
}
