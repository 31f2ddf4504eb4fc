package play_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/mancala"
)

// busEnd is one of two processes' ends of a bus that can be cut.
type busEnd struct {
	in, out chan string
	changes chan bool
	down    *atomic.Bool
}

func (b busEnd) Publish(line string) {
	if !b.down.Load() {
		b.out <- line
	}
}

func (b busEnd) Listen(ctx context.Context, receive func(string), connected func(bool)) {
	for {
		select {
		case <-ctx.Done():
			return
		case line := <-b.in:
			receive(line)
		case up := <-b.changes:
			connected(up)
		}
	}
}

// twoProcesses serve one site, with Ama's clock running in a game that she follows at the first and Kofi at the second.
type twoProcesses struct {
	first, second *process
	ends          [2]busEnd
	id            string
	kofiSees      func() *game.Snapshot
	amaLeaves     func()
}

func startTwo(t *testing.T) *twoProcesses {
	dir, there, back, down := t.TempDir(), make(chan string, 1000), make(chan string, 1000), new(atomic.Bool)
	s := &twoProcesses{ends: [2]busEnd{{back, there, make(chan bool), down}, {there, back, make(chan bool), down}}}
	s.first, s.second = startProcessOn(t, s.ends[0], model.OnHost, dir, true), startProcessOn(t, s.ends[1], model.OnHost, dir, true)
	s.id = s.first.meetAndStart(300)
	_, s.amaLeaves = s.first.follow(ama, s.id)
	s.kofiSees, _ = s.second.follow(kofi, s.id)
	return s
}

func (s *twoProcesses) setBus(up bool) {
	s.ends[0].down.Store(!up)
	for _, end := range s.ends {
		end.changes <- up
	}
	synctest.Wait()
}

func (s *twoProcesses) claim() error {
	return errorOf(s.second.referee.Claim(s.second.t.Context(), kofi, play.ClaimRequest{Ref: s.kofiSees().Ref()}))
}

func (s *twoProcesses) wantPresent(sides ...string) {
	s.second.t.Helper()
	if present := s.kofiSees().Live.Present; !slices.Equal(present, sides) {
		s.second.t.Fatalf("%v are present, want %v", present, sides)
	}
}

func TestMovesAndPresenceReachTheOtherProcessAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startTwo(t)
		s.wantPresent("south", "north")
		if s.first.do(ama, s.id, game.Move("B")); s.kofiSees().Moves != "AaB" {
			t.Errorf("Kofi sees %s", s.kofiSees().Moves)
		}
		s.second.do(kofi, s.id, game.Move("b"))
		pass(time.Minute)
		wantCode(t, s.claim(), "no-claim")
		s.amaLeaves()
		s.wantPresent("north")
		pass(29 * time.Second)
		wantCode(t, s.claim(), "no-claim")
		pass(time.Second)
		if check(t, s.claim()); s.first.look(s.id).View.Ending != mancala.Forfeit {
			t.Errorf("the game is %+v", s.first.look(s.id))
		}
	})
}

func TestNobodyCanBeClaimedAgainstForALostBus(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startTwo(t)
		s.setBus(false)
		s.first.do(ama, s.id, game.Move("B"))
		if pass(time.Second); s.kofiSees().Moves != "AaB" {
			t.Errorf("without the bus Kofi sees %s", s.kofiSees().Moves)
		}
		s.second.do(kofi, s.id, game.Move("b"))
		pass(2 * time.Minute)
		s.wantPresent("north")
		wantCode(t, s.claim(), "no-claim")
		s.setBus(true)
		s.wantPresent("south", "north")
		wantCode(t, s.claim(), "no-claim")
	})
}

func TestAPlayerWhoseProcessDiesWithoutAWordIsSoonAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startTwo(t)
		s.ends[0].down.Store(true)
		s.amaLeaves()
		s.first.kill()
		pass(30 * time.Second)
		s.wantPresent("north")
	})
}

func TestAPlayerIsNotifiedOfTheMovesThatTheyAreNotFollowing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startTwo(t)
		var notified atomic.Bool
		defer s.first.referee.Watch(ama.Person(), func() { notified.Store(true) })()
		wantNotified := func(want bool) {
			t.Helper()
			if synctest.Wait(); notified.Swap(false) != want {
				t.Fatalf("Ama was notified: %v", !want)
			}
		}
		s.first.do(ama, s.id, game.Move("B"))
		wantNotified(false)
		s.amaLeaves()
		wantNotified(true)
		s.second.do(kofi, s.id, game.Move("b"))
		wantNotified(true)
	})
}
