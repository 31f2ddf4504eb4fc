package player_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"Greedy":                                   "1 {0s 0 0} [] [] 0s",
		"8,time=1s, Nodes = 500":                   "8 {1s 500 0} [] [] 0s",
		"uci:java -jar a,b:c.jar":                  `uci {0s 0 0} ["java" "-jar" "a,b:c.jar"] [] 0s`,
		`UCI,depth=9,margin=5s:"C:\My Games\e" ""`: `uci {0s 0 9} ["C:\\My Games\\e" ""] [] 5s`,
		`uci,option.Hash Size=64,option.Rules='kalah:seeds=6,pits=4',option.Clear:e "it's"`: `uci {0s 0 0} ["e" "it's"] ` +
			"[{Hash Size 64} {Rules kalah:seeds=6,pits=4} {Clear }] 0s",
	} {
		spec, err := player.Parse(text)
		got := fmt.Sprintf("%s %v %q %v %v", spec.Kind(), spec.Limits, spec.Program.Command, spec.Program.Options, spec.Program.Margin)
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                       `unknown player ""`,
		"13,time=1s":             `unknown player "13"; use one of 0, easy, 1`,
		"4:engine":               `unknown player "4:engine"`,
		"uci":                    "needs a command",
		"uci,time=1s: ":          "needs a command",
		`uci:"a b`:               "never closed",
		"4,option.Hash=1":        "this player takes time, nodes, eval, name",
		"4,threads=2":            "this player takes time, nodes, eval, name",
		"expert,threads=0":       `threads cannot be "0"`,
		`expert,data=C:\absent`:  "name a folder that exists",
		"4,eval=luck":            `eval cannot be "luck"; use one of stores, own, rows, mobility, learned`,
		"easy,eval=rows":         "this player takes time, nodes, name",
		"4,nodes=0":              `nodes cannot be "0"`,
		"uci,time:e":             `time cannot be ""`,
		"uci,option.A=1\nquit:e": "unknown player setting",
	} {
		if _, err := player.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOwnLimitsReplaceTheCommandsAndShowInTheName(t *testing.T) {
	for text, want := range map[string]string{
		"4":                    "Sower 4 {1s 0 0}",
		"4,nodes=9":            "Sower 4 (nodes=9) {0s 9 0}",
		"4,name=Ama,time=10ms": "Ama {10ms 0 0}",
	} {
		spec, err := player.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		p, err := player.Start(t.Context(), spec.Within(uci.Limits{Time: time.Second}), engine.Resources{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(p.Name(), " ", p.Limits); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
