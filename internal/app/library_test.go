package app_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/reference"
	"github.com/sower/sower/internal/app/study"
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

func (l device) found(search library.Search) (dates string) {
	l.t.Helper()
	page, err := l.Library.List(l.t.Context(), owner, library.ListRequest{Search: search, Limit: 10})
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
		search library.Search
		want   string
	}{
		{library.Search{Text: "ZOE"}, first + " " + second},
		{library.Search{Text: "regionale müll"}, first},
		{library.Search{Text: "strasse"}, first},
		{library.Search{Text: "e\u0301clair"}, second},
		{library.Search{Text: "yaw"}, third},
		{library.Search{Text: "%"}, ""},
		{library.Search{Player: "Zoé  muller", Result: "loss"}, second},
		{library.Search{Player: "zoe"}, ""},
		{library.Search{Player: "@3"}, third},
		{library.Search{Rules: "Kalah"}, second + " " + third},
		{library.Search{Rules: "kalah:seeds=6"}, second},
		{library.Search{Result: "open"}, third},
		{library.Search{From: "2020-06-01", To: "2021-01"}, second + " " + third},
		{library.Search{To: "2019-04-06"}, first},
	} {
		if got := l.found(c.search); got != c.want {
			t.Errorf("%+v finds %q, want %q", c.search, got, c.want)
		}
	}
	for _, bad := range []library.Search{{Result: "win"}, {From: "6 April"}, {Text: strings.Repeat("a ", 21)}} {
		wantCode(t, errorOf(l.Library.List(t.Context(), owner, library.ListRequest{Search: bad, Limit: 1})), "bad-field")
	}
}

func TestADeletionCanBeUndone(t *testing.T) {
	l := open(t)
	l.importText(club)
	before := l.export()
	wantCode(t, errorOf(l.Library.Trash(t.Context(), owner, library.TrashRequest{})), "bad-field")
	deletion, err := l.Library.Trash(t.Context(), owner, library.TrashRequest{Search: library.Search{Player: "kofi"}, All: true})
	if check(t, err); deletion.Games != 2 || len(l.listed(5)) != 1 {
		t.Fatalf("got %+v", deletion)
	}
	if check(t, errorOf(l.Library.Restore(t.Context(), owner, deletion))); l.export() != before {
		t.Errorf("the library came back as\n%s", l.export())
	}
	check(t, errorOf(l.Library.Trash(t.Context(), owner, library.TrashRequest{All: true})))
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
	save := func(g *game.Snapshot, moves, comment string) *game.Snapshot {
		ref := g.Ref()
		ref.Copy = "key"
		saved, err := l.Library.SaveNotes(t.Context(), owner, library.NotesRequest{Ref: ref, Line: lineOf(moves, comment)})
		check(t, err)
		return saved
	}
	if g = save(g, "FfBe", "Then this."); g.Moves != "Ff" || g.View.Ending != mancala.Resignation || l.found(library.Search{Text: "then"}) == "" ||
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
	review := func(lang i18n.Language) library.Review {
		caller := model.Caller{Role: model.Owner, Lang: lang}
		subject, err := from.Study.Subject(t.Context(), caller, study.Request{Game: games[0].ID, Save: true})
		check(t, err)
		review, err := from.Study.Review(t.Context(), caller, subject, study.Observer{})
		check(t, err)
		return review
	}
	first, french, again := review(i18n.English), review(i18n.French), review(i18n.English)
	if asJSON(t, first) != asJSON(t, again) || french.Moves[0].Text == first.Moves[0].Text || from.get(games[0].ID).Revision != 2 {
		t.Errorf("the review came back as\n%s, not\n%s", asJSON(t, again), asJSON(t, first))
	}
	to.importText(from.export())
	profile, err := to.Library.Profile(t.Context(), owner, library.Search{Player: "AMA"})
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
	copied, err := l.Play.Apply(t.Context(), owner, game.Ref{ID: games[0].ID, Revision: 1, Copy: "key"}, game.Undo())
	if check(t, err); copied.Moves != "FfB" || copied.Origin != model.FromAnalysis || copied.Source != games[0].ID || !strings.HasPrefix(l.export(), annotated) || len(l.listed(5)) != 2 {
		t.Errorf("the copy is %+v, and the library\n%s", copied, l.export())
	}
}

