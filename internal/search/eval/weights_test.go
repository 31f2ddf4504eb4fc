package eval

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"path"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const endingSeeds = 12

// ending is a position and its value.
type ending struct {
	position packed.NarrowPosition
	value    int
}

// endings returns the positions at which random games first come within an endgame table.
func endings(t *testing.T, rules mancala.Rules) (all []ending) {
	random, board, seeds := testkit.NewRandom(t, 1), packed.NewNarrow(rules), endingSeeds
	if board.Relays() && board.Pits > NetPits { // their tables are slow to build
		seeds -= 3
	}
	table := grown(t, rules, seeds)
	for len(all) < 500 {
		for game := mancala.NewGame(rules); !game.Over(); random.PlayOn(game, 1) {
			p := board.Load(game.Position())
			if value, found := table.Value(p); found {
				all = append(all, ending{p, value})
				break
			}
		}
	}
	return all
}

// valueError returns a value net's mean error, as a share of that of always guessing 0.
func valueError(net *Net, endings []ending) float64 {
	var missed, blind float64
	for _, e := range endings {
		missed += math.Abs(float64(Evaluator{net: net}.Value(e.position))/Seed - float64(e.value))
		blind += math.Abs(float64(e.value))
	}
	return missed / blind
}

// effortError returns an effort net's log loss on a threshold at each side of the value, as a
// share of that of always giving even odds. Like a search, it skips those out of reach.
func effortError(net *Net, endings []ending) float64 {
	const gap, tableSeeds = 4, endingSeeds - 2
	var loss, blind float64
	for _, e := range endings {
		seeds := e.position.Own.Sum() + e.position.Opp.Sum()
		for threshold, sign := range map[int]int{e.value - gap: 1, e.value + 1 + gap: -1} {
			if -seeds < threshold && threshold <= seeds {
				odds, _ := Effort{net}.Predict(e.position, threshold, tableSeeds)
				loss, blind = loss-float64(LogChance(sign*odds))/Nat, blind+math.Ln2
			}
		}
	}
	return loss / blind
}

// spoiled returns a net with no weights, and one with its rows of weights in random order.
func spoiled(net *Net) map[string]*Net {
	shuffled := newNet(net.shape)
	for to, from := range rand.New(rand.NewPCG(1, 1)).Perm(len(net.rows)) {
		shuffled.rows[to] = net.rows[from]
	}
	return map[string]*Net{"zeroed": newNet(net.shape), "shuffled": shuffled}
}

// Each limit is a little above the error that was measured, and spoiled weights must exceed it.
func TestEachGameHasTheWeightsThatPredictItBest(t *testing.T) {
	for name, limit := range map[string]struct{ value, effort float64 }{
		"awari": {0.33, 0.36}, "awele": {0.2, 0.8}, "kalah": {0.3, 0.44}, "kalah:capture=always": {0.3, 0.44}, "oware:majority=no": {0.48, 0},
		"mangala": {0.37, 0.38}, "bestemshe:majority=no": {0.42, 0.8}, "kalah:pits=8": {0.28, 0}, "avalanche": {0.32, 0},
		"congkak": {0.43, 0}, "pallanguzhi": {0.37, 0},
	} {
		rules := testkit.Rules(t, name)
		cases := endings(t, rules)
		check := func(kind string, errorOf func(*Net, []ending) float64, net *Net, limit float64) {
			if got := errorOf(net, cases); got > limit {
				t.Errorf("%s: the %s error is %.2f, above %.2f", name, kind, got, limit)
			}
			for how, wrong := range spoiled(net) {
				if got := errorOf(wrong, cases); got <= limit {
					t.Errorf("%s: %s weights pass, with a %s error of %.2f", name, how, kind, got)
				}
			}
		}
		own := For(rules).net
		check("value", valueError, own, limit.value)
		if effort, found := EffortFor(rules); found != (limit.effort > 0) {
			t.Errorf("%s: weights for effort were found: %t", name, found)
		} else if found {
			check("effort", effortError, effort.net, limit.effort)
		}
		files, _ := fs.Glob(weightFiles, "weights/*"+ValueSuffix)
		for _, file := range files {
			if other := builtIn(path.Base(file)); other != own && valueError(other, cases) <= valueError(own, cases) {
				t.Errorf("%s: %s is as good as its own weights", name, file)
			}
		}
	}
}

// Toguz kumalak has no endgame table, so its weights answer to the vectors' values.
func TestTheToguzWeightsPredictSolvedEndings(t *testing.T) {
	const limit = 0.52
	rules := testkit.Rules(t, "toguz:majority=no")
	errorOf := func(net *Net) float64 {
		var missed, blind float64
		for _, row := range testkit.Vectors(t, "values.tsv") {
			if game := row.Game(t); game.Rules() == rules {
				gain := float64(row.Int(t, "value") - game.Position().Lead(game.Position().Turn()))
				value, _ := Estimate(&Evaluator{net: net}, packed.NewToguz(rules).Load(game.Position()))
				missed, blind = missed+math.Abs(float64(value)/Seed-gain), blind+math.Abs(gain)
			}
		}
		return missed / blind
	}
	if got := errorOf(For(rules).net); !(got <= limit) {
		t.Errorf("the error is %.2f, above %.2f", got, limit)
	}
	for how, wrong := range spoiled(For(rules).net) {
		if got := errorOf(wrong); got <= limit {
			t.Errorf("%s weights pass, with an error of %.2f", how, got)
		}
	}
}

func TestWeightsServeOnlyRulesLikeTheirOwn(t *testing.T) {
	for text, want := range map[string]string{
		"toguz:majority=no,seeds=10": "toguz", "toguz:claim=no": "", "toguz:seeds=20": "", "kalah:pits=8": "kalah-8", "kalah:pits=7": "",
		"kalah:origin=kept": "", "kalah:capture=even": "", "mangala:leftovers=owner": "", "kalah:relay=yes,capture=none": "avalanche",
		"pallanguzhi:seeds=5": "pallanguzhi", "pallanguzhi:fours=no": "", "kalah:fours=owner": "", "oware:relay=next": "",
	} {
		if got := valueName(testkit.Rules(t, text)); got != want {
			t.Errorf("%s gets %q, want %q", text, got, want)
		}
	}
}
