// Package eval guesses what a position is worth to the side to move, and learns to
// do so by self-play. A guess may order moves or pick a threshold; it proves nothing.
package eval

import (
	"embed"
	"os"
	"sync"

	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/mancala"
)

//go:generate go run ./fitweights

// Seed is one seed in the unit of every estimate.
const Seed = 64

// Fitted lists the rules that have weights, by the name of their file.
var Fitted = map[string]string{
	"awari":        "awari",
	"awele":        "awele",
	"kalah":        "kalah",
	"kalah-always": "kalah:capture=always",
	"oware":        "oware",
}

//go:embed weights
var weightFiles embed.FS

var loaded sync.Map // of *Net, by name

// Evaluator estimates the mover's net gain from a position on.
type Evaluator struct {
	net     *Net // nil where no weights suit the rules
	rowSeed int  // without a net: what a seed more in the mover's row is worth
}

// For returns the evaluator that suits some rules best.
func For(rules mancala.Rules) Evaluator {
	traits := packed.TraitsOf(rules)
	general := Evaluator{rowSeed: (traits.Sweep(0, 1) - traits.Sweep(1, 0)) * -Seed / 8}
	general.net = load(nearestFitted(&traits) + ValueSuffix)
	return general
}

// The endings of the names of weights files.
const (
	ValueSuffix  = ".value"
	EffortSuffix = ".effort"
)

// load returns nil if there is no such file.
func load(name string) *Net {
	entry, found := loaded.Load(name)
	if !found {
		data, err := weightFiles.ReadFile("weights/" + name)
		if dir := os.Getenv("ZZW"); dir != "" {
			data, err = os.ReadFile(dir + "/" + name)
		}
		if err != nil {
			return nil
		}
		entry, _ = loaded.LoadOrStore(name, decode(data))
	}
	net, _ := entry.(*Net)
	return net
}

// nearestFitted names the weights of a game that plays much like this one, if any.
func nearestFitted(t *packed.Traits) string {
	switch {
	case t.Pits != netPits || t.Relay || t.SownStore == (t.Capture == packed.Run):
		return ""
	case t.Capture == packed.Run && t.MustCross:
		return "awele"
	case t.Capture == packed.Run:
		return "oware"
	case t.Capture == packed.Facing:
		return "awari"
	case t.Capture == packed.Always:
		return "kalah-always"
	}
	return "kalah"
}

// Value returns the estimate for a position that is not over.
func (e Evaluator) Value(p packed.Rows) int {
	if e.net == nil {
		return e.rowSeed * (p.Own.Sum() - p.Opp.Sum())
	}
	value, _ := e.net.pass(p, 0, 1)
	return int(value) / (weightScale * weightScale / Seed)
}
