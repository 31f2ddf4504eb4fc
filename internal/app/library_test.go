package app_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const club = `Finale régionale
[Event "1"] [South "Zoé Müller"] [North "Kofi"] [Date "2019.04.06"] F f { Straße? } 1-0

[Event "2"] [Variant "kalah:seeds=6"] [South "KOFI"] [North "zoe muller"] [Date "2020.??.??"] A ( B { ÉCLAIR } ) 1-0

[Event "3"] [Variant "kalah"] [South "Ama"] [NorthLevel "3"] [Date "2021.1.2"] [Coach "Yaw"] A *
`

func (l library) found(search app.Search) (dates string) {
	l.t.Helper()
	page, err := l.List(l.t.Context(), owner, app.ListRequest{Search: search, Limit: 10})
	check(l.t, err)
	for _, game := range page.Games {
		dates = strings.TrimSpace(game.Date + " " + dates)
	}
	return dates
}

func TestSearchAndFilters(t *testing.T) {
	l := open(t)
	l.importText(club)
	const first, second, third = "2019-04-06", "2020", "2021-01-02"
	for _, c := range []struct {
		search app.Search
		want   string
	}{
		{app.Search{Text: "ZOE"}, first + " " + second},
		{app.Search{Text: "regionale müll"}, first},
		{app.Search{Text: "strasse"}, first},
		{app.Search{Text: "e\u0301clair"}, second},
		{app.Search{Text: "yaw"}, third},
		{app.Search{Text: "%"}, ""},
		{app.Search{Player: "Zoé  muller", Result: "loss"}, second},
		{app.Search{Player: "zoe"}, ""},
		{app.Search{Player: "@3"}, third},
		{app.Search{Rules: "Kalah"}, second + " " + third},
		{app.Search{Rules: "kalah:seeds=6"}, second},
		{app.Search{Result: "open"}, third},
		{app.Search{From: "2020-06-01", To: "2021-01"}, second + " " + third},
		{app.Search{To: "2019-04-06"}, first},
	} {
		if got := l.found(c.search); got != c.want {
			t.Errorf("%+v finds %q, want %q", c.search, got, c.want)
		}
	}
	for _, bad := range []app.Search{{Result: "win"}, {From: "6 April"}, {Text: strings.Repeat("a ", 21)}} {
		wantCode(t, errorOf(l.List(t.Context(), owner, app.ListRequest{Search: bad, Limit: 1})), "bad-field")
	}
}

func TestADeletionCanBeUndone(t *testing.T) {
	l := open(t)
	l.importText(club)
	before := l.export()
	wantCode(t, errorOf(l.Trash(t.Context(), owner, app.TrashRequest{})), "bad-field")
	deletion, err := l.Trash(t.Context(), owner, app.TrashRequest{Search: app.Search{Player: "kofi"}, All: true})
	if check(t, err); deletion.Games != 2 || len(l.listed(5)) != 1 {
		t.Fatalf("got %+v", deletion)
	}
	if check(t, errorOf(l.Restore(t.Context(), owner, deletion))); l.export() != before {
		t.Errorf("the library came back as\n%s", l.export())
	}
	check(t, errorOf(l.Trash(t.Context(), owner, app.TrashRequest{All: true})))
	if totals, _ := l.importText(club); totals.Imported != 3 {
		t.Errorf("deleted games were imported again as %+v", totals)
	}
}

// lineOf makes a main line, with a comment on its last move.
func lineOf(moves, comment string) (line analysis.Line) {
	for _, move := range moves {
		line.Moves = append(line.Moves, analysis.NotedMove{Move: string(move)})
	}
	line.Moves[len(moves)-1].Comment = comment
	return line
}

