package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
)

func TestAGameSurvivesAReloadAndALostServer(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/play", desktop)
	g := p.play("C")
	p.reload()
	equal(t, "the game after a reload", p.waitForSavedGame(), g)

	s.stop()
	move := g.View.Legal[:1]
	p.click(pit(rune(move[0])))
	p.waitForText(".notice", "Your move is not saved yet")
	p.click("Previous move") // which must not drop it
	p.waitUntil(`probe.point(".sections a") && probe.layoutProblems().length === 0`)
	s.start()
	p.waitForCount(".notice", 0)
	p.eventually("the move is saved", func() bool { return p.game().Moves != g.Moves })
	p.click("Back to the game")
	after := p.waitForSavedGame()
	if !strings.HasPrefix(after.Moves, g.Moves+move) {
		t.Errorf("%s was played after %s while the server was away, but the game has %s", move, g.Moves, after.Moves)
	}
	p.visit("/play")
	equal(t, "the game that the first screen resumes", p.waitForSavedGame(), after)
}

func TestTwoTabsCannotForkAGame(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(twoPeople, "")
	first, second := s.open(g.path(), desktop), s.open(g.path(), desktop)
	second.waitForSavedGame()
	// A hidden tab does not look for changes, so it falls behind.
	evaluate[bool](second, `Object.defineProperty(document, "hidden", {value: true}).hidden`)
	first.play("A")
	second.click(pit('B'))
	second.waitForText(".notice", "changed somewhere else")
	equal(t, "the moves", second.waitForSavedGame().Moves, "A")

	second.play("a")
	first.waitForMoves("awari", "Aa")
}

func TestMyGamesListsResumesAndDeletes(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	const name = `<img src=x onerror=alert(1)>&amp;`
	won := s.newGame("", "A")
	s.call("POST games/"+won.ID+"/resign", `{"revision": 2, "side": "north"}`, &won)
	open := s.newGame(fmt.Sprintf(`"rules": "kalah", "south": {"player": "human", "name": %q}`, name), "C")
	p := s.open("/games", desktop)
	p.waitForCount(".games li", 2)
	p.waitForText(".record tbody tr > *", "Easy 1 0 0")
	p.waitForText(".games li:first-child", name)

	p.click(".games a")
	equal(t, "the resumed game", p.waitForSavedGame(), open)
	p.waitForText(".plate.south .name", name)
	p.waitForText(".story", name+" played")
	p.waitForCount("main img", 0)

	p.click("My games", ".games li:last-child button:last-child")
	p.waitForText(".record", "Finish a game")
	p.click("Undo this")
	p.waitForText(".record tbody tr > *", "Easy 1 0 0")
	p.click(".games li:last-child button:last-child")
	p.waitForText(".record", "Finish a game")
	p.reload()
	p.waitForCount(".games li", 1)
}

func TestALongListComesAPageAtATime(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	store, err := sqlstore.Open(s.dir) // as "sower play" does, beside the server
	check(t, err)
	defer store.Close()
	other := app.New(app.Config{Store: store})
	defer other.Close()
	for range 70 {
		_, err := other.Play.StartFrom(t.Context(), model.Caller{Role: model.Owner}, replay(t, "awele", "", "C"), model.Seat{}, model.Seat{Player: "3"})
		check(t, err)
	}
	p := s.open("/games", desktop)
	p.waitForText(".lead", "70 saved games")
	p.waitForCount(".games li", 50)
	p.click("Show more")
	p.waitForCount(".games li", 70)
	p.waitForCount("Show more", 0)
}
