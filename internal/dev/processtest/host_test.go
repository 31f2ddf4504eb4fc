package processtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func host(t testing.TB, dir string, flags ...string) *server {
	t.Helper()
	return start(t, sower(t, dir, append([]string{"host", "--addr", "127.0.0.1:0"}, flags...)...))
}

type liveGame struct {
	game
	Games      []struct{ Ending string } // of a list
	Invitation string
	Live       struct {
		You   string
		Clock struct{ South, North int }
	}

	// These are of other answers.
	Game         *liveGame
	RecoveryCode string
	Ratings      map[string]struct{ Rating, Games int }
}

// friend is a browser, with its own cookie and its own connections.
type friend struct{ *http.Client }

func newFriend() friend {
	jar, _ := cookiejar.New(nil) // which cannot fail
	return friend{&http.Client{Jar: jar, Transport: &http.Transport{}}}
}

func (f friend) call(s *server, route, body string) (g liveGame, err error) {
	err = f.ask(s, route, body, &g)
	return g, err
}

func (f friend) ask(s *server, route, body string, answer any) error {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	response, err := f.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return errors.Join(err, fmt.Errorf("%s: %s", route, text))
	}
	return json.Unmarshal(text, answer)
}

// pair is two friends and the last state of their game that was acknowledged.
type pair struct {
	friends map[string]friend
	liveGame
}

func meet(s *server, clock string) (p *pair, err error) {
	p = &pair{friends: map[string]friend{"south": newFriend(), "north": newFriend()}}
	p.liveGame, err = p.friends["south"].call(s, "POST api/games", `{"rules": "oware", "north": {"player": "friend"}, "clock": `+clock+`}`)
	if err == nil {
		p.liveGame, err = p.friends["north"].call(s, "POST api/games/"+p.ID+"/join", `{"invitation": "`+p.Invitation+`"}`)
	}
	return p, err
}

func (p *pair) move(s *server) error {
	body := fmt.Sprintf(`{"revision": %d, "move": "%c"}`, p.Revision, p.View.Legal[0])
	after, err := p.friends[p.View.Turn].call(s, "POST api/games/"+p.ID+"/move", body)
	if err == nil {
		p.liveGame = after
	}
	return err
}

func TestDowntimeIsChargedToNobodyAndABackupNeedsNone(t *testing.T) {
	t.Parallel()
	dir, restored := t.TempDir(), t.TempDir()
	s := host(t, dir)
	p, err := meet(s, `{"seconds": 600}`)
	check(t, err)
	for range 3 { // the first two are off the clock
		check(t, p.move(s))
	}
	began := time.Now()
	backup := filepath.Join(restored, "sower.db")
	output(t, sower(t, dir, "backup", backup))
	time.Sleep(2500 * time.Millisecond)
	s.kill()
	up := time.Since(began)
	time.Sleep(3 * time.Second)

	began = time.Now()
	g, err := p.friends["north"].call(host(t, dir), "GET api/games/"+p.ID, "")
	check(t, err)
	if used := time.Duration(p.Live.Clock.North-g.Live.Clock.North) * time.Millisecond; used < time.Second || used > up+time.Since(began)+time.Second {
		t.Errorf("North was charged %v for %v", used, up)
	}
	if err := sower(t, dir, "backup", backup).Run(); err == nil {
		t.Error("a backup replaced a file")
	}
	check(t, p.move(host(t, restored)))
}
