package browsertest

import (
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func (p *tab) shot(what string) {
	time.Sleep(400*time.Millisecond)
	b, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
	check(p.t, err)
	os.WriteFile("/tmp/w/board/s/"+what+".png", b, 0o644)
}





func TestZShots(t *testing.T) {
	s := serve(t, instant).withArtwork()
	p := s.newTab(narrow)
	p.visit("/analysis?rules=bao&moves=A6L+a6R+A4R+a6R")
	p.waitFor("[data-badge~=value]")
	p.shot("n1")
	p.click(pitNamed("A5"))
	p.shot("n2")
	p.visit(s.gameAt("bao", "").path())
	p.waitForSavedGame()
	p.shot("n3")
	p.visit(s.gameAt("congkak", withClosedPits).path())
	p.waitForSavedGame()
	p.shot("n4")
	p.visit("/pick?rules=bao")
	p.waitFor(".diagram")
	p.shot("n5")
}
