package app_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/mancala"
)

func (l device) begin(request play.StartRequest) *game.Snapshot {
	l.t.Helper()
	g, err := l.Play.Start(l.t.Context(), owner, request)
	check(l.t, err)
	return g
}

func (l device) act(g *game.Snapshot, actions ...game.Action) *game.Snapshot {
	l.t.Helper()
	for _, action := range actions {
		var err error
		g, err = l.Play.Apply(l.t.Context(), owner, g.Ref(), action)
		check(l.t, err)
	}
	return g
}

// playOut plays the first legal move until the game is over.
func (l device) playOut(g *game.Snapshot) *game.Snapshot {
	for !g.Board().Over() {
		g = l.update(g, "move")
	}
	return g
}

func (l device) importAny(text string) library.ImportTotals {
	l.t.Helper()
	imported, err := l.Archive.Import(l.t.Context(), owner, library.ImportRequest{File: strings.NewReader(text)})
	check(l.t, err)
	return imported.ImportTotals
}

func (l device) exportText(search library.Search) string {
	l.t.Helper()
	var text strings.Builder
	check(l.t, errorOf(l.Library.Export(l.t.Context(), owner, search, library.OGN, &text)))
	return text.String()
}

func (l device) count(search library.Search) int {
	l.t.Helper()
	page, err := l.Library.List(l.t.Context(), owner, library.ListRequest{Search: search, Limit: 1})
	check(l.t, err)
	return page.Total
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func standing(g *game.Snapshot) string {
	m := g.Match
	return fmt.Sprintf("%d: %s %v-%v %s winner=%s next=%v", m.Number, g.South.Player, m.South, m.North, g.North.Player, m.Winner, m.CanContinue)
}

var fiveSets = play.StartRequest{Rules: "mangala", Match: &game.MatchTerms{Kind: model.Sets}}

// threeSets returns the third set, after the person has won the first and the computer the second.
func (l device) threeSets() *game.Snapshot {
	g := l.act(l.update(l.begin(fiveSets), "move resign:north"), game.NextGame())
	return l.act(l.update(g, "move resign:north"), game.NextGame())
}

func TestSetsTakeTurnsAndAreDecidedOnPoints(t *testing.T) {
	l := open(t)
	g := l.begin(fiveSets)
	wantCode(t, errorOf(l.Play.Apply(t.Context(), owner, g.Ref(), game.NextGame())), "no-next-game")
	for _, set := range []struct{ changes, want string }{
		{"move resign:north undo resign:south", "1: human 0-1 easy winner= next=true"},
		{"move resign:north", "2: easy 2-0 human winner= next=true"},
		{"move resign:south", "3: human 0-3 easy winner=north next=true"},
		{"move resign:south", "4: easy 3-1 human winner=south next=true"},
		{"move resign:north", "5: human 2-3 easy winner=north next=false"},
	} {
		g = l.update(g, set.changes)
		wantEqual(t, "the match", standing(g), set.want)
		wantEqual(t, "rows", len(l.listed(10)), 1)
		wantEqual(t, "it is unfinished", l.count(library.Search{Result: "open"}) == 1, g.Match.Winner == "")
		if g.Match.CanContinue {
			next := l.act(g, game.NextGame())
			wantCode(t, errorOf(l.try(l.get(g.ID), "undo")), "match-continued")
			g = next
		}
	}
	wantEqual(t, "results", l.results("mangala"), "[{easy 2 0 3}]")
	again := l.begin(play.StartRequest{Rematch: g.ID})
	wantEqual(t, "the rematch", standing(again), "1: easy 0-0 human winner= next=false")
}

func TestTheNextGameIsMadeOnce(t *testing.T) {
	l := open(t)
	g := l.update(l.begin(fiveSets), "resign:north") // with no move, which would leave a single game unlisted
	var ids [8]string
	var requests sync.WaitGroup
	for i := range ids {
		requests.Go(func() {
			if next, err := l.Play.Apply(t.Context(), owner, g.Ref(), game.NextGame()); err == nil {
				ids[i] = next.ID
			}
		})
	}
	requests.Wait()
	for _, id := range ids {
		wantEqual(t, "the next game", id, l.get(g.ID).Match.Next)
	}
	wantEqual(t, "games", strings.Count(l.exportText(library.Search{}), "[MatchId "), 2)
}

func TestRoundsGoOnUntilASideCannotFillAPit(t *testing.T) {
	for _, rules := range []string{"congkak:pits=3,seeds=3", "pallanguzhi:pits=3,seeds=5"} {
		l := open(t)
		g := l.begin(play.StartRequest{Rules: rules, North: person, Match: &game.MatchTerms{Kind: model.Rounds}})
		for g = l.playOut(g); g.Match.CanContinue; g = l.playOut(g) {
			board := g.Board()
			want, _ := board.Rules().NextRound(board.Start(), board.Position())
			g = l.act(g, game.NextGame())
			wantEqual(t, "the next start", g.Start, want.String())
			if g = l.update(g, "move"); g.View.Ending == "" {
				wantEqual(t, "the score in the list", l.listed(10)[0].Match.South, g.Match.South)
			}
		}
		loser := min(g.Match.South, g.Match.North)
		if g.Match.Winner == "" || int(loser) >= g.Board().Rules().Seeds() && g.Match.Number < model.MaxMatchGames {
			t.Errorf("%s ended at %s", rules, standing(g))
		}
		other := open(t)
		other.importAny(l.exportText(library.Search{}))
		wantEqual(t, "the copy", standing(other.get(g.ID)), standing(g))
	}
	l := open(t)
	g := l.update(l.begin(play.StartRequest{Rules: "pallanguzhi", Match: &game.MatchTerms{Kind: model.Rounds}}), "move resign:south")
	wantEqual(t, "a resignation", fmt.Sprint(g.Match.Winner, g.Match.CanContinue), "northfalse")
}

func TestBadTermsAreRefused(t *testing.T) {
	l := open(t)
	for terms, code := range map[game.MatchTerms]string{
		{Kind: model.Rounds}: "no-rounds", {Kind: model.Sets, Sets: 1}: "bad-sets", {Kind: model.Sets, Sets: 100}: "bad-sets", {Kind: "legs"}: "bad-field",
	} {
		wantCode(t, errorOf(l.Play.Start(t.Context(), owner, play.StartRequest{Rules: "bao", Match: &terms})), code)
	}
}

func TestAMatchTravelsAndIsDeletedWhole(t *testing.T) {
	l := open(t)
	g := l.threeSets()
	l.create("kalah", "A", person, easy)
	file := l.exportText(library.Search{Games: []string{g.Match.ID}})
	var archive bytes.Buffer
	check(t, errorOf(l.Archive.Export(t.Context(), owner, &archive)))
	sets := strings.SplitAfter(file, "\n\n[Variant")
	wantEqual(t, "games in the file", len(sets), 3)
	part := func(i int) string { return l.recordText(g.Match.Games[i].ID) }
	for name, files := range map[string][]string{"a file": {file}, "backwards": {part(2), part(1), part(0)}, "with a gap filled": {part(0) + part(2), part(1)}, "an archive": {archive.String()}} {
		other := open(t)
		for _, text := range files {
			other.importAny(text)
		}
		wantEqual(t, name+": rows", other.count(library.Search{Rules: "mangala"}), 1)
		wantEqual(t, name+": again", other.importAny(file), library.ImportTotals{Duplicates: 3})
		played := other.act(other.update(other.get(g.ID), "move resign:north"), game.NextGame())
		wantEqual(t, name, standing(played), "4: easy 1-2 human winner= next=false")
	}

	deleted, err := l.Library.Trash(t.Context(), owner, library.TrashRequest{Search: library.Search{Games: []string{g.ID}}})
	check(t, err)
	wantEqual(t, "deleted", deleted.Games, 3)
	check(t, errorOf(l.Library.Restore(t.Context(), owner, deleted)))
	wantEqual(t, "rows", len(l.listed(10)), 2)
	first := part(0)
	check(t, errorOf(l.Library.Trash(t.Context(), owner, library.TrashRequest{Search: library.Search{Result: "open", Rules: "mangala"}, All: true})))
	l.importAny(first)
	second := l.act(l.get(g.Match.ID), game.NextGame())
	wantEqual(t, "the second set's moves", second.Moves, "")
	check(t, l.Play.Delete(t.Context(), owner, second.Ref()))
	wantEqual(t, "what is left", strings.Count(l.exportText(library.Search{}), "[Variant "), 1)
}

func (l device) recordText(id string) string {
	l.t.Helper()
	found, err := l.Library.Record(l.t.Context(), owner, id)
	check(l.t, err)
	var text strings.Builder
	check(l.t, library.OGN.Write(&text, found))
	return text.String()
}

func TestTagsThatDoNotFitMakeNoMatch(t *testing.T) {
	l := open(t)
	text := l.recordText(l.threeSets().ID)
	for _, change := range [][2]string{{"5 sets", "2 sets"}, {"5 sets", "rounds"}, {`"1 0"`, `"1 7"`}, {`Game "3"`, `Game "2"`}, {"[GameId", "[OtherId"}} {
		other := open(t)
		other.importAny(strings.Replace(text, change[0], change[1], 1))
		if listed := other.listed(10); len(listed) != 1 || listed[0].Match != nil {
			t.Errorf("with %s the list is %s", change[1], asJSON(t, listed))
		}
	}
}

func TestUndoAndRedoTreatTheSwapAsAMove(t *testing.T) {
	l := open(t)
	g := l.begin(play.StartRequest{Rules: "kalah", South: easy, North: person, Swap: true, Match: &game.MatchTerms{Kind: model.Sets}})
	early := l.act(g, game.Move("C")) // which earns another move
	wantCode(t, errorOf(l.Play.Apply(t.Context(), owner, early.Ref(), game.AnswerSwap(true))), "no-swap")
	g = early
	for _, step := range []struct {
		action game.Action
		want   string
	}{
		{game.Move("F"), "easy CF open=true"},
		{game.AnswerSwap(false), "easy CF open=false"},
		{game.Undo(), "easy CF open=true"},
		{game.AnswerSwap(true), "human CF open=false"},
		{game.Move("f"), "human CFf open=false"},
		{game.Undo(), "easy CF open=true"},
		{game.Redo(), "human CFf open=false"},
		{game.Resign("north"), "human CFf open=false"},
	} {
		g = l.act(g, step.action)
		wantEqual(t, "the game", fmt.Sprintf("%s %s open=%v", g.South.Player, g.Moves, g.Swap.Open), step.want)
	}
	wantEqual(t, "results", l.results("kalah"), "[{easy 1 0 0}]")
	other := open(t)
	other.importAny(l.exportText(library.Search{}))
	// The computer made the first move of the first set, so the person makes that of the second.
	wantEqual(t, "the second set", standing(other.act(other.get(g.ID), game.NextGame())), "2: human 1-0 easy winner= next=false")
}

func TestEveryLevelTakesTheBetterSide(t *testing.T) {
	l := open(t)
	for _, level := range []string{"1", "2", "5", "bot6", "bot10", "expert"} {
		for start, want := range map[string]bool{"3-3-3-3-3-3-3-3-3-3-3-3-30-0-S": true, "3-3-3-3-3-3-3-3-3-3-3-3-0-30-S": false} {
			g := l.begin(play.StartRequest{Rules: "kalah", Position: start, North: model.Seat{Player: level}, Swap: true})
			g = l.act(g, game.Move("A"), game.AnswerSwap(!want))
			wantEqual(t, level+" swaps in "+start, g.Swap.Taken, want)
			if g = l.update(g, "undo"); g.Moves != "" || !g.South.IsHuman() {
				t.Errorf("undo leads to %q with %s as South", g.Moves, g.South.Player)
			}
		}
	}
}

func TestTheComputerAnswersTheSwapInEveryGame(t *testing.T) {
	l := open(t)
	for _, rules := range mancala.Games() {
		for _, level := range []string{"0", "2", "bot3"} {
			g := l.begin(play.StartRequest{Rules: rules.String(), North: model.Seat{Player: level}, Swap: true})
			for !g.Swap.Open && !g.Board().Over() {
				g = l.update(g, "move")
			}
			if g.Swap.Open {
				wantEqual(t, rules.String()+" at level "+level, l.act(g, game.AnswerSwap(false)).Swap.Answered, true)
			}
		}
	}
}

func TestWhoBegins(t *testing.T) {
	l := open(t)
	congkak := l.begin(play.StartRequest{Rules: "congkak", South: easy, North: person})
	wantEqual(t, "the computer begins Congkak", congkak.ComputerToMove, false)
	wantEqual(t, "it begins the rematch", l.begin(play.StartRequest{Rematch: congkak.ID}).ComputerToMove, false)
	wantEqual(t, "it begins when asked", l.begin(play.StartRequest{Rules: "congkak", First: "north"}).ComputerToMove, true)
	bao := l.get(l.begin(play.StartRequest{Rules: "bao", First: "north"}).ID)
	wantEqual(t, "Bao with the computer first", bao.South.Player+" "+bao.View.Turn, "easy south")
}

func TestEveryGameIsUndoneFoundAndMerged(t *testing.T) {
	for _, rules := range mancala.Games() {
		l, other := open(t), open(t)
		g := l.update(l.begin(play.StartRequest{Rules: rules.String(), North: person}), "move move")
		other.importAny(l.exportText(library.Search{}))
		g = l.update(g, "move move undo undo redo")
		wantEqual(t, rules.String(), other.importAny(l.exportText(library.Search{Rules: rules.String()})), library.ImportTotals{Duplicates: 1, Updated: 1})
		wantEqual(t, rules.String(), other.get(g.ID).Moves, g.Moves)
		wantEqual(t, "moves", other.listed(10)[0].MoveCount, 3)
	}
}

func TestTheKeysOfRulesAreStable(t *testing.T) {
	kalah, _ := mancala.ParseRules("kalah")
	released := model.Hash("6", "4", "sown", "sown", "no", "both", "none", "captures", "empty-row", "owner", "no", "nobody", "no")
	wantEqual(t, "Kalah's key", model.RulesKey(kalah), released)
	keys := map[string]bool{}
	for _, rules := range mancala.Games() {
		keys[model.RulesKey(rules)] = true
	}
	wantEqual(t, "different keys", len(keys), len(mancala.Games()))
}
