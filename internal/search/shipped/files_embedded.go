//go:build !site

package shipped

import (
	"embed"
	"io"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files returns the folders that the static site serves beside its engine.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "files") // the name is valid
	return files
}

// FetchWith does nothing, since this build holds its files.
func FetchWith(func(name string) (io.Reader, error)) {}

func openBuiltIn(name string) (io.Reader, error) { return Files().Open(name) }