func TestImportAsksBeforeItGuesses(t *testing.T) {
	l := open(t)
	const file = `[Event "1"] F f * [Event "2"] f1c2 * [Variant "kalah"] 3 6 2 * [Variant "kalah"] [FEN "1 2 3 4 5 6 7 8 9 1 2 3"] *`
	request := library.ImportRequest{File: strings.NewReader(file), Ask: true}
	answer, err := l.Archive.Import(t.Context(), owner, request)
	if got := fmt.Sprint(answer.ImportTotals, answer.Held, answer.Questions); got != "{1 0 0 0 0} 3 [rules numbering layout]" || err != nil {
		t.Errorf("got %s (%v)", got, err)
	}
	request.File, request.Rules, request.Layout, request.Numbering = strings.NewReader(file), "oware", mancala.Picture, mancala.AlongSide
	if answer, err = l.Archive.Import(t.Context(), owner, request); answer.ImportTotals != (library.ImportTotals{Imported: 3, Duplicates: 1}) || err != nil {
		t.Errorf("with the answers it gave %+v (%v)", answer, err)
	}
	wantCode(t, errorOf(l.Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader(`{\rtf1\ansi 1. F f}`)})), "record-rtf")
}

func TestResultsAreFair(t *testing.T) {
	l := open(t)
	start := func(request play.StartRequest) *game.Snapshot {
		g, err := l.Play.Start(t.Context(), owner, request)
		check(t, err)
		return g
	}
	wantCode(t, errorOf(l.try(l.create("awari", "Af", person, easy), "agree")), "offer-refused")
	l.update(l.create("awari", "F", person, easy), "agree") // which the person loses
	l.update(l.create("awari", "Af", person, person), "agree")

	shuffled := l.update(start(play.StartRequest{Shuffled: true}), "move resign:north")
	l.update(start(play.StartRequest{Rematch: shuffled.ID}), "move resign:south")
	for _, position := range []string{"1-1-1-1-1-19-1-1-1-1-1-19-0-0-S", "9-9-9-9-0-0-0-0-0-0-0-3-9-0-S"} {
		setUp := l.update(start(play.StartRequest{Position: position}), "move resign:north")
		l.update(start(play.StartRequest{Rematch: setUp.ID}), "move resign:south")
	}
	other := open(t)
	if other.importText(l.export()); l.results("") != "[{easy 2 0 1}]" || other.results("") != l.results("") {
		t.Errorf("the results are %s, and after an export %s", l.results(""), other.results(""))
	}
	if one, two := start(play.StartRequest{Key: "k"}), start(play.StartRequest{Key: "k"}); one.ID != two.ID {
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
	if cue := l.create("awari", "C", model.Seat{Name: "Ama"}, easy).View.Last.Cues[0].Text; !strings.Contains(cue, "Ama moves again") {
		t.Error(cue)
	}
	said := func(rules string, start describe.Start) string {
		explained, err := reference.ExplainRules(owner, rules, start)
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

func TestGamesOfVersion1GetTheirIndexAndTheirStatedWinner(t *testing.T) {
	l := open(t)
	_, games := l.importText("F f B e B c *")
	l.tamper(games[0].ID, func(item *model.Item) {
		item.Entry.Notes, item.Entry.Index = testkit.Case(t, "games/stated-winner.ogn"), model.Index{Listed: true}
		*item = library.Reindex(*item)
	})
	if got := l.found(library.Search{Result: "north"}); got != "2019-04-06" {
		t.Errorf("found %q", got)
	}
	if totals, _ := l.importText(testkit.Case(t, "games/stated-winner.ogn")); totals.Duplicates != 1 {
		t.Errorf("its file is imported as %+v", totals)
	}
}
