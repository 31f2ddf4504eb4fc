//go:build !site

package eval

import (
	"embed"
	"io"
	"io/fs"
)

//go:embed weights
var weightFiles embed.FS

// BuiltInFiles returns the folder "weights", which the static site serves beside its engine.
func BuiltInFiles() fs.FS { return weightFiles }

// FetchWeightsWith does nothing, since this build holds its weights.
func FetchWeightsWith(func(name string) (io.Reader, error)) {}

func openBuiltIn(name string) (io.Reader, error) { return weightFiles.Open(name) }
