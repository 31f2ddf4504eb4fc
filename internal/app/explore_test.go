package app_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

func (l device) explore(request study.ExploreRequest) study.Exploration {
	l.t.Helper()
	found, err := l.Study.Explore(l.t.Context(), owner, request)
	check(l.t, err)
	return found
}

// importPlayed imports games between pupils who are numbered from 0 to 2.
func (l device) importPlayed(games ...*mancala.Game) {
	var file strings.Builder
	for i, board := range games {
		found := record.New(board)
		check(l.t, found.SetTag("South", fmt.Sprint("Núñez ", i%3)))
		check(l.t, found.SetTag("North", fmt.Sprint("Núñez ", (i+1)%3)))
		check(l.t, found.SetTag("Round", fmt.Sprint(i)))
		check(l.t, record.Write(&file, found))
	}
	_, err := l.Archive.Import(l.t.Context(), owner, library.ImportRequest{File: strings.NewReader(file.String())})
	check(l.t, err)
}

func TestTheExplorerCountsAsAReplayOfEveryGameDoes(t *testing.T) {
	transposed := 0
	for _, rules := range []string{"kalah:pits=3,seeds=2", "oware:pits=3,seeds=2", "toguz:pits=3,seeds=3", "avalanche:pits=9,seeds=1", "awele:pits=4,seeds=40"} {
		l, random := open(t), testkit.NewRandom(t, 1)
		games := make([]*mancala.Game, 60)
		for i := range games {
			games[i] = testkit.Game(t, rules, "start")
			random.PlayOn(games[i], 10+i)
		}
		l.importPlayed(games...)
		for n, board := range games {
			moves := board.Moves()[:random.IntN(min(len(board.Moves()), 12))]
			position, player := board.History()[len(moves)], []string{"", "NUNEZ 0"}[n%2]
			want := map[string][4]int{}
			for i, other := range games {
				if at := slices.Index(other.History(), position); at >= 0 && (player == "" || i%3 != 1) {
					counts := want[other.Moves()[at].String()]
					counts[0]++
					if column := slices.Index([]mancala.Winner{mancala.SouthWins, mancala.Draw, mancala.NorthWins}, other.Winner()); column >= 0 {
						counts[1+column]++
					}
					if want[other.Moves()[at].String()] = counts; !slices.Equal(other.Moves()[:at], moves) {
						transposed++
					}
				}
			}
			got := map[string][4]int{}
			for letter, m := range l.explore(study.ExploreRequest{Spec: game.Spec{Rules: rules, Moves: mancala.FormatMoves(moves)}, Player: player}).Moves {
				if m.Games > 0 {
					got[letter] = [4]int{m.Games, m.South, m.Draws, m.North}
				}
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s after %v, for %q: got %v, want %v", rules, moves, player, got, want)
			}
		}
	}
	if transposed == 0 {
		t.Error("no game came by another order of moves")
	}
}

func TestTheExplorerFollowsTheLibraryAndLinksToItsGames(t *testing.T) {
	l, start := open(t), study.ExploreRequest{Spec: game.Spec{Rules: "kalah", Moves: "C"}}
	listed := func(request study.ExploreRequest, want string) {
		t.Helper()
		var got []string
		for _, g := range l.explore(request).Games {
			got = append(got, g.At+" "+g.Move+" "+string(g.Winner))
		}
		if strings.Join(got, ",") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	listed(start, "")
	first := l.create("kalah", "CF", model.Seat{Player: model.Human, Name: "Ama"}, person)
	l.create("kalah:capture=always", "CA", person, person)
	l.create("kalah:majority=yes", "CB", person, person)
	listed(start, "C B ,C F ")
	_, err := l.try(first, "resign:north")
	check(t, err)
	listed(start, "C F south,C B ")
	listed(study.ExploreRequest{Spec: start.Spec, Move: "B"}, "C B ")
	listed(study.ExploreRequest{Spec: start.Spec, Limit: new(1)}, "C F south")
	listed(study.ExploreRequest{Spec: start.Spec, Player: "ama", Side: "south"}, "C F south")
	listed(study.ExploreRequest{Spec: start.Spec, Player: "ama", Side: "north"}, "")
	trashed, err := l.Library.Trash(t.Context(), owner, library.TrashRequest{Search: library.Search{Games: []string{first.ID}}})
	check(t, err)
	listed(start, "C B ")
	_, err = l.Library.Restore(t.Context(), owner, trashed)
	check(t, err)
	listed(start, "C F south,C B ")

	for _, stranger := range []model.Caller{{Role: model.Visitor, Visitor: "v"}, {}} {
		if found, err := l.Study.Explore(t.Context(), stranger, start); err != nil || len(found.Games) > 0 || found.Moves["F"].Games > 0 {
			t.Errorf("a %s sees %+v (%v)", stranger.Role, found, err)
		}
	}
}

func TestTheExplorerGivesOnlyProvenValues(t *testing.T) {
	l := open(t)
	for letter, move := range l.explore(study.ExploreRequest{Spec: game.Spec{Rules: "awari"}}).Moves {
		if want := map[string]int{"A": -12, "B": -8, "C": 8, "D": -2, "E": -6, "F": 4}[letter]; move.Value == nil || *move.Value != want || move.Certainty != analysis.Exact {
			t.Errorf("%s has %+v, want %d", letter, move, want)
		}
	}
	if move := l.explore(study.ExploreRequest{Spec: game.Spec{Rules: "oware"}}).Moves["A"]; asJSON(t, move) != asJSON(t, study.ExploredMove{Lower: new(-48), Upper: new(48)}) {
		t.Errorf("Oware has %+v", move)
	}
}

func TestTheExplorerKnowsThatAMajorityWins(t *testing.T) {
	spec := game.Spec{Rules: "toguz", Position: "1-1-3-1-2-X-1-1-4-1-6-X-0-0-1-2-2-1-81-54-S"}
	board, err := spec.Play()
	check(t, err)
	check(t, board.PlayMoves("I"))
	if move := open(t).explore(study.ExploreRequest{Spec: spec}).Moves["I"]; move.Outcome != solve.Win || move.Value == nil || *move.Value != board.Position().Lead(mancala.South) {
		t.Errorf("the winning move has %+v", move)
	}
}

func TestADamagedBookIsReportedOnce(t *testing.T) {
	var warnings atomic.Int32
	data, spec := t.TempDir(), game.Spec{Rules: "kalah"}
	path := book.Format.Path(data, testkit.Rules(t, spec.Rules))
	check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("no book"), 0o600)))
	a := app.New(app.Config{Store: memory.New(), Budget: study.SharedBudget(1, 64<<20, data, func(error) { warnings.Add(1) })})
	defer a.Close()
	subject, err := a.Study.Subject(t.Context(), owner, study.Request{Spec: spec})
	check(t, errors.Join(err, errorOf(a.Study.Explore(t.Context(), owner, study.ExploreRequest{Spec: spec})), errorOf(a.Study.Hint(t.Context(), owner, subject))))
	check(t, errorOf(a.Study.Choose(t.Context(), owner, study.ChooseRequest{Spec: spec, Level: "expert"}, study.Observer{})))
	if warnings.Load() != 1 {
		t.Errorf("there were %d warnings", warnings.Load())
	}
}
