package tournament

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/internal/match/outside/mock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestMain(m *testing.M) {
	mock.Intercept()
	m.Run()
}

func planOf(t testing.TB, games int, players ...string) Plan {
	specs, err := player.ReadList(strings.NewReader(strings.Join(players, "\n")), MaxPlayers)
	if err != nil {
		t.Fatal(err)
	}
	rules := testkit.Rules(t, "kalah")
	return Plan{Rules: rules, Players: specs, Games: games, Seed: 7, Openings: func(random *rand.Rand) iter.Seq[*mancala.Game] {
		return arena.RandomOpenings(mancala.NewGame(rules), 4, random)
	}}
}

// play goes on until so many games have ended in all, or to the end.
func play(t *testing.T, dir string, plan Plan, threads, until int) Results {
	t.Helper()
	held, err := Open(dir, plan)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = held.Run(ctx, RunOptions{Threads: threads, Finished: func(arena.Outcome, string) {
		if held.Played() == until {
			cancel()
		}
	}})
	if err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	results := held.Results()
	if err := held.Publish(results, i18n.English); err != nil {
		t.Fatal(err)
	}
	return results
}

func read(t testing.TB, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, text string, path ...string) {
	if err := os.WriteFile(filepath.Join(path...), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAResumedTournamentComesToTheSame(t *testing.T) {
	plan, whole, broken := planOf(t, 5, "0", "easy", "3", "1"), t.TempDir(), t.TempDir()
	want := play(t, whole, plan, 1, 0)
	if part := play(t, broken, plan, 1, 7); part.Games >= 30 || !strings.Contains(read(t, broken, PageFile), "Unfinished") {
		t.Fatalf("it played %d games", part.Games)
	}
	journal := read(t, broken, journalFile)
	write(t, journal[:len(journal)-40], broken, journalFile)
	write(t, `[Variant "ka`, broken, gamesFile)
	plan.Seed++ // as when none is given
	if got := play(t, broken, plan, 3, 0); !reflect.DeepEqual(got, want) || got.Games != 30 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	games := func(dir string) []string {
		undated := regexp.MustCompile(`\[Date .*`).ReplaceAllString(read(t, dir, gamesFile), "")
		return slices.Sorted(strings.SplitSeq(undated, "[Variant"))
	}
	if !slices.Equal(games(broken), games(whole)) || len(games(whole)) != 31 {
		t.Error("the games differ")
	}

	points := map[string]float64{}
	for _, line := range strings.Split(strings.TrimSpace(read(t, broken, gamesCSVFile)), "\n")[1:] {
		cells := strings.Split(line, ",")
		south := map[string]float64{"south": 1, "draw": 0.5}[cells[3]]
		points[cells[1]], points[cells[2]] = points[cells[1]]+south, points[cells[2]]+1-south
	}
	for i, s := range want.Standings {
		if s.Points != points[s.Name] || s.Games != 15 || s.Against[i] != nil || i > 0 && *s.Against[0]+*want.Standings[0].Against[i] != 5 {
			t.Errorf("got %+v, but the games give %v", s, points)
		}
	}
	if first, last := want.Standings[0], want.Standings[3]; last.Name != "Sower 0" || first.Elo <= 0 || last.Elo >= 0 {
		t.Errorf("got %+v", want)
	}
}

func TestOpeningsArePaired(t *testing.T) {
	for same, want := range map[bool]int{false: 6, true: 2} {
		plan, dir := planOf(t, 4, "0", "0", "0"), t.TempDir()
		plan.SameOpenings = same
		play(t, dir, plan, 1, 0)
		openings := regexp.MustCompile(`\[Opening .*`).FindAllString(read(t, dir, gamesFile), -1)
		for i, opening := range openings {
			if opening != openings[i^1] {
				t.Errorf("game %d stands alone in %v", i+1, openings)
			}
		}
		if len(openings) != 12 || len(slices.Compact(openings)) != want {
			t.Errorf("got %v", openings)
		}
	}
}

func TestAFolderIsRefusedAndLeftAsItIs(t *testing.T) {
	plan, dir := planOf(t, 2, "0", "1"), t.TempDir()
	play(t, dir, plan, 1, 0)
	journal := read(t, dir, journalFile)
	lines, seeded := strings.SplitAfter(journal, "\n"), plan
	seeded.Seed, seeded.SeedGiven = 8, true
	for want, c := range map[string]struct {
		plan    Plan
		journal string
	}{
		"differs in --games":       {planOf(t, 4, "0", "1"), journal},
		"differs in --player":      {planOf(t, 2, "0", "2"), journal},
		"differs in --random-seed": {seeded, journal},
		"later version":            {plan, strings.Replace(journal, `"version":1`, `"version":2`, 1)},
		"line 2 is damaged":        {plan, lines[0] + "{\n" + lines[2]},
		"line 4 is damaged":        {plan, journal + lines[1]},
		"does not begin":           {plan, "{\"dear\": \"diary\"}\n"},
		"journal does":             {plan, "dear diary"},
	} {
		write(t, c.journal, dir, journalFile)
		if _, err := Open(dir, c.plan); err == nil || !strings.Contains(err.Error(), want) || read(t, dir, journalFile) != c.journal {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	plan, dir := planOf(t, 2, `0,name='<script>"x"</script>'`, "1,name==1+1;@x"), t.TempDir()
	plan.Title = "</title><img src=x>"
	play(t, dir, plan, 1, 0)
	if page := read(t, dir, PageFile); strings.Contains(page, "<script") || strings.Contains(page, "<img") || strings.Contains(page, `"x"`) ||
		!strings.Contains(page, "&lt;script&gt;") || strings.Contains(page, "ZgotmplZ") {
		t.Errorf("the page is:\n%s", page)
	}
	for _, name := range []string{csvFile, gamesCSVFile} {
		if table := read(t, dir, name); !strings.Contains(table, ",'=1+1;'@x,") || strings.Contains(table, ",=") {
			t.Errorf("%s is:\n%s", name, table)
		}
	}
}

func TestATournamentIsNotResumedWithAnEditedProgram(t *testing.T) {
	script, prefix := filepath.Join(t.TempDir(), "agent.py"), filepath.Join(t.TempDir(), "t")
	write(t, "first", script)
	plan := planOf(t, 2, "0", "kgp,time=1m,margin=1m:'"+strings.Join(mock.AgentCommand("", "", script), "' '")+"'")
	play(t, prefix+"-1", plan, 1, 1)
	write(t, "second", script)
	if _, err := Open(prefix+"-1", plan); err == nil || !strings.Contains(err.Error(), "--allow-edits") {
		t.Errorf("got %v", err)
	}
	resumesAt := func(folder string, games int) {
		t.Helper()
		held, err := OpenLatest(prefix, plan)
		if err != nil {
			t.Fatal(err)
		}
		if held.Close(); held.Dir != prefix+folder || held.Played() != games {
			t.Errorf("got %s with %d games", held.Dir, held.Played())
		}
	}
	resumesAt("-2", 0)
	plan.AllowEdits = true
	resumesAt("-1", 1)
	plan.AllowEdits = false
	write(t, "first", script)
	resumesAt("-1", 1)
}

func TestAJournalOfVersionOneGoesOn(t *testing.T) {
	dir, journal := t.TempDir(), read(t, "testdata", "v1", journalFile)
	write(t, journal, dir, journalFile)
	results := play(t, dir, planOf(t, 2, "0", "1", "2"), 1, 0)
	if results.Games != 6 || !strings.HasPrefix(read(t, dir, journalFile), journal) {
		t.Errorf("got %+v", results)
	}
}

// FuzzJournal checks that any journal is refused, or else counts no more games than there are.
func FuzzJournal(f *testing.F) {
	f.Add([]byte(read(f, "testdata", "v1", journalFile)))
	plan, dir := planOf(f, 2, "0", "1", "2"), f.TempDir()
	f.Fuzz(func(t *testing.T, journal []byte) {
		write(t, string(journal), dir, journalFile)
		held, err := Open(dir, plan)
		if err != nil {
			return
		}
		defer held.Close()
		if held.Played() == 0 {
			return
		}
		var page bytes.Buffer
		results, points := held.Results(), 0.0
		for _, s := range results.Standings {
			points += s.Points
		}
		if err := held.writePage(&page, results, i18n.French); err != nil || points != float64(results.Games) || results.Games > 6 {
			t.Fatalf("got %+v, %v", results, err)
		}
	})
}
