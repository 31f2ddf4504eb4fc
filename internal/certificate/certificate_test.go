package certificate

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func check(t testing.TB, file []byte) (Claim, string) {
	claim, err := Check(t.Context(), bytes.NewReader(file), func(float64) {})
	if coded, ok := errors.AsType[i18n.Coded](err); ok {
		return claim, strings.TrimPrefix(coded.Code(), "certificate-")
	} else if err != nil {
		t.Fatal(err)
	}
	return claim, ""
}

func stored(t testing.TB) (file []byte, claim Claim, strategies [2][]byte) {
	file, err := os.ReadFile("testdata/v1/kalah-2.proof")
	if err != nil {
		t.Fatal(err)
	}
	claim, packed, err := read(bytes.NewReader(file))
	for i := 0; err == nil && i < len(packed); i++ {
		steps, _ := gzip.NewReader(bytes.NewReader(packed[i]))
		strategies[i], err = io.ReadAll(steps)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file, claim, strategies
}

// forged returns a certificate whose checksum is right, whatever it says.
func forged(claim Claim, strategies [2][]byte) []byte {
	var file bytes.Buffer
	_ = Write(&file, claim, strategies)
	return file.Bytes()
}

func TestAStoredCertificateHoldsOnlyWhileItIsWhole(t *testing.T) {
	file, _, _ := stored(t)
	if claim, fault := check(t, file); fault != "" || claim.Lower != 6 || claim.Upper != 6 || claim.Position != claim.Rules.Start() {
		t.Fatalf("got %+v, %q", claim, fault)
	}
	for at := range file {
		changed := slices.Clone(file)
		changed[at] ^= 1 << (at % 8)
		for _, spoiled := range [][]byte{changed, file[:at], append(slices.Clone(file), file[at])} {
			if _, fault := check(t, spoiled); fault == "" {
				t.Fatalf("a change at byte %d passed", at)
			}
		}
	}
	if _, fault := check(t, bytes.Replace(file, []byte("certificate 1"), []byte("certificate 2"), 1)); fault != "newer" {
		t.Errorf("got %q", fault)
	}
}

func TestAForgedClaimFails(t *testing.T) {
	_, claim, strategies := stored(t)
	for name, change := range map[string]func(*Claim){
		"more":           func(c *Claim) { c.Lower, c.Upper = 8, 8 },
		"less":           func(c *Claim) { c.Lower, c.Upper = 4, 4 },
		"crossed":        func(c *Claim) { c.Upper = 4 },
		"other rules":    func(c *Claim) { c.Rules = testkit.Rules(t, "kalah:seeds=2,capture=always") },
		"a majority":     func(c *Claim) { c.Rules = testkit.Rules(t, "kalah:seeds=2,majority=yes") },
		"other position": func(c *Claim) { c.Position = testkit.Rules(t, "kalah:seeds=3").Start() },
	} {
		changed := claim
		change(&changed)
		if _, fault := check(t, forged(changed, strategies)); fault == "" {
			t.Errorf("%s passed", name)
		}
	}
	for i, steps := range strategies {
		for _, changed := range [][]byte{steps[:len(steps)-1], append(slices.Clone(steps), BackReference), {BackReference}, bytes.Map(func(r rune) rune { return r & 0x7f }, steps)} {
			both := strategies
			both[i] = changed
			if _, fault := check(t, forged(claim, both)); fault == "" {
				t.Errorf("strategy %d passed with %d of its %d steps", i, len(changed), len(steps))
			}
		}
	}
}

// The two seeds can only go round, so nobody gains.
func TestACircleProvesNoGain(t *testing.T) {
	rules := testkit.Rules(t, "oware:pits=2,majority=no,repetition=nobody")
	position, err := rules.ParsePosition("1-0-1-0-0-0-S")
	if err != nil {
		t.Fatal(err)
	}
	round := []byte{FirstPit | Remember, EveryMove, FirstPit + 1, EveryMove}
	for _, c := range []struct {
		lower int
		steps []byte
		want  string
	}{{0, round, ""}, {1, round, "gap"}, {1, append(slices.Clone(round), BackReference), "gap"}} {
		if _, fault := check(t, forged(Claim{rules, position, c.lower, 2}, [2][]byte{c.steps})); fault != c.want {
			t.Errorf("a gain of %d by %v: got %q", c.lower, c.steps, fault)
		}
	}
}

func TestTheCheckerSharesNoCodeWithTheSearch(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(imports), "sower/mancala") || strings.Contains(string(imports), "sower/internal/search") {
		t.Errorf("it imports %s: %v", imports, err)
	}
}

func FuzzCheck(f *testing.F) {
	_, claim, strategies := stored(f)
	f.Add(int8(6), int8(6), strategies[0], strategies[1])
	f.Fuzz(func(t *testing.T, lower, upper int8, mover, opponent []byte) {
		got, fault := check(t, forged(Claim{claim.Rules, claim.Position, int(lower), int(upper)}, [2][]byte{mover, opponent}))
		if fault == "" && (got.Lower > 6 || got.Upper < 6 || got.Position.Turn() != mancala.South) {
			t.Errorf("%+v passed", got)
		}
	})
}
