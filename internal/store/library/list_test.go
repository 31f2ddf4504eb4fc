package library

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// fill saves finished games, the last changed first and three to each instant.
func fill(t testing.TB, l *Library, count int) {
	t.Helper()
	random, levels := testkit.NewRandom(t, 2), LevelNames()
	var plays []*mancala.Game
	for _, rules := range mancala.Games() {
		play := mancala.NewGame(rules)
		random.PlayOn(play, mancala.MaxMoves)
		plays = append(plays, play)
	}
	check(t, l.write(t.Context(), func(_ context.Context, tx *sql.Tx) error {
		for i := range count {
			g, err := newGame(plays[i%len(plays)], person, Seat{Player: levels[i%len(levels)]})
			check(t, err)
			g.Updated = time.Unix(int64(1e9-i/3), 0)
			check(t, g.put(t.Context(), tx))
		}
		return nil
	}))
}

func TestListShowsPlayedGamesLastChangedFirst(t *testing.T) {
	l := open(t, t.TempDir())
	older, newer := create(t, l, "awele", "C", person, easy), create(t, l, "kalah:seeds=6", "A", person, easy)
	create(t, l, "awari", "", person, easy)
	time.Sleep(20 * time.Millisecond) // some systems' clocks are coarse
	older = update(t, l, older, playFirstLegal, resign(mancala.North))

	page, err := l.List(t.Context(), "", 10)
	check(t, err)
	want := []Summary{
		{older.Header, older.State().Rules(), older.State().Position(), 2, mancala.Resignation, mancala.SouthWins},
		{newer.Header, newer.State().Rules(), newer.State().Position(), 1, "", ""},
	}
	if !slices.Equal(page.Games, want) || page.Total != 2 || page.Next != "" {
		t.Errorf("got %+v, want %+v", page, want)
	}
	_, err = l.List(t.Context(), "yesterday", 10)
	wantCode(t, err, "bad-field")
}

func TestPagesCoverEveryGameOnce(t *testing.T) {
	l := open(t, t.TempDir())
	fill(t, l, 40)
	whole, err := l.List(t.Context(), "", 40)
	check(t, err)
	var paged []Summary
	for page := (Page{}); len(paged) == 0 || page.Next != ""; {
		page, err = l.List(t.Context(), page.Next, 7)
		check(t, err)
		paged = append(paged, page.Games...)
	}
	if len(paged) != 40 || !slices.Equal(paged, whole.Games) || whole.Next != "" {
		t.Errorf("the pages hold %d games, and the whole list %d", len(paged), len(whole.Games))
	}
}

func TestListAndRecordUseTheirIndexes(t *testing.T) {
	l := open(t, t.TempDir())
	fill(t, l, 100)
	for _, c := range []struct {
		query string
		args  []any
		plan  string
	}{
		{listQuery, []any{1, "", 50}, "SEARCH games USING INDEX games_by_date"},
		{countQuery, nil, "USING COVERING INDEX games_by_date"},
		{resultsQuery, []any{"awele"}, "USING COVERING INDEX games_by_level"},
	} {
		var steps []string
		check(t, l.each(t.Context(), "EXPLAIN QUERY PLAN "+c.query, c.args, func(rows *sql.Rows) error {
			var ignored int
			steps = append(steps, "")
			return rows.Scan(&ignored, &ignored, &ignored, &steps[len(steps)-1])
		}))
		// A second step would be a sort.
		if len(steps) != 1 || !strings.Contains(steps[0], c.plan) {
			t.Errorf("%s\nhas the plan %q, want %q", c.query, steps, c.plan)
		}
	}
}

func TestRecord(t *testing.T) {
	south, north := mancala.South, mancala.North
	level := func(name string) Seat { return Seat{Player: name} }
	type changes = []func(*Game) error
	l := open(t, t.TempDir())
	for _, c := range []struct {
		rules, moves string
		south, north Seat
		changes      changes
	}{
		{"awari", "Aa", person, level("10"), changes{resign(south)}},
		{"awari", "Aa", person, level("2"), changes{resign(north)}},
		{"awele:seeds=5", "Ff", level("2"), person, changes{resign(north)}},
		{"awele", "Ff", person, easy, changes{(*Game).Agree}},
		// The level is raised, but the weaker one has moved.
		{"awari", "Aa", person, level("1"), changes{seat(north, "12"), playFirstLegal, playFirstLegal, resign(north)}},
		// None of the rest counts.
		{"awari", "Aa", person, easy, nil},
		{"awari", "", person, easy, changes{resign(north)}},
		{"awari", "Aa", person, person, changes{resign(north)}},
		{"awari", "Aa", easy, easy, changes{resign(north)}},
		{"awari", "Aa", person, easy, changes{resign(south), (*Game).Undo}},
		{"awari", "Aa", level("12"), easy, changes{seat(south, Human), playFirstLegal, resign(north)}},
	} {
		update(t, l, create(t, l, c.rules, c.moves, c.south, c.north), c.changes...)
	}
	for game, want := range map[string][]Tally{
		"":      {{"1", 1, 0, 0}, {"easy", 0, 1, 0}, {"2", 1, 0, 1}, {"10", 0, 0, 1}},
		"awele": {{"easy", 0, 1, 0}, {"2", 0, 0, 1}},
		"oware": nil,
	} {
		got, err := l.Results(t.Context(), game)
		check(t, err)
		if !slices.Equal(got, want) {
			t.Errorf("the record in %q is %v, want %v", game, got, want)
		}
	}
}

func BenchmarkTenThousandGames(b *testing.B) {
	dir := b.TempDir()
	l := open(b, dir)
	fill(b, l, 10_000)
	most, err := l.List(b.Context(), "", 9_950)
	check(b, err)
	list := func(after string) func() error {
		return func() error { _, err := l.List(b.Context(), after, 50); return err }
	}
	for _, c := range []struct {
		name string
		run  func() error
	}{
		{"first-page", list("")},
		{"last-page", list(most.Next)},
		{"record", func() error { _, err := l.Results(b.Context(), ""); return err }},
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