func TestNotesAreSavedAndTheGameThatWasPlayedStays(t *testing.T) {
	l := open(t)
	g := l.update(l.create("oware", "Ff", person, easy), "resign:south")
	plain := l.export()
	save := func(g *app.Game, moves, comment string) *app.Game {
		ref := g.Ref()
		ref.Copy = "key"
		saved, err := l.SaveNotes(t.Context(), owner, app.NotesRequest{Ref: ref, Line: lineOf(moves, comment)})
		check(t, err)
		return saved
	}
	if g = save(g, "FfBe", "Then this."); g.Moves != "Ff" || g.View.Ending != mancala.Resignation || l.found(app.Search{Text: "then"}) == "" ||
		!strings.Contains(l.export(), "1. F f ( 1... f 2. B e { Then this. } ) 0-0") {
		t.Errorf("the game is now\n%s", l.export())
	}
	kept := l.export()
	copied := save(g, "E", "Instead.")
	if again := save(g, "E", "Instead."); copied.ID == g.ID || again.ID != copied.ID || !strings.HasPrefix(l.export(), kept) {
		t.Errorf("the copies are %s and %s, and the library is\n%s", copied.ID, again.ID, l.export())
	}
	if changed := save(copied, "Da", ""); changed.ID != copied.ID || changed.Moves != "Da" || l.results("") != "[{easy 0 0 1}]" {
		t.Errorf("the copy became %+v, and the results %s", changed, l.results(""))
	}
	if totals, _ := l.importText(plain + l.export()); totals.Imported > 0 {
		t.Errorf("exports from before and after the notes added %d games", totals.Imported)
	}
}

func TestAReviewIsKeptAndTravels(t *testing.T) {
	from, to := open(t), open(t)
	_, games := from.importText(`[Variant "kalah:pits=3,seeds=2"] [South "Ama"] [North "Kofi"] A a B b *`)
	review := func(lang i18n.Language) app.Review {
		caller := app.Caller{Role: app.Owner, Lang: lang}
		study, err := from.Study(t.Context(), caller, app.StudyRequest{Game: games[0].ID, Save: true})
		check(t, err)
		review, err := from.Review(t.Context(), caller, study, app.Observer{})
		check(t, err)
		return review
	}
	first, french, again := review(i18n.English), review(i18n.French), review(i18n.English)
	if asJSON(t, first) != asJSON(t, again) || french.Moves[0].Text == first.Moves[0].Text || from.get(games[0].ID).Revision != 2 {
		t.Errorf("the review came back as\n%s, not\n%s", asJSON(t, again), asJSON(t, first))
	}
	to.importText(from.export())
	profile, err := to.Profile(t.Context(), owner, app.Search{Player: "AMA"})
	check(t, err)
	lost := 0
	for _, mistake := range profile.Mistakes {
		if lost += mistake.Loss; mistake.Loss > profile.Mistakes[0].Loss || mistake.Best.String() != first.Moves[mistake.Number-1].Best {
			t.Errorf("got %+v", mistake)
		}
	}
	if got := fmt.Sprint(profile.Name, profile.Results); got != "Ama[{kalah south 0 0 0 1}]" || lost != first.South.Loss || lost == 0 {
		t.Errorf("the profile is %s, with %d seeds lost", got, lost)
	}
}

func TestAChangeToACopyLeavesTheOriginal(t *testing.T) {
	l := open(t)
	_, games := l.importText(annotated)
	copied, err := l.Undo(t.Context(), owner, app.Ref{ID: games[0].ID, Revision: 1, Copy: "key"})
	if check(t, err); copied.Moves != "FfB" || copied.Origin != app.Played || !strings.HasPrefix(l.export(), annotated) || len(l.listed(5)) != 2 {
		t.Errorf("the copy is %+v, and the library\n%s", copied, l.export())
	}
}

func TestImportAsksBeforeItGuesses(t *testing.T) {
	l := open(t)
	const file = `[Event "1"] F f * [Event "2"] f1c2 * [Variant "kalah"] 3 6 2 * [Variant "kalah"] [FEN "1 2 3 4 5 6 7 8 9 1 2 3"] *`
	request := app.ImportRequest{File: strings.NewReader(file), Ask: true}
	answer, err := l.Import(t.Context(), owner, request)
	if got := fmt.Sprint(answer.ImportTotals, answer.Held, answer.Questions); got != "{1 0 0 0 <nil>} 3 [rules numbering layout]" || err != nil {
		t.Errorf("got %s (%v)", got, err)
	}
	request.File, request.Rules, request.Layout, request.Numbering = strings.NewReader(file), "oware", mancala.Picture, mancala.AlongSide
	if answer, err = l.Import(t.Context(), owner, request); answer.ImportTotals != (app.ImportTotals{Imported: 3, Duplicates: 1}) || err != nil {
		t.Errorf("with the answers it gave %+v (%v)", answer, err)
	}
	wantCode(t, errorOf(l.Import(t.Context(), owner, app.ImportRequest{File: strings.NewReader(`{\rtf1\ansi 1. F f}`)})), "record-rtf")
}

