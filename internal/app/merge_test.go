package app_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// comment saves a comment on a move of a game, with all its other notes.
func (l device) comment(id string, number int, text string) {
	l.t.Helper()
	notes, err := l.Library.Notes(l.t.Context(), owner, id)
	check(l.t, err)
	notes.Line.Moves[number-1].Comment = text
	check(l.t, errorOf(l.Library.SaveNotes(l.t.Context(), owner, library.NotesRequest{Ref: game.Ref{ID: id, Revision: notes.Revision}, Line: notes.Line})))
}

// play goes on with a game, and returns it.
func (l device) play(id, moves string) *game.Snapshot {
	l.t.Helper()
	g := l.get(id)
	for _, move := range mancala.SplitMoves(moves) {
		var err error
		g, err = l.Play.Apply(l.t.Context(), owner, g.Ref(), game.Move(move))
		check(l.t, err)
	}
	return g
}

// movesOf returns the moves and notes of an exported game on one line.
func movesOf(file string) string {
	return strings.Join(strings.Fields(file[strings.LastIndex(file, "]\n\n")+1:]), " ")
}

func (l device) wantImport(file string, want library.ImportTotals) {
	l.t.Helper()
	if got, _ := l.importText(file); got != want {
		l.t.Fatalf("the import gave %+v, want %+v\n%s", got, want, l.export())
	}
}

var (
	duplicate = library.ImportTotals{Duplicates: 1}
	updated   = library.ImportTotals{Duplicates: 1, Updated: 1}
	conflict  = library.ImportTotals{Duplicates: 1, Updated: 1, Warned: 1}
)

func TestAGameThatTravelsStaysOneGameWithTheLaterMovesAndAllNotes(t *testing.T) {
	laptop, phone := open(t), open(t)
	id := laptop.create("oware", "Ff", person, easy).ID
	laptop.comment(id, 1, "Usual.")
	first := laptop.export()
	phone.wantImport(first, library.ImportTotals{Imported: 1})

	laptop.comment(id, 1, "Usual. | And sound.")
	laptop.comment(id, 2, "From the laptop.")
	laptop.wantImport(first, duplicate)
	phone.comment(id, 2, "From the phone.")
	if g := phone.get(id); !g.CopyOnUndo || g.CopyOnChange || phone.play(id, "Be").CopyOnUndo {
		t.Errorf("an imported game with an ID cannot be played on: %+v", g)
	}
	phone.update(phone.get(id), "resign:north")

	laptop.wantImport(phone.export(), updated)
	phone.wantImport(laptop.export(), updated)
	if got := movesOf(laptop.export()); got != "1. F { Usual. | And sound. } f { From the laptop. | From the phone. } 2. B e 0-0" {
		t.Errorf("the game is %s", got)
	}
	for _, l := range []device{laptop, phone} {
		for _, file := range []string{first, withoutIDs(first), laptop.export(), phone.export(), withoutIDs(phone.export())} {
			l.wantImport(file, duplicate)
		}
		if l.results("") != "[{easy 1 0 0}]" || len(l.listed(5)) != 1 {
			t.Errorf("the record is %s", l.results(""))
		}
	}
}

func TestAReviewedGameIsStillTheSameGame(t *testing.T) {
	laptop, phone := open(t), open(t)
	id := laptop.create("kalah:pits=3,seeds=2", "AaBb", person, person).ID
	before := laptop.export()
	phone.importText(before)
	subject, err := laptop.Study.Subject(t.Context(), owner, study.Request{Game: id, Save: true})
	check(t, err)
	check(t, errorOf(laptop.Study.Review(t.Context(), owner, subject, study.Observer{})))
	laptop.wantImport(before, duplicate)
	if phone.wantImport(laptop.export(), updated); phone.export() != laptop.export() || !strings.Contains(phone.export(), "[Losses") {
		t.Errorf("the phone has\n%s", phone.export())
	}
}

