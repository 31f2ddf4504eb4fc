//go:build site

package eval

import (
	"io"
	"io/fs"
	"path"
	"strings"
)

var fetchWeights = func(string) (io.Reader, error) { return nil, fs.ErrNotExist }

// FetchWeightsWith says how to get a file such as "weights/kalah.value", the first time that
// a game needs it. The static site's engine holds none, to be small.
func FetchWeightsWith(fetch func(name string) (io.Reader, error)) { fetchWeights = fetch }

func openBuiltIn(name string) (io.Reader, error) {
	if strings.HasPrefix(path.Base(name), ".") { // the name for rules that have no weights
		return nil, fs.ErrNotExist
	}
	return fetchWeights(name)
}
