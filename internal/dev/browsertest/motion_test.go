package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// watch starts to collect the values of some JavaScript, and returns a way to get them.
func (p *tab) watch(look string) func() []string {
	p.t.Helper()
	ask[bool](p, `probe.watch(() => `+look+`), true`)
	return func() []string { return ask[[]string](p, `probe.seen`) }
}

func TestSeedsTravelPitByPitAndStayWhereTheyFell(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "fast", "sound": false}`).paint()
	p := s.open(s.newGame(`"rules": "awari", `+twoPeople, "").path(), desktop)
	p.agrees()
	const places = `probe.all(".seed").map((seed) => seed.style.transform)`
	before := ask[[]string](p, places)
	seen := p.watch(`probe.counts().slice(0, 11)`)
	p.play("A")
	want := "0-4-4-4-4-4 0-5-4-4-4-4 0-5-5-4-4-4 0-5-5-5-4-4 0-5-5-5-5-4"
	equal(t, "South's row", strings.TrimPrefix(strings.Join(seen(), " "), "4-4-4-4-4-4 "), want)
	moved := slices.DeleteFunc(ask[[]string](p, places), func(place string) bool { return slices.Contains(before, place) })
	equal(t, "seeds in new places", len(moved), 4)

	p.prefer("prefers-reduced-motion", "reduce")
	p.settle()
	seen = p.watch(`probe.counts() + " " + document.querySelector(".seeds").getAnimations({subtree: true}).length`)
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
		seen := p.watch(`document.querySelector(".cue")?.dataset.cue`)
		p.play(c.move)
		if !slices.Contains(seen(), c.cue) {
			t.Errorf("the cues for %s were %q", c.cue, seen())
		}
		p.reads(".story", c.reason)
		p.hears(c.reason)
	}
}

func TestImpatientClicksNeverPlayAStaleMove(t *testing.T) {
	t.Parallel()
	s := serve(t, slow)
	const rules = "kalah:seeds=39" // a sowing that takes seconds
	p := s.open(s.newGame(`"rules": "`+rules+`", `+twoPeople, "").path(), desktop)
	p.agrees()
	p.click(pit('A'))
	p.reads(".headline", "Sowing")
	seen := p.watch(`probe.counts()`)
	p.click(pit('b'))
	equal(t, "the moves after a click to skip", p.agrees().Moves, "A")
	if frames := len(seen()); frames > 30 {
		t.Errorf("after a click to skip, %d more frames were shown", frames)
	}

	p.click(pit('a'))
	p.reads(".headline", "Sowing")
	p.click("Undo")
	p.shows(rules, "A")
	equal(t, "the moves after undo in mid-sowing", p.agrees().Moves, "A")

	// A lap of 19 refills its pit and earns another move, so a second click could play it.
	s.set(instant)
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
	p.until(`probe.sounds > 0`)
	p.click("Mute")
	before := ask[int](p, `probe.sounds`)
	p.play("a")
	equal(t, "sounds after muting", ask[int](p, `probe.sounds`), before)
}
