package browsertest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sower/sower/internal/dev/browserkit"
)

var chromiumNames = []string{
	"chromium", "chromium-browser", "google-chrome", "chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	`C:\Program Files\Google\Chrome\Application\chrome.exe`,
}

var errNoChromium = errors.New("no Chromium was found; install it, or name it in SOWER_CHROMIUM")

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	m.Run()
	closeBrowser()
}

func findChromium() (string, error) {
	if path := os.Getenv("SOWER_CHROMIUM"); path != "" {
		return exec.LookPath(path)
	}
	for _, name := range chromiumNames {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoChromium
}

// sharedBrowser starts the one browser that all tests open their tabs in.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	path, err := findChromium()
	if err != nil {
		return nil, err
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		// Each window would draw a toolbar that costs about as much as the page.
		chromedp.Flag("disable-features", "Translate,PreloadTopChromeWebUI,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"),
		// Without a screen, Chromium would say that there is no mouse to hover with.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2"),
	})
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		_ = chromedp.Cancel(browser) // stop ends a browser that would not close
		stop()
	}
	return browser, chromedp.Do(browser)
})

func browserFor(t *testing.T) context.Context {
	t.Helper()
	browser, err := sharedBrowser()
	if errors.Is(err, errNoChromium) {
		browserkit.SkipUnlessCI(t, err)
	}
	check(t, err)
	return browser
}

var check = browserkit.Check
