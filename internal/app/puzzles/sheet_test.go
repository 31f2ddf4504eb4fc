package puzzles

import (
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/reasons"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func TestEveryPuzzleSaysWhyAndKeepsItsAnswerAfterAWrongMove(t *testing.T) {
	languages, every := i18n.Languages(), 5
	if testing.Short() {
		every = 35
	}
	for _, rules := range mancala.Games() {
		all, err := BuiltIn(rules)
		check(t, err)
		for i := 0; i < len(all); i += every {
			checkExplanations(t, &all[i], languages[i%len(languages)])
		}
	}
}

// startsWith reports whether some lists of moves, taken together, begin with a line.
func startsWith(line string, lists ...string) bool {
	moves, all := mancala.SplitMoves(line), mancala.SplitMoves(mancala.JoinMoves(lists...))
	return slices.Equal(moves, all[:min(len(moves), len(all))])
}

func checkExplanations(t *testing.T, p *Puzzle, lang i18n.Language) {
	t.Helper()
	sheet := p.Sheet(lang)
	texts := append([]string{sheet.Task, sheet.Reason.Text, sheet.Proof.Text(lang)}, sheet.Hints...)
	if len(sheet.Hints) != len(p.Steps) || sheet.Reason.Line == "" || !startsWith(sheet.Reason.Line, p.Line, p.Continuation) {
		t.Errorf("%s %s: the reason is %+v, with %d hints", p.Rules, p.Position, sheet.Reason, len(sheet.Hints))
	}
	for step, wrong := range sheet.Wrong {
		right, _ := onlyBest(p.Steps[step], p.Goal)
		for move, r := range wrong {
			texts = append(texts, r.Text, r.Reason.Text)
			answer := lang.Text("reason.better", i18n.Values{"better": "{" + right.Move.String() + "}"})
			if r.Reason.Line == "" || !startsWith(r.Reason.Line, move, r.Line) || strings.Contains(r.Reason.Template, answer) {
				t.Errorf("%s %s: after %s, where %s is right, the reason is %+v", p.Rules, p.Position, move, right.Move, r.Reason)
			}
		}
	}
	if slices.ContainsFunc(texts, func(text string) bool {
		return text == "" || strings.Contains(text, "{") || strings.HasPrefix(text, "reason.") || strings.HasPrefix(text, "puzzles.")
	}) {
		t.Errorf("%s %s has a missing text: %q", p.Rules, p.Position, texts)
	}
}

func TestAWrongMoveIsMeasuredAgainstTheGoal(t *testing.T) {
	exactly := func(value int) Option { return Option{Bounds: solve.Bounds{Lower: value, Upper: value}} }
	for _, c := range []struct {
		goal        Goal
		target      Target
		best, wrong int
		loss        int
		want        string
	}{
		{Gain, Target{Gain: 6, Turns: 2}, 6, 2, 4, "In all, you win only 2 seeds, not 6."},
		{Gain, Target{Gain: 6, Turns: 2}, 6, 0, 6, "In all, you win nothing."},
		{Gain, Target{Turns: 2}, 0, -1, 1, "In all, you lose 1 seed."},
		{Gain, Target{Claim: true, Turns: 2}, 1, 0, 0, "You can no longer be sure of a tuzdyk in time."},
		{Best, Target{}, 3, -4, 7, "It costs about 7 seeds."},
		{Win, Target{}, 2, -4, 6, "It costs 6 seeds. The win becomes a loss."},
	} {
		p := Puzzle{Rules: testkit.Rules(t, "kalah"), Goal: c.goal, Target: c.target}
		if got := p.costOf(i18n.English, exactly(c.best), exactly(c.wrong)); got.Text != c.want || got.Loss != c.loss {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestAReasonTellsHowTheTaskIsDone(t *testing.T) {
	rules := testkit.Rules(t, "toguz")
	position, err := rules.ParsePosition("13-13-13-1-2-2-0-3-2-13-1-2-1-5-1-2-3-3-48-34-S")
	check(t, err)
	// The first move captures 14 seeds on the way to the claim.
	p := Puzzle{Rules: rules, Position: position, Line: "IhBaC", Goal: Gain, Target: Target{Claim: true, Turns: 3}}
	if got := p.Reason(i18n.English); got.Kind != reasons.PreparesClaim || got.Line != p.Line {
		t.Errorf("got %+v", got)
	}
}
