package browsertest

import (
	"strings"
	"testing"
)

func TestAFirstVisitSuggestsAGameByTheBrowsersLanguage(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).newTab(upright)
	for language, first := range map[string]string{
		"en-US": "kalah", "kk": "toguz", "tr": "mangala", "fr-FR": "oware", "en-GH": "oware", "de,ru": "toguz",
		"sw": "bao", "en-MY": "congkak", "ta": "pallanguzhi",
	} {
		p.preferLanguage(language)
		p.visit("/")
		p.waitForCount(".welcome .game-grid .card", 12)
		games := evaluate[string](p, `probe.all(".game-grid .card").map(({dataset}) => dataset.game).join(" ")`)
		equal(t, language+" begins with "+first+", Awele and Awari: "+games, strings.HasPrefix(games, first+" awele awari"), true)
	}
}

func TestTheSecondTapIsAMoveAndTheHomeThenLeadsBack(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/", upright)
	p.click("Mancala")
	g := p.play("A")
	equal(t, "the game", g.Rules, "kalah")

	finished := s.newGame(shortGame, "FEF")
	s.call("POST import", "[Variant \"oware\"]\n\n1. A a *", new(any))
	p.click("Play")
	p.waitForCount(".open-games .card", 1)
	p.waitForText(".open-games", "Your turn")
	p.waitForCount(`a[href="`+finished.path()+`"]`, 0)
	p.waitForText(".tasks", "Daily puzzle")
	p.waitForText(".tasks", "Next lesson")
	p.click(".open-games .card")
	p.waitForMoves("kalah", g.Moves)
}

func TestEverySectionIsOneTapFromEveryOther(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	for _, size := range []screen{narrow, sideways} {
		p := s.open(s.newGame("", "").path(), size)
		for _, section := range [][2]string{{"Learn", "/learn"}, {"Analysis", "/analysis"}, {"Puzzles", "/puzzles"}, {"Games", "/games"}, {"Play", "/"}} {
			p.click(section[0])
			p.waitUntil(`location.pathname === %s && probe.text(".sections [aria-current]") === %s`, section[1], section[0])
		}
	}
}

func TestTheHomeFollowsAGameWithAFriend(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(upright), s.visitor(upright)
	ama.visit("/friend")
	ama.click("Invite a friend")
	invitation := ama.link()
	ama.click("Close", "Play")
	ama.waitForText(".open-games .turn", "Waiting for a friend")
	kofi.visit(invitation)
	kofi.click("Join the game")
	ama.waitForText(".open-games .turn", "Your turn")

	ama.click(".open-games .card")
	ama.waitForPhase("ready")
	ama.click(pit('D'))
	kofi.waitForPhase("ready")
	kofi.click("Play")
	kofi.waitForText(".open-games .turn", "Your turn")
}
