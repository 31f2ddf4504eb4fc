package tournament

import (
	"cmp"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
)

//go:embed page.html
var pageTemplate string

// page is what the template shows. It has no command lines, which may hold a student's token.
type page struct {
	Lang       i18n.Language
	Title      string
	Facts      []string
	Unfinished string
	Rows       []pageRow
	Forfeits   bool
	Zero       float64 // where 0 Elo lies on the chart, in per cent
}

type pageRow struct {
	Standing
	Place          int
	Low, Mid, Span float64 // on the chart
	Cells          []pageCell
	Faults         []string
}

type pageCell struct{ Text, Class, Opponent string }

func (t *Tournament) writePage(w io.Writer, results Results, lang i18n.Language) error {
	p := page{Lang: lang, Title: cmp.Or(t.Title, lang.Text("tournament.title")), Facts: t.facts(results, lang)}
	if results.Games < results.Scheduled {
		p.Unfinished = results.Progress(lang)
	}
	least, most := 0.0, 0.0
	for _, s := range results.Standings {
		least, most = min(least, s.Elo-s.Error), max(most, s.Elo+s.Error)
	}
	onChart := func(elo float64) float64 { return tenths(100 * (elo - least) / (most - least)) }
	p.Zero = onChart(0)
	for i, s := range results.Standings {
		r := pageRow{Standing: s, Place: i + 1, Low: onChart(s.Elo - s.Error), Mid: onChart(s.Elo), Span: onChart(least + 2*s.Error)}
		for place, other := range results.Standings {
			r.Cells = append(r.Cells, s.cell(place, other))
		}
		for _, kind := range s.faults {
			r.Faults = append(r.Faults, lang.Count("tournament.faults", kind.count, i18n.Values{"number": kind.game, "cause": describe.Error(lang, kind.fault.err())}))
		}
		p.Rows, p.Forfeits = append(p.Rows, r), p.Forfeits || s.Forfeits > 0
	}
	layout, err := template.New(PageFile).Funcs(template.FuncMap{
		"text": func(key string) string { return lang.Text("tournament." + key) }, "points": FormatPoints,
		"elo": func(elo float64) string { return strings.Replace(arena.FormatElo(elo), "-", "−", 1) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

func (s Standing) cell(place int, other Standing) pageCell {
	points := s.Against[place]
	switch {
	case other.player == s.player:
		return pageCell{Class: "self"}
	case points == nil:
		return pageCell{Text: "·"}
	}
	class := [...]string{"lost", "", "won"}[1+cmp.Compare(2**points, float64(s.gamesAgainst[place]))]
	return pageCell{FormatPoints(*points), class, other.Name}
}

func (t *Tournament) facts(results Results, lang i18n.Language) []string {
	facts := []string{results.Rules, lang.Count("tournament.players", len(t.Players)), lang.Count("tournament.pair", t.Games)}
	if results.Clock != "" {
		facts = append(facts, lang.Text("tournament.clock", i18n.Values{"clock": results.Clock}))
	}
	if t.Limits.Time > 0 {
		facts = append(facts, lang.Text("tournament.time", i18n.Values{"time": t.Limits.Time}))
	}
	if t.Limits.Nodes > 0 {
		facts = append(facts, lang.Text("tournament.nodes", i18n.Values{"nodes": t.Limits.Nodes}))
	}
	return append(facts, t.header.Date)
}

// Progress says how many of the games have been played.
func (r Results) Progress(lang i18n.Language) string {
	return lang.Text("tournament.unfinished", i18n.Values{"games": r.Games, "total": r.Scheduled})
}

// FormatPoints writes 3.5 as 3½.
func FormatPoints(points float64) string {
	if points == 0.5 {
		return "½"
	}
	return strings.Replace(strings.TrimSuffix(fmt.Sprintf("%.1f", points), ".0"), ".5", "½", 1)
}
