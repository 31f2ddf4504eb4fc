package eval

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
)

func TestBuiltInWeightsRoundTripAndStaySmall(t *testing.T) {
	names, _ := fs.Glob(weightFiles, "weights/*")
	largest := 0
	for _, name := range names {
		data, _ := weightFiles.ReadFile(name)
		largest = max(largest, len(data))
		net := builtIn(filepath.Base(name))
		if net == nil || !net.general() && net.shape != map[string]shape{ValueSuffix: valueShape(net.banks), EffortSuffix: effortShape}[filepath.Ext(name)] {
			t.Fatalf("%s is not a net of its kind", name)
		}
		if again, err := decode(bytes.NewReader(net.Encode())); err != nil || !slices.Equal(again.rows, net.rows) {
			t.Errorf("%s does not round-trip (%v)", name, err)
		}
	}
	if largest == 0 || largest >= 300e3 {
		t.Errorf("the largest file has %d bytes", largest)
	}
}

func unzipped(t *testing.T, file []byte) []byte {
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}

// The file was written by the first release, and must give the same estimates for ever.
func TestWeightsThatUsersTrainedStillOpen(t *testing.T) {
	rules := testkit.Rules(t, "awele:pits=4")
	e, err := Trained(filepath.Join("testdata", "v1"), rules)
	if err != nil || !e.HasWeights() {
		t.Fatal(err)
	}
	file, err := os.ReadFile(TrainedPath(filepath.Join("testdata", "v1"), rules))
	if err != nil || !bytes.Equal(unzipped(t, e.net.Encode()), unzipped(t, file)) {
		t.Errorf("not every weight was read as it was written (%v)", err)
	}
	for position, want := range map[string]int{"4-4-4-4-4-4-4-4-0-0-S": 2, "0-1-9-2-1-0-0-5-0-0-N": -1010} {
		if value := e.Value(packed.NewNarrow(rules).Load(testkit.Game(t, rules.String(), position).Position())); value != want {
			t.Errorf("%s: got %d, want %d", position, value, want)
		}
	}
}

// Likewise for the first general net.
func TestGeneralWeightsThatUsersTrainedStillOpen(t *testing.T) {
	rules := testkit.Rules(t, "toguz:pits=2")
	e, err := Trained(filepath.Join("testdata", "v2"), rules)
	if err != nil || !e.SupportsEveryBoard() {
		t.Fatal(err)
	}
	for position, want := range map[string][2]int{"9-9-9-9-0-0-S": {-908, 282}, "X-40-3-1-0-0-N": {957, 1}} {
		if value, doubt := e.Toguz(packed.NewToguz(rules).Load(testkit.Game(t, rules.String(), position).Position())); [2]int{value, doubt} != want {
			t.Errorf("%s: got %d and %d, want %d", position, value, doubt, want)
		}
	}
}

func TestABadWeightsFileIsNamedAndPassedOver(t *testing.T) {
	rules, data := testkit.Rules(t, "kalah:seeds=6"), t.TempDir()
	if e, err := Trained(data, rules); err != nil || e != For(rules) {
		t.Fatalf("with no file: %v", err)
	}
	zipped := func(text string) []byte {
		var file bytes.Buffer
		packer := gzip.NewWriter(&file)
		if _, err := packer.Write([]byte(text)); err != nil || packer.Close() != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	sound, path := For(rules).net.Encode(), TrainedPath(data, rules)
	flipped := slices.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":        {nil, "is damaged"},
		"cut short":    {sound[:len(sound)-1], "is damaged"},
		"flipped":      {flipped, "is damaged"},
		"foreign":      {zipped("a shopping list"), "is damaged"},
		"no weights":   {zipped(signature + "\x01\x08\xff\xff"), "is damaged"},
		"another kind": {builtIn("kalah" + EffortSuffix).Encode(), "is damaged"},
		"no groups":    {zipped(signature + "\x02\x01\x01\x06\x00"), "is damaged"},
		"other pits":   {newNet(generalShape(testkit.Rules(t, "toguz"), 1)).Encode(), "is damaged"},
		"newer":        {zipped(signature + "\x03\x01\x01\x01"), "is from a newer Sower"},
	} {
		if err := os.WriteFile(path, c.file, 0o600); err != nil {
			t.Fatal(err)
		}
		if e, err := Trained(data, rules); err == nil || !strings.Contains(err.Error(), path+" "+c.want) || e != For(rules) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
