package analysis

import (
	"maps"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestACueCanSpeakToEitherPlayer(t *testing.T) {
	cues := NamedView(i18n.English, Names{}, played(t, "kalah", "1-0-0-0-0-1-2-0-0-0-0-0-0-0-N", "a")).Last.Cues
	if len(cues) != 0 {
		t.Errorf("a quiet move has the cues %v", cues)
	}
	cues = NamedView(i18n.English, Names{}, played(t, "kalah", "0-0-0-0-0-1-2-0-0-0-0-0-0-0-S", "F")).Last.Cues
	want := map[string]string{
		"south": "Your row is empty, so the game ends. North collects 2 seeds.",
		"north": "South’s row is empty, so the game ends. You collect 2 seeds.",
	}
	if got := cues[len(cues)-1].You; !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNoCueNamesThePlayerThatItSpeaksTo(t *testing.T) {
	random, names := testkit.NewRandom(t, 26), Names{"@south", "@north"}
	for round := range testkit.Fewer(96) {
		game, lang := mancala.NewGame(mancala.Games()[round%len(mancala.Games())]), i18n.Languages()[round/8%len(i18n.Languages())]
		for !game.Over() {
			random.PlayOn(game, 1)
			for _, cue := range lastStep(lang, names, game).Cues {
				for _, side := range sides {
					text, personal := cue.You[side.String()]
					if !personal {
						text = cue.Text
					}
					if strings.Contains(text, names[side]) || strings.Contains(text, "cue.") || strings.Contains(text, "{") {
						t.Fatalf("%s is told %q", side, text)
					}
				}
			}
		}
	}
}

func TestARelayChainSaysWhatItBanks(t *testing.T) {
	game := played(t, "avalanche", "start", "FC")
	cues := NamedView(i18n.English, Names{}, game).Last.Cues
	if got, want := cues[len(cues)-1].You["south"], i18n.English.Count("cue.you.banked", game.Position().Store(mancala.South)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
