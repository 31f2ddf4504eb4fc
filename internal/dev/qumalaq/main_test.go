package main

import (
	"bufio"
	"strings"
	"testing"
)

func TestItRelaysPositionsAndMoves(t *testing.T) {
	var asked, said strings.Builder
	p := peer{&asked, bufio.NewScanner(strings.NewReader("ready\nbestmove 3 score 0\nready\nterminal black_win\n"))}
	err := p.relay(t.Context(), strings.NewReader(
		"position fen 1-X-3-4-5-6-7-8-9-9-8-7-6-X-4-3-2-1-40-39-N\ngo movetime 100\n"+
			"position fen 1-0-0-0-0-0-0-0-9-0-0-0-0-0-0-0-0-0-72-80-S\ngo movetime 5\n"), &said)
	if want := "go time 100 pos 1,0,3,4,5,6,7,8,9/9,8,7,6,0,4,3,2,1/40,39/4,1/1\n"; err != nil || !strings.Contains(asked.String(), want) {
		t.Errorf("it asked %q (%v)", asked.String(), err)
	}
	if want := "bestmove d\nbestmove A\n"; said.String() != want { // A leaves North without a move, and wins
		t.Errorf("it said %q, want %q", said.String(), want)
	}
}
