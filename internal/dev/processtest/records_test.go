package processtest

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

// ending returns how a friend's library says that their only game ended, or "absent".
func (f friend) ending(s *server) string {
	list, err := f.call(s, "GET api/games", "")
	if check(s.t, err); len(list.Games) == 0 {
		return "absent"
	}
	return list.Games[0].Ending
}

func TestAKillAsGamesEndLeavesBothLibrariesInAgreement(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, pairs := host(t, dir), make([]*pair, 30)
	for i := range pairs {
		p, err := meet(s, `{"seconds": 600}`)
		check(t, err)
		check(t, p.move(s))
		pairs[i] = p
	}
	var resigning sync.WaitGroup
	acknowledged, kill := make([]bool, len(pairs)), sync.OnceFunc(s.kill)
	for i, p := range pairs {
		resigning.Go(func() {
			_, err := p.friends["south"].call(s, "POST api/games/"+p.ID+"/resign", fmt.Sprintf(`{"revision": %d, "side": "south"}`, p.Revision))
			acknowledged[i] = err == nil
			kill()
		})
	}
	resigning.Wait()
	restarted, resigned := host(t, dir), 0
	for i, p := range pairs {
		south, north := p.friends["south"].ending(restarted), p.friends["north"].ending(restarted)
		if over := restarted.read(p.ID).View.Legal == ""; south != north || over != (south == "resignation") || acknowledged[i] && !over {
			t.Errorf("South has %q and North %q; acknowledged: %v, over: %v", south, north, acknowledged[i], over)
		} else if over {
			resigned++
		}
	}
	if resigned == 0 {
		t.Error("no game ended")
	}
}

func TestServingAHostsFolderTimesOutNoLiveGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := host(t, dir)
	beside := serve(t, dir)
	p, err := meet(s, `{"seconds": 4, "increment": 600}`)
	check(t, err)
	for range 3 { // the first two are off the clock
		check(t, p.move(s))
	}
	beside.read(p.ID) // while North has four seconds
	check(t, p.move(s))
	time.Sleep(5 * time.Second)
	if south, north := p.friends["south"].ending(s), p.friends["north"].ending(s); south != "" || north != "" {
		t.Errorf("South has %q and North %q", south, north)
	}
	check(t, p.move(s))
	if seen := beside.read(p.ID); seen != p.game {
		t.Errorf("the other server has %+v, and not %+v", seen, p.game)
	}
}
