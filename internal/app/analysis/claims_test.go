package analysis_test

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestClaimsAndEvenCapturesAreExplained(t *testing.T) {
	move := mancala.NewMove(mancala.South, 2)
	for _, c := range []struct{ position, preview, cues, claimed string }{
		{"1-1-2-5-1-1-9-9-S", "Captures 6 seeds.", "the last seed made 6, an even number", ""},
		{"1-1-2-2-1-1-9-9-S", "Makes 3 and claims that pit.", "South takes them and claims the pit", "a"},
		{"1-1-2-2-X-1-9-9-S", "a player claims only once", "South has claimed a pit already", "b"},
		{"1-1-4-1-1-2-9-9-S", "the last pit cannot be claimed", "the last pit of a row cannot be claimed", ""},
		{"X-1-2-2-1-1-9-9-S", "has claimed the same number", "the pit with the same number", ""},
		{
			"X-1-5-1-X-1-9-9-S", "Gains 1 seed in the claimed pit. Gives the opponent 1 seed.",
			"South gets 1 seed from the claimed pit. North gets 1 seed", "b",
		},
	} {
		game := testkit.Game(t, "toguz:pits=3", c.position)
		preview := analysis.PreviewOf(i18n.English, game, move).Text
		testkit.Play(t, game, move)
		view, cues := analysis.NamedView(i18n.English, analysis.Names{}, game), ""
		for _, cue := range view.Last.Cues {
			cues += cue.Text
		}
		if !strings.Contains(preview, c.preview) || !strings.Contains(cues, c.cues) || view.Board.North.Claimed != c.claimed || len(view.Notation) != 1 {
			t.Errorf("%s: got %q, %q and %+v", c.position, preview, cues, view.Board)
		}
	}
}
