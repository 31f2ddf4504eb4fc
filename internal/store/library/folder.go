package library

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/sower/sower/internal/text/i18n"
)

// DefaultDir returns SOWER_DATA, or else Sower's place in the platform's data folder.
func DefaultDir() (string, error) { return defaultDir(runtime.GOOS, os.Getenv) }

func defaultDir(system string, getenv func(string) string) (string, error) {
	base, rest := getenv("HOME"), ".local/share/sower"
	switch {
	case getenv("SOWER_DATA") != "":
		return getenv("SOWER_DATA"), nil
	case system == "windows":
		base, rest = getenv("LOCALAPPDATA"), "Sower"
	case system == "darwin":
		rest = "Library/Application Support/Sower"
	case filepath.IsAbs(getenv("XDG_DATA_HOME")):
		base, rest = getenv("XDG_DATA_HOME"), "sower"
	}
	if base == "" {
		return "", i18n.NewError("library-homeless", nil)
	}
	return filepath.Join(base, filepath.FromSlash(rest)), nil
}

// PrepareDir creates a data folder if need be, and refuses one that is read-only.
func PrepareDir(dir string) error {
	l := &Library{path: filepath.Join(dir, FileName)}
	if err := os.MkdirAll(l.Dir(), 0o700); err != nil {
		return l.explain(err)
	}
	// The permission bits are honoured even for a user whom they do not bind. On
	// Windows they mean nothing for a folder.
	if folder, err := os.Stat(l.Dir()); err == nil && runtime.GOOS != "windows" && folder.Mode()&0o222 == 0 {
		return l.fault(readOnly)
	}
	return nil
}
