package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// openMatchFile opens the named file, or else a new one in the data folder. It never
// overwrites, so the games of an earlier match are safe.
func (p *program) openMatchFile(name string) (*os.File, error) {
	if name == "-" {
		return nil, badInput(i18n.NewError("match-out", nil))
	}
	if name != "" {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return nil, badInput(unwritable(name, err))
		}
		return file, nil
	}
	data, err := p.dataDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(data, "matches")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unwritable(dir, err)
	}
	file, err := os.CreateTemp(dir, time.Now().Format("2006-01-02-150405")+"-*.ogn")
	if err != nil {
		return nil, unwritable(dir, err)
	}
	return file, nil
}

// appendGame adds a game whole or not at all, so that a full disk leaves a file that can be read.
func appendGame(file *os.File, game *record.Record) error {
	var text bytes.Buffer
	if err := record.Write(&text, game); err != nil {
		return err
	}
	written, err := file.Write(text.Bytes())
	if err == nil {
		return nil
	}
	if end, fault := file.Seek(0, io.SeekEnd); fault == nil && written > 0 {
		_ = os.Truncate(file.Name(), end-int64(written)) // the first error is the one to report
	}
	return unwritable(file.Name(), err)
}
