package processtest

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sower/sower/internal/store/sqlstore"
)

func TestAKilledServerLosesNoAcknowledgedMove(t *testing.T) {
	dir := t.TempDir()
	s := serve(t, dir)
	games := []game{s.newGame(), s.newGame(), s.newGame(), s.newGame()}
	for _, killAfter := range []int32{1, 7, 30, 2, 60} {
		// While one player's answer brings the kill, the others are in mid-request.
		var answers atomic.Int32
		var players sync.WaitGroup
		for i := range games {
			players.Go(func() {
				for {
					after, status, err := s.play(games[i], i)
					if err != nil {
						return
					}
					if status != http.StatusOK {
						t.Errorf("a move got the status %d", status)
						return
					}
					games[i] = after
					if answers.Add(1) == killAfter {
						s.kill()
					}
				}
			})
		}
		players.Wait()
		if answers.Load() < killAfter {
			t.Fatal("the server stopped answering before it was killed")
		}

		s = serve(t, dir)
		for i, acknowledged := range games {
			games[i] = s.checkKept(acknowledged)
		}
	}
}

func TestTwoProcessesShareAGameWithoutForkingIt(t *testing.T) {
	dir := t.TempDir()
	servers := []*server{serve(t, dir), serve(t, dir)}
	g := servers[0].newGame()
	for range 40 {
		var afters [2]game
		var statuses [2]int
		var rivals sync.WaitGroup
		for i, s := range servers {
			rivals.Go(func() { afters[i], statuses[i], _ = s.play(g, i) })
		}
		rivals.Wait()
		winner := slices.Index(statuses[:], http.StatusOK)
		if winner < 0 || statuses[1-winner] != http.StatusConflict {
			t.Fatalf("two moves from one revision got %v", statuses)
		}
		if g = afters[winner]; servers[1-winner].read(g.ID) != g {
			t.Fatalf("the other process does not see %+v", g)
		}
	}
	servers[0].kill()
	if _, status, err := servers[1].play(g, 0); status != http.StatusOK {
		t.Errorf("with one process killed, the other gives %d, %v", status, err)
	}
}

func TestATerminalGameReachesARunningServer(t *testing.T) {
	dir := t.TempDir()
	s := serve(t, dir)
	play := sower(t, dir, "play", "kalah", "--north", "human")
	play.Stdin = strings.NewReader("C\nF\na\n")
	if output, err := play.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var list struct{ Games []game }
	s.must("GET api/games", "", &list)
	if len(list.Games) != 1 || s.read(list.Games[0].ID).Moves != "CFa" {
		t.Errorf("the server lists %+v", list)
	}
}

func TestADamagedDatabaseStopsTheServerAndIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	earlier, err := sqlstore.Open(dir) // or else the log would hold the whole database, and mend it
	check(t, err)
	check(t, earlier.Close())
	s := serve(t, dir)
	s.newGame()
	s.kill() // so that the game is still in the log
	path := filepath.Join(dir, sqlstore.FileName)
	check(t, os.WriteFile(path, bytes.Repeat([]byte("junk"), 1024), 0o600))
	contents := func() []byte {
		database, err := os.ReadFile(path)
		check(t, err)
		log, err := os.ReadFile(path + "-wal")
		check(t, err)
		return append(database, log...)
	}
	before := contents()

	command := sower(t, dir, serving...)
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 1 || !bytes.Contains(output, []byte(path+" is damaged")) || bytes.Count(output, []byte("\n")) != 1 {
		t.Errorf("sower ended with %v and %q", command.ProcessState, output)
	}
	if !bytes.Equal(contents(), before) {
		t.Error("the database or its log was changed")
	}
}
