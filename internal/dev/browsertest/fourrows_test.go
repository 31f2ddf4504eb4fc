package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// beforeTheHouse is a game of Bao in which A8 is about to come to the choice at the house.
	beforeTheHouse = "A6L a6R A4R a6R A5L a3R"
	// beforeEndlessTurn is de Voogt's position, in which A3L would never end.
	beforeEndlessTurn = "1-6-3-1-0-5-4-0-2-1-0-5-0-3-0-1-1-0-0-9-0-0-0-0-0-0-0-0-0-0-0-0-11-11-S"
	withBlockedPit    = "1-5-3-8-0-10-0-4x-4-5-1-0-1-5-0-1-1-1-0-0-0-0-0-0-5-1-3-0-0-0-2-3-0-0-S"
	withClosedPits    = "7-7-7-7-7-7-7-C-C-C-7-7-7-7-15-6-N"
)

func pitNamed(name string) string { return fmt.Sprintf(`[data-pit=%q]`, name) }
func wayOf(move string) string    { return fmt.Sprintf(`.way[data-move=%q]`, move) }

// gameAt saves a game between two people, from a position.
func (s *site) gameAt(rules, position string) savedGame {
	s.t.Helper()
	return s.newGame(fmt.Sprintf(`"rules": %q, "position": %q, %s`, rules, position, twoPeople), "")
}

func (s *site) gameBeforeTheHouse() savedGame {
	s.t.Helper()
	return s.gameAt("bao", replay(s.t, "bao", "", beforeTheHouse).Position().String())
}

// playFourRows picks the pit of each move and answers the questions that follow. It waits until
// the move is saved and shown.
func (p *tab) playFourRows(moves string) {
	p.t.Helper()
	g := p.waitForSavedGame()
	for move := range strings.FieldsSeq(moves) {
		played := len(strings.Fields(g.Moves))
		p.click(pitNamed(move[:2]))
		p.eventually(move+" is saved", func() bool {
			_ = p.tryClick("[data-stage=direction] "+wayOf(move[:3])) || p.tryClick("[data-stage=house] "+wayOf(move))
			saved := strings.Fields(p.game().Moves)
			return len(saved) > played && saved[played] == move
		})
		g = p.waitForSavedGame()
	}
}

func TestBaoOnANarrowPhone(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "sound": false, "direction": "clockwise", "labels": "distance"}`)
	p := s.open(s.gameAt("bao", "").path(), narrow)
	p.waitForSavedGame()
	p.waitForCount(".medal.house", 2)
	p.waitUntil(`probe.all(".pit").filter((pit) => Math.min(pit.offsetWidth, pit.offsetHeight) >= 38).length === 32`)
	p.click(pitNamed("A5"))
	p.waitForText(".remark", "The house rests")

	p.click(pitNamed("A6"))
	p.waitForCount(".route", 2)
	p.click("Cancel")
	p.waitForCount(".route", 0)
	p.click(pitNamed("A6"), `.handle[data-move="A6L"]`)
	p.waitForMoves("bao", "A6L")
	p.playFourRows("a6R A4R a6R A5L a3R")
	p.waitForText(".remark", "You can capture, so you must.")

	// The question comes with the board as it is at the house, and leaves all of it in view.
	p.click(pitNamed("A8"))
	p.waitFor("[data-stage=house]")
	p.waitForMoves("bao", beforeTheHouse+" A8")
	for _, size := range []screen{sideways, desktop, narrow} {
		p.resize(size)
		p.checkAccessibility("the question at the house")
	}
	equal(t, "the moves while it is asked", p.game().Moves, beforeTheHouse)
	p.click("Cancel")
	p.waitForMoves("bao", beforeTheHouse)
	p.playFourRows("A8R>")
	p.waitForCount(".medal.house.south", 0)
	p.waitForAnnouncement("house is emptied")
}

func TestBaoByKeyboard(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.gameAt("bao", withBlockedPit).path(), desktop)
	p.waitForSavedGame()
	p.waitForCount(".medal.blocked", 1)
	p.waitUntil(`probe.all('[data-pit="A8"]')[0].ariaLabel.includes("4 seeds, blocked")`)
	p.press("b", "1")
	p.waitForAnnouncement("start in the front row")
	p.press("2")
	p.waitUntil(`document.activeElement.textContent.startsWith("To the left, A2L. No capture.")`)
	p.press(kb.Escape)
	p.waitUntil(`document.activeElement.dataset.pit === "A2"`)
	p.press(kb.Enter)
	p.waitFor(wayOf("A2R"))
	p.press(kb.ArrowRight, kb.Enter)
	p.waitForAnnouncement("South played A2R.")
	equal(t, "the moves", p.waitForSavedGame().Moves, "A2R")
	p.press("u")
	p.waitForCount(".medal.blocked", 1)
	p.waitForPhase("ready")
	p.press("t", "3")
	p.waitFor(wayOf("A3L"))
	p.press("l")
	p.waitForAnnouncement("South played A3L.")
}

func TestASafariGoesOnFromTheHouseAndALongTurnCanBeSkipped(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "fast", "sound": false}`)
	p := s.open(s.gameBeforeTheHouse().path(), desktop)
	p.waitForSavedGame()
	p.click(pitNamed("A8"))
	p.waitFor("[data-stage=house]")
	seen := p.recordValues(`probe.counts()`)
	p.click(wayOf("A8R>"))
	p.waitForMoves("bao", beforeTheHouse+" A8>")
	if frames := seen(); len(frames) < 3 || slices.Contains(frames, countsOf(replay(t, "bao", "", beforeTheHouse))) {
		t.Errorf("the move began again, or was not shown: %q", frames)
	}

	s.setSettings(slow)
	p.visit(s.gameAt("bao", beforeEndlessTurn).path())
	p.waitForSavedGame()
	p.click(pitNamed("A3"), wayOf("A3L"), "Skip")
	equal(t, "the moves", p.waitForSavedGame().Moves, "A3L")
	p.waitForText(".story", "A turn stops after 500 laps.")
}

