package cli

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/text/i18n"
)

type matchResult struct {
	Wins     int         `json:"wins"`
	Draws    int         `json:"draws"`
	Losses   int         `json:"losses"`
	Elo      float64     `json:"elo"`
	Error    float64     `json:"error"`
	Pairs    [5]int      `json:"pairs"`
	Forfeits [2]int      `json:"forfeits"`
	Captured int         `json:"captured"`
	Conceded int         `json:"conceded"`
	SPRT     *testResult `json:"sprt,omitempty"`
	File     string      `json:"file"`
}

type testResult struct {
	LLR     float64       `json:"llr"`
	Verdict arena.Verdict `json:"verdict"`
}

func (p *program) showMatchProgress(bar *progressBar, match arena.Match, game arena.Game) {
	s := game.Standing
	elo, low, high := s.Elo()
	detail := fmt.Sprintf("%d/%d  +%d =%d −%d  Elo %s ± %.0f", s.Games(), match.Games, s.Wins, s.Draws, s.Losses, arena.FormatElo(elo), (high-low)/2)
	if match.Test != nil {
		detail += fmt.Sprintf("  LLR %.2f", match.Test.LLR(s))
	}
	bar.update(float64(s.Games())/float64(match.Games), detail)
}

func (p *program) printStanding(r arena.Result, test *arena.SPRT, file string, asJSON bool) error {
	elo, low, high := r.Elo()
	if asJSON {
		result := matchResult{
			Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Elo: rounded(elo), Error: rounded((high - low) / 2),
			Pairs: r.Pairs, Forfeits: r.Forfeits, Captured: r.Captured[0], Conceded: r.Captured[1], File: file,
		}
		if test != nil {
			result.SPRT = &testResult{rounded(test.LLR(r.Standing)), test.Verdict(r.Standing)}
		}
		return p.printJSON(result)
	}
	eachGame := func(seeds int) string { return fmt.Sprintf("%.1f", float64(seeds)/float64(r.Games())) }
	values := i18n.Values{
		"first": r.Names[0], "second": r.Names[1], "wins": r.Wins, "draws": r.Draws, "losses": r.Losses,
		"score": fmt.Sprintf("%.1f", 100*r.Score()), "elo": arena.FormatElo(elo), "low": arena.FormatElo(low), "high": arena.FormatElo(high),
		"pairs": fmt.Sprint(r.Pairs), "own": r.Forfeits[0], "other": r.Forfeits[1], "file": file,
		"captured": eachGame(r.Captured[0]), "conceded": eachGame(r.Captured[1]),
	}
	lines := []string{
		p.lang.Count("terminal.match", r.Games(), values), p.lang.Text("terminal.match.score", values),
		p.lang.Text("terminal.match.elo", values), p.lang.Text("terminal.match.pairs", values),
		p.lang.Text("terminal.match.captures", values),
	}
	if r.Forfeits != [2]int{} {
		lines = append(lines, p.lang.Text("terminal.match.forfeits", values))
	}
	if test != nil {
		lines = append(lines, p.lang.Text("terminal.match.sprt."+cmp.Or(string(test.Verdict(r.Standing)), "open"), i18n.Values{
			"elo0": test.Elo0, "elo1": test.Elo1, "llr": fmt.Sprintf("%.2f (±%.2f)", test.LLR(r.Standing), arena.Bound),
		}))
	}
	return p.printLines(append(lines, p.lang.Text("terminal.match.file", values))...)
}

// rounded keeps two decimals. Adding zero turns a negative zero into a plain one.
func rounded(x float64) float64 { return math.Round(100*x)/100 + 0 }
