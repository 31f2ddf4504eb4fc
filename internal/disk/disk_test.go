package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestSaveReplacesAFileButNotAFolder(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "new", "kalah.value")
	if err := errors.Join(CanSave(path), Save(path, []byte("old")), Save(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != "new" || len(entries) != 1 {
		t.Errorf("got %q among %v", got, entries)
	}
	if CanSave(dir) == nil || Save(dir, nil) == nil {
		t.Error("a folder was taken for a file")
	}
}
