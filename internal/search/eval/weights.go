package eval

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

//go:generate go run ./traineffort
//go:generate go run ../../../cmd/sower train awari --random-seed 1 --out weights/awari.value
//go:generate go run ../../../cmd/sower train awele --random-seed 1 --out weights/awele.value
//go:generate go run ../../../cmd/sower train kalah --random-seed 1 --out weights/kalah.value
//go:generate go run ../../../cmd/sower train oware --random-seed 1 --out weights/oware.value

//go:embed weights
var weightFiles embed.FS

var unpacked sync.Map // of *Net, by file name

// The endings of the names of weights files.
const (
	ValueSuffix  = ".value"
	EffortSuffix = ".effort"
)

// builtIn returns nil if there is no such file.
func builtIn(name string) *Net {
	entry, found := unpacked.Load(name)
	if !found {
		file, err := weightFiles.Open("weights/" + name)
		if err != nil {
			return nil
		}
		net, _ := decode(file) // a test reads them all
		entry, _ = unpacked.LoadOrStore(name, net)
	}
	net, _ := entry.(*Net)
	return net
}

// builtInName names the built-in weights of a game that plays much like this one, if any.
func builtInName(t *packed.Traits) string {
	switch {
	case t.Pits != NetPits || t.Relay || t.SownStore == (t.Capture == packed.Run):
		return ""
	case t.Capture == packed.Run && t.MustCross:
		return "awele"
	case t.Capture == packed.Run:
		return "oware"
	case t.Capture == packed.Facing:
		return "awari"
	}
	return "kalah"
}

// TrainedPath returns where a data folder keeps the weights trained for some rules.
// The name has no colon, which Windows refuses.
func TrainedPath(data string, rules mancala.Rules) string {
	return filepath.Join(data, "weights", strings.ReplaceAll(rules.String(), ":", ",")+ValueSuffix)
}

// Trained returns the evaluator trained for some rules in a data folder. If there is
// none, or with an error, it returns the built-in one.
func Trained(data string, rules mancala.Rules) (Evaluator, error) {
	if data == "" || rules.Pits() > NetPits {
		return For(rules), nil
	}
	path := TrainedPath(data, rules)
	net, err := readValueNet(path)
	values := i18n.Values{"path": path, "rules": rules}
	switch {
	case err == nil:
		return Evaluator{net: net}, nil
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case errors.Is(err, errNewer):
		err = i18n.NewError("weights-newer", values)
	case errors.Is(err, errDamaged):
		err = i18n.NewError("weights-damaged", values)
	}
	return For(rules), err
}

func readValueNet(path string) (*Net, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	net, err := decode(file)
	if err == nil && net.shape != valueShape(net.banks) {
		err = errDamaged
	}
	return net, err
}
