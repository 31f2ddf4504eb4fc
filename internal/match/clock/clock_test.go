package clock

import (
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "10+0.1", "60": "60+0", ".5 + .005": "0.5+0.005", "86400+1": "86400+1",
		"": "", "0+1": "", "-1": "", "10+": "", "10s": "", "1e3": "", "NaN": "", "10+0,1": "", "40/60": "", "86401": "", "1+0.0001": "",
	} {
		if control, err := Parse(text); control.String() != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %s, %v", text, control, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("10+0.1")
	f.Fuzz(func(t *testing.T, text string) {
		if control, err := Parse(text); err == nil {
			if again, err := Parse(control.String()); err != nil || again != control {
				t.Fatalf("%v came back as %v, %v", control, again, err)
			}
		}
	})
}

func TestTheIncrementComesTooLateForAFallenFlag(t *testing.T) {
	clocks := Control{time.Second, time.Minute}.Start()
	if clocks.Charge(mancala.North, time.Second+1) == nil || clocks.Charge(mancala.South, time.Second) != nil || clocks.Left != [2]time.Duration{time.Minute, time.Second} {
		t.Errorf("got %v", clocks.Left)
	}
}

func TestAPlanOutlastsALongGameOfHardMoves(t *testing.T) {
	position := testkit.Rules(t, "oware").Start()
	for _, control := range []Control{{time.Second, 0}, {10 * time.Second, time.Second / 10}, {time.Second / 10, time.Second}, {time.Hour, 0}} {
		clocks := control.Start()
		for move := range 200 {
			plan := clocks.Plan(position, 0)
			if err := clocks.Charge(mancala.South, max(plan.Most, 0)+time.Millisecond); err != nil || plan.Usual > plan.Most && plan.Usual > 0 {
				t.Fatalf("%s, move %d: %v, %v", control, move, plan, err)
			}
		}
	}
}
