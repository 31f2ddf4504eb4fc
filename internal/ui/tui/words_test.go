package tui

import (
	"regexp"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
)

func TestNoLineStartsWithTheMarkThatEndsAPhrase(t *testing.T) {
	stranded := regexp.MustCompile(`\n[;:!?»]|«\n`)
	for key, text := range i18n.French.Messages() {
		for width := 40; width <= usualWidth; width++ {
			if wrapped := Wrap(text, width); stranded.MatchString(wrapped) {
				t.Fatalf("%s in %d columns:\n%s", key, width, wrapped)
			}
		}
	}
}
