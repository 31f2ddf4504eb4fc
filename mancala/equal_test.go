package mancala_test

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

func TestEqualRulesAreOneGameWhateverTheirName(t *testing.T) {
	for text, want := range map[string]string{
		"awari:capture=both":            "kalah",
		"awari:capture=both,seeds=6":    "kalah:seeds=6",
		"kalah:capture=always":          "kalah:capture=always",
		"awari:capture=always":          "awari:capture=always",
		"toguz:pits=5,seeds=5,claim=no": "bestemshe",
	} {
		rules := testkit.Rules(t, text)
		if got := rules.Simplified(); got.String() != want || !got.Equal(rules) {
			t.Errorf("%s is simplified to %s, want %s", text, got, want)
		}
	}
	if testkit.Rules(t, "awari").Equal(testkit.Rules(t, "kalah")) {
		t.Error("Awari equals Kalah")
	}
}
