package browsertest

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

// watchSowing notes when a finger lifts, the first frame after the board answers it, and every frame of the sowing.
const watchSowing = `(() => {
	const timing = (window.timing = {frames: []});
	const board = document.querySelector(".board");
	addEventListener("pointerup", ({timeStamp}) => (timing.tapped = timeStamp), {once: true, capture: true});
	const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
	const answered = new MutationObserver(() => {
		if (timing.tapped === undefined) return;
		answered.disconnect();
		afterPaint(() => (timing.answer = performance.now() - timing.tapped));
	});
	answered.observe(board, {subtree: true, childList: true, attributes: true});
	const frame = (now) => {
		if (document.querySelector(".seed.held")) timing.frames.push(now);
		else if (timing.frames.length > 0) return (timing.rate = (1000 * (timing.frames.length - 1)) / (timing.frames.at(-1) - timing.frames[0]));
		requestAnimationFrame(frame);
	};
	requestAnimationFrame(frame);
	return true })()`

// This measures, and so runs only when asked, on a machine that is otherwise idle.
func TestSowingFigures(t *testing.T) {
	if os.Getenv("SOWER_FIGURES") == "" {
		t.Skip("set SOWER_FIGURES=1 to measure")
	}
	s := serve(t, `{"sound": false}`).withArtwork()
	p := s.newTab(upright)
	for _, game := range [][2]string{{"kalah", "FaEb"}, {"toguz", "GaIc"}} {
		p.visit(s.newGame(`"rules": "`+game[0]+`", `+twoPeople, "").path())
		command(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
		for _, move := range game[1] {
			p.waitForSavedGame()
			evaluate[bool](p, watchSowing)
			p.click(pit(move))
			rate := evaluate[float64](p, `new Promise((resolve) => setInterval(() => timing.rate && resolve(timing.rate), 500))`)
			t.Logf("%s, pit %c: the tap is answered in %.0f ms, and the sowing has %.0f frames a second", game[0], move, evaluate[float64](p, `timing.answer`), rate)
		}
	}
}