func TestResultsAreFair(t *testing.T) {
	l := open(t)
	start := func(request app.StartRequest) *app.Game {
		g, err := l.Start(t.Context(), owner, request)
		check(t, err)
		return g
	}
	wantCode(t, errorOf(l.try(l.create("awari", "Af", person, easy), "agree")), "offer-refused")
	l.update(l.create("awari", "F", person, easy), "agree") // which the person loses
	l.update(l.create("awari", "Af", person, person), "agree")

	shuffled := l.update(start(app.StartRequest{Shuffled: true}), "move resign:north")
	l.update(start(app.StartRequest{Rematch: shuffled.ID}), "move resign:south")
	for _, position := range []string{"1-1-1-1-1-19-1-1-1-1-1-19-0-0-S", "9-9-9-9-0-0-0-0-0-0-0-3-9-0-S"} {
		setUp := l.update(start(app.StartRequest{Position: position}), "move resign:north")
		l.update(start(app.StartRequest{Rematch: setUp.ID}), "move resign:south")
	}
	other := open(t)
	if other.importText(l.export()); l.results("") != "[{easy 2 0 1}]" || other.results("") != l.results("") {
		t.Errorf("the results are %s, and after an export %s", l.results(""), other.results(""))
	}
	if one, two := start(app.StartRequest{Key: "k"}), start(app.StartRequest{Key: "k"}); one.ID != two.ID {
		t.Error("a repeated request made two games")
	}
	rules, random := testkit.Rules(t, "awele:seeds=1"), rand.New(rand.NewPCG(1, 1))
	for range 500 {
		if game := testkit.GameFrom(t, rules, rules.ShuffledStart(random)); game.Over() {
			t.Fatalf("%s is over", game.Start())
		}
	}
}

func TestWhatIsSaidFollowsTheGame(t *testing.T) {
	l := open(t)
	if cue := l.create("awari", "C", app.Seat{Name: "Ama"}, easy).View.Last.Cues[0].Text; !strings.Contains(cue, "Ama moves again") {
		t.Error(cue)
	}
	said := func(rules string, start describe.Start) string {
		explained, err := l.ExplainRules(owner, rules, start)
		check(t, err)
		return asJSON(t, explained)
	}
	for _, c := range [][3]string{
		{"oware:seeds=5", "", "Play for 25"}, {"awari:pits=4", "", "modulo 13"}, {"oware:capture=1-2", "", "twos and threes"},
		{"avalanche", "shuffled", "Every pit starts with"}, {"avalanche", "shuffled", "43 of the 48"}, {"oware", "set-up", "25"},
	} {
		name, _, _ := strings.Cut(c[0], ":")
		if !strings.Contains(said(name, ""), c[2]) || strings.Contains(said(c[0], describe.Start(c[1])), c[2]) {
			t.Errorf("%q should be said of %s, but not of %s %s", c[2], name, c[0], c[1])
		}
	}
}

func TestGamesOfVersion1GetTheirKeysAndTheirStatedWinner(t *testing.T) {
	l := open(t)
	_, games := l.importText("F f B e B c *")
	l.tamper(games[0].ID, func(g *app.StoredGame) {
		g.OGN, g.Date, g.Keys = testkit.Case(t, "games/stated-winner.ogn"), "", app.Keys{Listed: true}
	})
	if got := l.found(app.Search{Result: "north"}); got != "2019-04-06" {
		t.Errorf("found %q", got)
	}
	if totals, _ := l.importText(testkit.Case(t, "games/stated-winner.ogn")); totals.Duplicates != 1 {
		t.Errorf("its file is imported as %+v", totals)
	}
}
