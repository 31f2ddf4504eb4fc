package sqlstore

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/sower/sower/internal/text/i18n"
)

// DefaultDir returns SOWER_DATA, or else Sower's place in the platform's data folder.
// The XDG libraries would lose sight of some users' games: they obey XDG_DATA_HOME on
// macOS and Windows too, and expand a "~" in it.
func DefaultDir() (string, error) {
	base, rest := os.UserHomeDir, ".local/share/sower"
	switch own, xdg := os.Getenv("SOWER_DATA"), os.Getenv("XDG_DATA_HOME"); {
	case own != "":
		return own, nil
	case runtime.GOOS == "windows":
		base, rest = os.UserCacheDir, "Sower" // %LocalAppData%
	case runtime.GOOS == "darwin":
		base, rest = os.UserConfigDir, "Sower" // ~/Library/Application Support
	case filepath.IsAbs(xdg):
		return filepath.Join(xdg, "sower"), nil
	}
	dir, err := base()
	if err != nil {
		return "", i18n.NewError("library-homeless", nil)
	}
	return filepath.Join(dir, filepath.FromSlash(rest)), nil
}

// PrepareDir creates a data folder if need be, and refuses one that is read-only.
func PrepareDir(dir string) error {
	s := newSQLite(filepath.Join(dir, FileName))
	if err := os.MkdirAll(s.Dir(), 0o700); err != nil {
		return s.explain(err)
	}
	// The permission bits are honoured even for a user whom they do not bind. On
	// Windows they mean nothing for a folder.
	if folder, err := os.Stat(s.Dir()); err == nil && runtime.GOOS != "windows" && folder.Mode()&0o222 == 0 {
		return s.fault(readOnly)
	}
	return nil
}
