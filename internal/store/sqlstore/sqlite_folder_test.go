package sqlstore

import (
	"path/filepath"
	"runtime"
	"testing"
)

func TestDefaultDir(t *testing.T) {
	home := t.TempDir()
	usual, underXDG := filepath.Join(home, ".local/share/sower"), filepath.Join(home, "data/sower")
	if own, ok := map[string]string{"darwin": "Library/Application Support/Sower", "windows": "Sower"}[runtime.GOOS]; ok {
		usual = filepath.Join(home, own)
		underXDG = usual
	}
	for _, c := range []struct{ home, xdg, own, want string }{
		{home, "", "mine", "mine"},
		{home, "", "", usual},
		{home, "relative", "", usual},
		{home, "~/data", "", usual},
		{home, filepath.Join(home, "data"), "", underXDG},
		{"", "", "", ""},
	} {
		t.Setenv("HOME", c.home)
		t.Setenv("LOCALAPPDATA", c.home)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		t.Setenv("SOWER_DATA", c.own)
		if got, err := DefaultDir(); c.want == "" {
			wantCode(t, err, "library-homeless")
		} else if got != c.want || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
