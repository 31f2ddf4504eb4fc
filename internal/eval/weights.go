package eval

import (
	"embed"
	"sync"

	"github.com/sower/sower/internal/packed"
)

//go:generate go run ./fitweights

//go:embed weights
var weightFiles embed.FS

var loaded sync.Map // of *Net, by file name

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
