package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSkillsAreSpacedByStrength(t *testing.T) {
	measured := skills{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1}
	for _, c := range []struct {
		steps [9]float64
		want  skills
	}{
		{[9]float64{200, 50, 50, 100, 100, 100, 100, 100, 100}, skills{0, 0.05, 0.1, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1}},
		{[9]float64{380, 380, 380, 380, 380, 380, 380, 380, 380}, skills{0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45}},
	} {
		for i, got := range evenlySpaced(measured, c.steps) {
			if math.Abs(got-c.want[i]) > 1e-9 {
				t.Errorf("after steps of %v, rung %d has %v, want %v", c.steps, i+1, got, c.want[i])
			}
		}
	}
}

func TestAgreementIsCountedForEachPlayersBand(t *testing.T) {
	// C is the only move that scores in the first position, and North has no rating.
	const game = "[Variant \"oware\"]\n[SouthElo \"1400\"]\n[FEN \"1-1-4-0-0-0-2-1-1-5-5-5-11-12-S\"]\n\nC d *\n"
	path := filepath.Join(t.TempDir(), "games.ogn")
	if err := os.WriteFile(path, []byte(game), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := agree(t.Context(), &out, path)
	rows := strings.Split(strings.TrimSpace(out.String()), "\n")
	if err != nil || len(rows) != 2 || !strings.HasPrefix(rows[1], "| 1400 to 1699 | 1 |") || strings.Split(rows[1], "|")[4] != " 100.0 " {
		t.Errorf("got %s (%v)", &out, err)
	}
}
