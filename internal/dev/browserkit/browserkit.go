// Package browserkit has what the tests in Chromium and those in WebKit share: a running Sower,
// a published static site, and the script that looks at the page.
package browserkit

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"
)

// Probe is a script that defines window.probe, through which tests find and read what is on the page.
//
//go:embed probe.js
var Probe string

// HideArtwork is a script that hides the wood and the seeds, whose painting without a graphics card
// would take half of each test's time. The counts, marks and controls stay.
const HideArtwork = `
	document.adoptedStyleSheets = [new CSSStyleSheet()];
	document.adoptedStyleSheets[0].replaceSync(".slab, svg.seeds { display: none !important }");`

// WaitTimeout is long because it only matters when a test fails or the machine is busy.
// SOWER_TEST_TIMEOUT=5s makes failures quick.
var WaitTimeout = cmp.Or(duration(os.Getenv("SOWER_TEST_TIMEOUT")), 40*time.Second)

func duration(text string) time.Duration {
	parsed, _ := time.ParseDuration(text) // zero if it is not set
	return parsed
}

// SkipUnlessCI skips a test when a tool is missing, except in CI, where nothing may go untested.
func SkipUnlessCI(t *testing.T, reason error) {
	t.Helper()
	if ci := os.Getenv("CI"); ci != "" && ci != "false" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Script fills each %s of some JavaScript with a value as JSON.
func Script(t *testing.T, code string, values ...any) string {
	t.Helper()
	literals := make([]any, len(values))
	for i, value := range values {
		text, err := json.Marshal(value)
		Check(t, err)
		literals[i] = text
	}
	return fmt.Sprintf(code, literals...)
}

// Check ends a test if there is an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
