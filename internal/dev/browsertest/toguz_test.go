package browsertest

import "testing"

// beforeAClaim is a game of Toguz kumalak in which North's last pit is about to claim South's first.
const beforeAClaim = "HfEcCaGiHbFiAhC"

func TestToguzOnAPhone(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "toguz", "north": {"player": "human"}`, beforeAClaim).path(), upright)
	p.waitForCount(".claim", 0)
	p.play("i")
	p.waitForCount(".claim.north", 1)
	p.waitForAnnouncement("claims the pit")
	p.waitUntil(`document.querySelector('[data-pit="A"]').ariaLabel.includes("claimed by North")`)
	p.waitUntil(`[...document.querySelectorAll(".count")].slice(0, -2).every((c) => c.matches(".odd") === Boolean(c.textContent & 1))`)
	p.waitUntil(`[...document.querySelectorAll(".pit")].every((pit) => Math.min(pit.offsetWidth, pit.offsetHeight) >= 24)`)
	p.resize(desktop)
	p.waitForText(".moves ol", "87(10)")
	p.waitForText(".moves ol", "91X")
}

func TestToguzIsStudiedAndSetUpInItsOwnNotation(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=toguz&moves=H(Gi)f", desktop)
	p.waitForText(".tree .variation", "76(10)")
	p.waitForText(".tree", "66(10)")
	p.visit("/analysis?rules=toguz&edit=toguz:pits%3D3+1-1-1-1-1-1-0-0-S")
	p.click("Claimed pit")
	p.waitForCount(".claim.north", 1)
	p.click(".keypad button:nth-child(2)", "Claimed pit", "Analyse")
	p.waitForText(".total", "second claimed pit")
}