func TestConflictsAreKeptAndReported(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs string // changes after "Ff"
		totals       library.ImportTotals
		want         string
	}{
		"a fork":                  {"move move", "undo move", conflict, "1. F ( 1. A ) f 2. A a *"},
		"two endings":             {"resign:south", "resign:north", library.ImportTotals{Duplicates: 1, Warned: 1}, "1. F f 0-0"},
		"an ending and more play": {"resign:south", "move", conflict, "1. F f 2. A *"},
		"more play and an ending": {"move", "resign:south", library.ImportTotals{Duplicates: 1, Warned: 1}, "1. F f 2. A *"},
		"all undone here":         {"undo", "", updated, "1. F f *"},
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := open(t), open(t)
			g := ours.create("oware", "Ff", person, easy)
			theirs.importText(ours.export())
			ours.update(g, c.ours)
			theirs.update(theirs.get(g.ID), c.theirs)
			if ours.wantImport(theirs.export(), c.totals); !strings.HasPrefix(movesOf(ours.export()), c.want) {
				t.Errorf("the game is %s", movesOf(ours.export()))
			}
			if again, _ := ours.importText(theirs.export()); again.Updated > 0 {
				t.Errorf("a second import gave %+v", again)
			}
		})
	}
}

func TestFilesWithNoIDMatchByPlayersDateAndMoves(t *testing.T) {
	const ama = `[South "Ama"] [North "Kofi"] [Date "2019.04.06"] `
	added := library.ImportTotals{Imported: 1}
	for file, want := range map[string]library.ImportTotals{
		ama + `[Round "1"] F f *`: duplicate,
		ama + `F *`:               duplicate,
		strings.ToLower(ama) + `F { A note. } f *`:             updated,
		ama + `[Annotator "Esi"] F f *`:                        updated,
		ama + `F f B e 1-0`:                                    updated,
		ama + `[GameId "k3v7q2mxa4bd"] F f *`:                  duplicate,
		ama + `[Round "2"] F f *`:                              added,
		ama + `F e *`:                                          added,
		ama + `[Kind "analysis"] F f *`:                        added,
		strings.Replace(ama, "06", "07", 1) + `F f *`:          added,
		strings.Replace(ama, "Kofi", "Esi", 1) + `F f *`:       added,
		ama + `[Round "1"] F f * ` + ama + `[Round "1"] F f *`: {Imported: 1, Duplicates: 1},
	} {
		l := open(t)
		_, games := l.importText(ama + `[Round "1"] F f *`)
		if !l.get(games[0].ID).CopyOnChange {
			t.Error("another program's game would be rewritten")
		}
		if got, _ := l.importText(file); got != want {
			t.Errorf("%s gave %+v, want %+v", file, got, want)
		}
	}
}

func TestGamesThatWentTheSameWayStayApart(t *testing.T) {
	from, to := open(t), open(t)
	for range 2 {
		id := from.create("oware", "Ff", person, easy).ID
		found, err := from.Library.Record(t.Context(), owner, id)
		check(t, err)
		var file strings.Builder
		check(t, record.Write(&file, found))
		to.wantImport(file.String(), library.ImportTotals{Imported: 1})
	}
	// An ID that was copied into another game's file, and another program's numbering.
	template := strings.Replace(from.export(), "Oware Abapa", "kalah", 1)
	numbered := `[GameId "1"] [South "Ama"] F * [GameId "1"] [South "Esi"] E *`
	to.wantImport(strings.Split(template, "1. ")[0]+"A * "+numbered, library.ImportTotals{Imported: 3})
	if to.wantImport(to.export(), library.ImportTotals{Duplicates: 5}); strings.Count(to.export(), `[GameId "1"]`) != 2 {
		t.Errorf("the export is\n%s", to.export())
	}
}

func TestOneFileWithTwoCopiesOfAGameGivesOneGame(t *testing.T) {
	from, to := open(t), open(t)
	id := from.create("oware", "Ff", person, easy).ID
	early := from.export()
	from.play(id, "Be")
	if to.wantImport(early+from.export()+early, library.ImportTotals{Imported: 1, Duplicates: 2, Updated: 1}); to.export() != from.export() {
		t.Errorf("the export is\n%s", to.export())
	}
}

