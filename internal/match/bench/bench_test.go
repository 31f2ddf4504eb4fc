package bench

import (
	"fmt"
	"testing"
)

func TestBothBoardsDoTheSameWork(t *testing.T) {
	narrow, err := LevelGame(t.Context(), 4, false)
	if err != nil {
		t.Fatal(err)
	}
	wide, err := LevelGame(t.Context(), 4, true)
	if err != nil || narrow.Nodes == 0 || wide.Nodes != narrow.Nodes || wide.Positions != narrow.Positions {
		t.Errorf("got %+v and %+v, %v", narrow, wide, err)
	}
}

func BenchmarkLevelGame(b *testing.B) {
	for _, seeds := range Seeds() {
		for _, board := range []string{"packed", "wide"} {
			b.Run(fmt.Sprintf("seeds=%d/board=%s", seeds, board), func(b *testing.B) {
				var total Run
				for b.Loop() {
					run, err := LevelGame(b.Context(), seeds, board == "wide")
					if err != nil {
						b.Fatal(err)
					}
					total = total.Add(run)
				}
				b.ReportMetric(total.Speed()/1e6, "Mmoves/s")
				b.ReportMetric(total.Slowest.Seconds()*1e3, "slowest-ms")
			})
		}
	}
}