func TestABaoPremoveIsAPit(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(sideways), s.visitor(desktop)
	ama.api("PATCH settings", instant)
	id := meet(ama, kofi, "bao", "A6L", "a6R", "A4R")
	ama.visit("/game/" + id)
	ama.waitForPhase("waiting")
	ama.click(pitNamed("A5"))
	ama.waitForText(".remark", "Your next move is A5")
	kofi.act(id, "move", `, "move": "a6R"`)
	ama.waitFor(wayOf("A5L"))
	ama.locate(".plate.near") // the question leaves her clock in view
	ama.click(wayOf("A5L"))
	ama.waitForPhase("waiting")

	// A pit with one move is played at once.
	ama.click(pitNamed("A1"))
	ama.waitForText(".remark", "Your next move is A1")
	kofi.act(id, "move", `, "move": "a3R"`)
	ama.waitForMoves("bao", beforeTheHouse+" A1")
}

func TestClosedPitsFoursAndCongkaksDirection(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "fast", "sound": false}`)
	p := s.open(s.gameAt("congkak", withClosedPits).path(), desktop)
	p.waitForSavedGame()
	p.waitFor("html[data-direction=clockwise]")
	p.waitForCount(".lid", 3)
	p.click(pit('a'))
	p.waitForText(".remark", "closed for this round")

	p.visit(s.gameAt("pallanguzhi:pits=3", "2-3-0-0-5-1-0-0-S").path())
	p.waitFor("html[data-direction=anticlockwise]")
	p.waitForSavedGame()
	seen := p.recordValues(`probe.counts()`)
	p.play("A")
	if frames := seen(); !slices.Contains(frames, "0-0-0-0-5-1-4-0") {
		t.Errorf("the four was not taken before the next seed fell: %q", frames)
	}
}

func TestBaosQuestionsFitANarrowPhone(t *testing.T) {
	t.Parallel()
	inEveryLanguage(t, func(t *testing.T, lang i18n.Language) {
		t.Helper()
		s := serve(t, fmt.Sprintf(`{"speed": "instant", "sound": false, "language": %q}`, lang))
		p := s.open(s.gameAt("bao", withBlockedPit).path(), narrow)
		p.waitForSavedGame()
		p.checkText("a forced move")
		p.click(pitNamed("A2"))
		p.waitFor(".move-question")
		equal(t, "the words cut off in the choice of a direction", evaluate[string](p, `probe.clippedText().join()`), "")
		p.visit(s.gameBeforeTheHouse().path())
		p.waitForSavedGame()
		p.click(pitNamed("A8"))
		p.waitFor("[data-stage=house]")
		p.checkText("the question at the house")
	})
}
