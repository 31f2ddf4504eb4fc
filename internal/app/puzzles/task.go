package puzzles

import "github.com/sower/sower/internal/text/i18n"

// Task returns the sentence that tells the player what to achieve.
func (p *Puzzle) Task(lang i18n.Language) string {
	key := "puzzles.goal." + string(p.Goal)
	switch {
	case p.Claim:
		key = "puzzles.goal.claim"
	case p.Goal == Gain && p.Gain == 0:
		key = "puzzles.goal.hold"
	case p.Goal == Win && p.Turns > 0:
		key = "puzzles.goal.win-in"
	}
	return lang.Text(key, i18n.Values{
		"name":  lang.Text("side." + p.Position.Turn().String()),
		"seeds": lang.Count("puzzles.target.seeds", p.Gain),
		"turns": lang.Count("puzzles.target.turns", p.Turns),
		"moves": lang.Count("reason.bao.moves", p.Turns), // a win on four rows is worded as its reason is
	})
}

// Text returns a sentence that says what the proof is worth.
func (p Proof) Text(lang i18n.Language) string { return lang.Text("puzzles.proof." + string(p)) }
