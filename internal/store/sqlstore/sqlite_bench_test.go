package sqlstore

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// importGames adds finished games of Awari against each level, by the thousand.
func importGames(b *testing.B, a *app.App, count int) {
	random, levels := testkit.NewRandom(b, 1), game.LevelNames()
	b.StopTimer()
	var thousand strings.Builder
	for i := range 1000 {
		board := testkit.Game(b, "awari", "start")
		random.PlayOn(board, mancala.MaxMoves)
		found := record.New(board)
		check(b, found.SetTag("NorthLevel", levels[i%len(levels)]))
		check(b, found.SetTag("South", fmt.Sprint("Pupil Núñez ", i%40)))
		check(b, found.SetTag("Event", fmt.Sprint("Club night ", i)))
		for n := 1; n < 30 && i%10 == 0; n += 3 { // one game in ten has been reviewed
			found.MainLine().SetComment(n, fmt.Sprint("Mistake: this loses about ", n, " seeds. This is the turning point."))
			check(b, found.SetTag("Losses", fmt.Sprintf("1:%dC 5:~3A", i%17)))
		}
		check(b, record.Write(&thousand, found))
	}
	b.StartTimer()
	var parts []io.Reader
	for range count / 1000 {
		parts = append(parts, strings.NewReader(thousand.String()))
	}
	if answer, err := a.Archive.Import(b.Context(), owner, library.ImportRequest{File: io.MultiReader(parts...)}); err != nil || answer.Imported != count {
		b.Fatal(answer, err)
	}
}

func BenchmarkImport(b *testing.B) {
	for _, games := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			for b.Loop() {
				importGames(b, appOn(b, open(b, b.TempDir())), games)
			}
		})
	}
}

func BenchmarkLibrary(b *testing.B) {
	for _, games := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) { benchmarkLibrary(b, games) })
	}
}

func benchmarkLibrary(b *testing.B, games int) {
	dir := b.TempDir()
	a := appOn(b, open(b, dir))
	importGames(b, a, games)
	list := func(after string) (library.Page, error) {
		return a.Library.List(b.Context(), owner, library.ListRequest{After: after, Limit: library.DefaultPageSize})
	}
	find := func(search library.Search) func() error {
		return func() error {
			_, err := a.Library.List(b.Context(), owner, library.ListRequest{Search: search, Limit: library.DefaultPageSize})
			return err
		}
	}
	last := ""
	for page, err := list(""); page.Next != ""; page, err = list(last) {
		check(b, err)
		last = page.Next
	}
	for _, c := range []struct {
		name string
		run  func() error
	}{
		{"first-page", func() error { _, err := list(""); return err }},
		{"last-page", func() error { _, err := list(last); return err }},
		{"common-words", find(library.Search{Text: "NUNEZ night"})},
		{"absent-word", find(library.Search{Text: "zebra"})},
		{"filters", find(library.Search{Player: "pupil nunez 10", Result: "win", Rules: "awari", From: "2020"})},
		{"players", func() error { _, err := a.Library.Players(b.Context(), owner); return err }},
		{"profile", func() error {
			_, err := a.Library.Profile(b.Context(), owner, library.Search{Player: "pupil nunez 10"})
			return err
		}},
		{"results", func() error { _, err := a.Library.Results(b.Context(), owner, ""); return err }},
		{"open", func() error {
			again, err := Open(dir)
			check(b, err)
			return again.Close()
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				check(b, c.run())
			}
		})
	}
}

// BenchmarkChange reads, replays, changes and syncs a game of some length.
func BenchmarkChange(b *testing.B) {
	for rules, moves := range map[string]int{"awele": 20, "awele:pits=12,seeds=40": 1000} {
		b.Run(fmt.Sprint(rules, "/", moves), func(b *testing.B) {
			a, board := appOn(b, open(b, b.TempDir())), testkit.Game(b, rules, "start")
			testkit.NewRandom(b, 1).PlayOn(board, moves)
			g, err := a.Play.StartFrom(b.Context(), owner, board, model.Seat{}, model.Seat{Player: model.Human})
			for check(b, err); b.Loop(); check(b, err) {
				if g.CanRedo {
					g, err = a.Play.Apply(b.Context(), owner, g.Ref(), game.Redo())
				} else {
					g, err = a.Play.Apply(b.Context(), owner, g.Ref(), game.Undo())
				}
			}
		})
	}
}

// BenchmarkExplore asks about positions of 50,000 different games, whose first move is the same.
func BenchmarkExplore(b *testing.B) {
	const games = 50_000
	store, random := open(b, b.TempDir()), testkit.NewRandom(b, 1)
	var file strings.Builder
	var moves string
	for i := range games {
		board := testkit.Game(b, "oware", "start")
		check(b, board.PlayMoves("F"))
		random.PlayOn(board, mancala.MaxMoves)
		found := record.New(board)
		check(b, errors.Join(found.SetTag("South", fmt.Sprint("Pupil ", i%40)), record.Write(&file, found)))
		moves = mancala.FormatMoves(board.Moves())
	}
	a := appOn(b, store)
	if answer, err := a.Archive.Import(b.Context(), owner, library.ImportRequest{File: strings.NewReader(file.String())}); err != nil || answer.Imported != games {
		b.Fatal(answer, err)
	}
	explore := func(a *app.App, moves, player string) {
		found, err := a.Study.Explore(b.Context(), owner, study.ExploreRequest{Spec: game.Spec{Rules: "oware", Moves: moves}, Player: player})
		if err != nil || len(found.Games) == 0 {
			b.Fatal(found, err)
		}
	}
	run := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
	run("first-answer", func() { explore(appOn(b, store), "", "") })
	explore(a, "", "")
	run("start", func() { explore(a, "", "") })
	run("one-player", func() { explore(a, "F", "pupil 7") })
	run("move-6", func() { explore(a, moves[:6], "") })
	run("last-move", func() { explore(a, moves[:len(moves)-1], "") })
	run("after-a-new-game", func() {
		board := testkit.Game(b, "oware", "start")
		random.PlayOn(board, 20)
		_, err := a.Play.StartFrom(b.Context(), owner, board, model.Seat{}, model.Seat{Player: model.Human})
		check(b, err)
		explore(a, "", "")
	})
}
