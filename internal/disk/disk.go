// Package disk replaces files atomically.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// CanSave checks that [Save] is likely to succeed, so that long work is not started in vain.
func CanSave(path string) error {
	file, err := createTemp(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// Save replaces a file atomically: if it fails, the old file is intact.
func Save(path string, content []byte) error {
	file, err := createTemp(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func createTemp(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "replace", Path: path, Err: errors.New("not a plain file")}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	return os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
}
