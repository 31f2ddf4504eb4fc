package player_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/player"
)

func namesIn(list string) ([]string, error) {
	specs, err := player.ReadList(strings.NewReader(list), 20)
	var players []*player.Player
	for _, spec := range specs {
		players = append(players, player.New(spec, engine.Resources{}))
	}
	return player.Names(players), err
}

func TestListedPlayersAreToldApart(t *testing.T) {
	for list, want := range map[string]string{
		"\ufeff# The class\r\n\r\n 4 \r\n4\r\n4,name=Sower 4 #1": `["Sower 4 #1 #1" "Sower 4 #2" "Sower 4 #1 #3"] <nil>`,
		"kgp:python3 -u list.go x\nkgp:ama/run\nuci:kofi/run\n":  `["list.go" "ama/run" "kofi/run"] <nil>`,
		"4\n\nkgp,nodes=1:x":  `[] line 3: unknown player setting "nodes=1"; this player takes time, margin, name, transport`,
		"kgp,transport=udp:x": `[] line 1: transport cannot be "udp"; use one of tcp, websocket`,
	} {
		if names, err := namesIn(list); fmt.Sprintf("%q %v", names, err) != want {
			t.Errorf("%q: got %q, %v", list, names, err)
		}
	}
}

// FuzzReadList checks that any list gives names that differ and are fit for a terminal.
func FuzzReadList(f *testing.F) {
	f.Add("4\n4\n# remark\nkgp,name='a,b',transport=websocket:python3 a.py\nuci,option.A=1:\x1b")
	f.Fuzz(func(t *testing.T, list string) {
		names, _ := namesIn(list)
		if len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) || strings.ContainsAny(strings.Join(names, ""), "\x1b\r\n\u202e") {
			t.Fatalf("got %q", names)
		}
	})
}
