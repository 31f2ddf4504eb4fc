package eval

import (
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
//go:generate go run ../../../cmd/sower train toguz --positions 120000000 --random-seed 1 --out weights/toguz.value
//go:generate go run ../../../cmd/sower train bestemshe --positions 30000000 --random-seed 1 --out weights/bestemshe.value
//go:generate go run ../../../cmd/sower train mangala --positions 40000000 --random-seed 1 --out weights/mangala.value
//go:generate go run ../../../cmd/sower train avalanche --positions 20000000 --random-seed 1 --out weights/avalanche.value
//go:generate go run ../../../cmd/sower train kalah:pits=8 --positions 40000000 --random-seed 1 --out weights/kalah-8.value
//go:generate go run ../../../cmd/sower train congkak --positions 10000000 --random-seed 1 --out weights/congkak.value
//go:generate go run ../../../cmd/sower train pallanguzhi --positions 15000000 --random-seed 1 --out weights/pallanguzhi.value
//go:generate go run ../../../cmd/sower train bao --positions 40000000 --random-seed 1 --out weights/bao.value

var builtInCache sync.Map // of *Net, by file name

// The endings of the names of weights files.
const (
	ValueSuffix  = ".value"
	EffortSuffix = ".effort"
)

// builtIn returns nil if there is no such file.
func builtIn(name string) *Net {
	entry, found := builtInCache.Load(name)
	if !found {
		file, err := openBuiltIn("weights/" + name)
		if err != nil {
			return nil
		}
		net, _ := decode(file) // a test reads them all
		entry, _ = builtInCache.LoadOrStore(name, net)
	}
	net, _ := entry.(*Net)
	return net
}

// builtInName returns the name of the six-pit weights whose game plays most like this one, or "".
func builtInName(t *packed.Traits) string {
	switch runs := t.RunFrom > 0; {
	case t.Pits != NetPits || t.Relay || t.LapByLap() || t.KeepOrigin || t.Even || t.SownStore == runs:
		return ""
	case runs && t.MustCross:
		return "awele"
	case runs:
		return "oware"
	case t.Facing == mancala.FacingOnly:
		return "awari"
	}
	return "kalah"
}

// exactRuleWeights are the weights that suit only the rules that they were trained for, apart
// from the options that training ignores and a seed or two more or less in each pit.
var exactRuleWeights = map[string]string{
	"toguz": "toguz", "bestemshe": "bestemshe", "mangala": "mangala", "avalanche": "avalanche", "kalah:pits=8": "kalah-8",
	"congkak": "congkak", "pallanguzhi": "pallanguzhi",
}

// valueName names the built-in value weights for the given rules, if any.
func valueName(rules mancala.Rules) string {
	traitsOf := func(rules mancala.Rules) packed.Traits {
		traits := packed.TraitsOf(rules)
		traits.Majority, traits.PathDependent = false, false
		return traits
	}
	traits := traitsOf(rules)
	for text, name := range exactRuleWeights {
		trained, _ := mancala.ParseRules(text) // a test finds them all
		if more := rules.Seeds() - trained.Seeds(); -1 <= more && more <= 2 && traitsOf(trained) == traits {
			return name
		}
	}
	return builtInName(&traits)
}

// TrainedPath returns where a data folder keeps the weights trained for the given rules: the file
// that it has under their own name or else under that of equal rules. A new file gets the
// simplest name. No name has a colon, which Windows refuses.
func TrainedPath(data string, rules mancala.Rules) string {
	pathOf := func(name mancala.Rules) string {
		return filepath.Join(data, "weights", strings.ReplaceAll(name.String(), ":", ",")+ValueSuffix)
	}
	for _, name := range append([]mancala.Rules{rules}, rules.Equivalents()...) {
		if _, err := os.Stat(pathOf(name)); err == nil {
			return pathOf(name)
		}
	}
	return pathOf(rules.Simplified())
}

// Trained returns the evaluator trained for the given rules in a data folder. If there is none,
// or with an error, it returns the built-in one.
func Trained(data string, rules mancala.Rules) (Evaluator, error) {
	net, err := trainedNet(data, rules)
	if net == nil {
		return For(rules), err
	}
	return Evaluator{HeuristicFor(rules), net}, nil
}

// trainedNet returns nil if a data folder has no weights for the rules, or with an error.
func trainedNet(data string, rules mancala.Rules) (*Net, error) {
	if data == "" {
		return nil, nil
	}
	path := TrainedPath(data, rules)
	net, err := readValueNet(path, rules)
	values := i18n.Values{"path": path, "rules": rules}
	switch {
	case err == nil:
		return net, nil
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	case errors.Is(err, errNewer):
		err = i18n.NewError("weights-newer", values)
	case errors.Is(err, errDamaged):
		err = i18n.NewError("weights-damaged", values)
	}
	return nil, err
}

func readValueNet(path string, rules mancala.Rules) (*Net, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	net, err := decode(file)
	if err == nil && !net.estimatesValues(rules) {
		err = errDamaged
	}
	return net, err
}

func (s *shape) estimatesValues(rules mancala.Rules) bool {
	if rules.FourRows() {
		return s.estimatesChances()
	}
	if s.general() {
		return s.pits == rules.Pits()
	}
	return *s == valueShape(s.banks) && rules.Pits() <= NetPits
}
