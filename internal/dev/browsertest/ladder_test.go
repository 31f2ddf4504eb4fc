package browsertest

import (
	"fmt"
	"testing"
)

// resignNorth ends a game as a win for the person.
func (s *site) resignNorth(g savedGame) {
	s.t.Helper()
	s.call("POST games/"+g.ID+"/resign", fmt.Sprintf(`{"revision": %d, "side": "north"}`, g.Revision), &g)
}

func TestAWinRaisesTheRatingAndTheOpponentFollowsIt(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	won := s.newGame(`"rules": "oware", "north": {"player": "bot1"}`, "Ff")
	s.resignNorth(won)
	p := s.open(won.path(), desktop)
	p.waitForText(".result", "Your rating: 835? (+235)")
	p.click("Try Rabbit")
	second := p.waitForNextGame(won)
	equal(t, "the next opponent", second.North.Player, "bot2")

	p.click(".chooser")
	p.waitFor(".opponents [value=bot2]:checked ~ mark")
	p.click("Kalah")
	p.waitFor(".opponents [value=bot1]:checked ~ mark")
	p.click(".opponents [value=bot7]", "Play Kalah")
	equal(t, "the chosen opponent", p.waitForNextGame(second).North.Player, "bot7")
}

func TestAWinAfterAHintIsNotRated(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(`"rules": "oware", "north": {"player": "bot1"}`, "Ff")
	p := s.open(g.path(), desktop)
	p.waitForPhase("ready")
	p.click("Hint")
	p.waitFor("[data-badge=hint]")
	s.resignNorth(g)
	p.reload()
	p.waitForText(".result", "This game does not change your rating.")
}

func TestRaisingTheLevelBeforeAWinEarnsNoCredit(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(`"rules": "oware", "north": {"player": "2"}`, "Ff")
	s.call("POST games/"+g.ID+"/players", fmt.Sprintf(`{"revision": %d, "north": {"player": "9"}}`, g.Revision), &g)
	s.resignNorth(g)
	p := s.open(g.path(), desktop)
	p.waitForText(".result .final", "Level 2")
	p.waitForText(".result .offers", "Try Level 3")
}
