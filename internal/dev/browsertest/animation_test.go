package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// recordValues starts to collect the values of some JavaScript, and returns a way to get them.
func (p *tab) recordValues(look string) func() []string {
	p.t.Helper()
	evaluate[bool](p, `probe.watch(() => `+look+`), true`)
	return func() []string { return evaluate[[]string](p, `probe.seen`) }
}

func TestSeedsTravelPitByPitAndStayWhereTheyFell(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "fast", "sound": false}`).withArtwork()
	p := s.open(s.newGame(`"rules": "awari", `+twoPeople, "").path(), desktop)
	p.waitForSavedGame()
	const places = `probe.all(".seed").map((seed) => seed.style.transform)`
	before := evaluate[[]string](p, places)
	seen := p.recordValues(`probe.counts().slice(0, 11)`)
	p.play("A")
	want := "0-4-4-4-4-4 0-5-4-4-4-4 0-5-5-4-4-4 0-5-5-5-4-4 0-5-5-5-5-4"
	equal(t, "South's row", strings.TrimPrefix(strings.Join(seen(), " "), "4-4-4-4-4-4 "), want)
	moved := slices.DeleteFunc(evaluate[[]string](p, places), func(place string) bool { return slices.Contains(before, place) })
	equal(t, "seeds in new places", len(moved), 4)

	p.setMediaFeature("prefers-reduced-motion", "reduce")
	p.waitForLayout()
	seen = p.recordValues(`probe.counts() + " " + document.querySelector(".seeds").getAnimations({subtree: true}).length`)
	g := p.play("a")
	if frames := seen(); len(frames) > 2 || frames[len(frames)-1] != countsOf(replay(t, "awari", "", g.Moves))+" 0" {
		t.Errorf("with reduced motion the board showed %q", frames)
	}
}

func TestEachEventHasItsCueAndItsReason(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "fast", "sound": false}`)
	p := s.newTab(desktop)
	for _, c := range []struct{ cue, rules, position, move, reason string }{
		{"capture", "awele", "2-3-1-4-2-3-4-1-5-3-4-4-6-6-S", "D", "captures 2 seeds: the last seed made 2"},
		{"extra-move", "awari", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "C", "moves again"},
		{"relay", "avalanche", "1-0-1-1-0-0-3-3-3-3-3-3-13-14-S", "C", "the sowing goes on"},
		{"sweep", "kalah", "0-0-0-0-0-2-1-0-0-0-0-3-20-22-S", "F", "row is empty, so the game ends"},
	} {
		p.visit(s.newGame(fmt.Sprintf(`"rules": %q, "position": %q, %s`, c.rules, c.position, twoPeople), "").path())
		seen := p.recordValues(`document.querySelector(".cue")?.dataset.cue`)
		p.play(c.move)
		if !slices.Contains(seen(), c.cue) {
			t.Errorf("the cues for %s were %q", c.cue, seen())
		}
		p.waitForText(".story", c.reason)
		p.waitForAnnouncement(c.reason)
	}
}

func TestImpatientClicksNeverPlayAStaleMove(t *testing.T) {
	t.Parallel()
	s := serve(t, slow)
	const rules = "kalah:seeds=39" // a sowing that takes seconds
	p := s.open(s.newGame(`"rules": "`+rules+`", `+twoPeople, "").path(), desktop)
	p.waitForSavedGame()
	p.click(pit('A'))
	p.waitForText(".headline", "Sowing")
	seen := p.recordValues(`probe.counts()`)
	p.click(pit('b'))
	equal(t, "the moves after a click to skip", p.waitForSavedGame().Moves, "A")
	if frames := len(seen()); frames > 30 {
		t.Errorf("after a click to skip, %d more frames were shown", frames)
	}

	p.click(pit('a'))
	p.waitForText(".headline", "Sowing")
	p.click("Undo")
	p.waitForMoves(rules, "A")
	equal(t, "the moves after undo in mid-sowing", p.waitForSavedGame().Moves, "A")

	// A lap of 19 refills its pit and earns another move, so a second click could play it.
	s.setSettings(instant)
	p.visit(s.newGame(`"rules": "kalah:seeds=19", `+twoPeople, "").path())
	equal(t, "A can be played twice", p.play("A").View.Legal[0], 'A')
	p.clickWith(pit('A'), chromedp.ClickCount(2))
	equal(t, "the moves after a double click", p.play("C").Moves, "AC")
}

func TestSoundsAndMute(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant"}`)
	p := s.open(s.newGame(twoPeople, "").path(), desktop)
	p.play("A")
	p.waitUntil(`probe.sounds > 0`)
	p.click("Mute")
	before := evaluate[int](p, `probe.sounds`)
	p.play("a")
	equal(t, "sounds after muting", evaluate[int](p, `probe.sounds`), before)
}