func TestAnAnalysisCountsForNobodyHereOrAfterAnExport(t *testing.T) {
	l, other := open(t), open(t)
	_, games := l.importText(`[South "Ama"] [North "Kofi"] [NorthLevel "3"] F f B e 1-0`)
	source := l.get(games[0].ID)
	copyOf := func(key string) game.Ref { return game.Ref{ID: source.ID, Revision: source.Revision, Copy: key} }
	undone, err := l.Play.Apply(t.Context(), owner, copyOf("undo"), game.Undo())
	check(t, err)
	l.update(undone, "resign:south")
	check(t, errorOf(l.Library.SaveNotes(t.Context(), owner, library.NotesRequest{Ref: copyOf("main line"), Line: lineOf("E", "")})))
	link := library.TreeRequest{Rules: "oware", Line: lineOf("FfB", ""), South: "Ama", North: "Kofi"}
	check(t, errorOf(l.Library.SaveTree(t.Context(), owner, link)))
	unsaved, err := l.Library.RecordOfTree(t.Context(), owner, library.TreeRequest{Game: source.ID, Line: lineOf("D", "")})
	check(t, err)
	var file strings.Builder
	check(t, record.Write(&file, unsaved))
	l.wantImport(file.String(), library.ImportTotals{Imported: 1})

	other.wantImport(l.export(), library.ImportTotals{Imported: 5})
	for _, l := range []device{l, other} {
		profile, err := l.Library.Profile(t.Context(), owner, library.Search{Player: "Ama"})
		players, fault := l.Library.Players(t.Context(), owner)
		check(t, errors.Join(err, fault))
		explored := l.explore(study.ExploreRequest{Spec: game.Spec{Rules: "oware"}})
		kinds := ""
		for _, listed := range l.listed(10) {
			kinds += fmt.Sprint(listed.Kind, "/", listed.Origin, " ")
		}
		got := fmt.Sprint(profile.Results, players.Players, l.results(""), len(explored.Games), kinds, l.get(undone.ID).Source == source.ID)
		if want := "[{oware south 1 0 0 0}] [{ama Ama 1} {kofi Kofi 1}][{3 1 0 0}]1" + strings.Repeat("analysis/analysis ", 4) + "played/imported true"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEqualRulesAreOneGameInTheLibrary(t *testing.T) {
	l := open(t)
	l.update(l.create("awari:capture=both", "CF", person, easy), "resign:north")
	l.create("awari:capture=always", "CF", person, easy)
	for rules, want := range map[string]int{"kalah": 1, "awari:capture=both": 1, "kalah:capture=always": 1, "kalah:seeds=5": 0} {
		page, err := l.Library.List(t.Context(), owner, library.ListRequest{Search: library.Search{Rules: rules}, Limit: 5})
		if explored := l.explore(study.ExploreRequest{Spec: game.Spec{Rules: rules}}); err != nil || page.Total != want || len(explored.Games) != want {
			t.Errorf("%s has %d games listed and %d explored (%v), want %d", rules, page.Total, len(explored.Games), err, want)
		}
		for _, listed := range page.Games {
			named, err := l.Library.List(t.Context(), owner, library.ListRequest{Search: library.Search{Rules: listed.Game}, Limit: 5})
			if check(t, err); named.Total != 1 || named.Games[0].ID != listed.ID {
				t.Errorf("%s is listed as %s, which does not find it", listed.Rules, listed.Game)
			}
		}
	}
	if l.results("kalah") != "[{easy 1 0 0}]" || l.results("awari") != "[]" {
		t.Errorf("the record is %s in Kalah and %s in Awari", l.results("kalah"), l.results("awari"))
	}
	// Stores keep this key, so a new option needs a new library.IndexVersion.
	if key := model.RulesKey(testkit.Rules(t, "kalah")); key != "vli6ojwxyrjn" {
		t.Errorf("Kalah's key is now %s", key)
	}
}
