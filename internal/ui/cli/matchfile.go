package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/record"
)

// openMatchFile opens the named file, or else a new one in the data folder. It never
// overwrites, so the games of an earlier match are safe.
func (p *program) openMatchFile(name string) (*os.File, error) {
	if name == "-" {
		return nil, badInput(i18n.NewError("match-out", nil))
	}
	if name != "" {
		separator, err := checkAppendable(name)
		if err != nil {
			return nil, badInput(fmt.Errorf("%s: %w", name, err))
		}
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err == nil {
			_, err = file.WriteString(separator)
		}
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

// checkAppendable checks that a game appended to the file could be read back, by parsing the file with
// a probe game added. It returns the separator to write before the new game.
func checkAppendable(name string) (separator string, err error) {
	if info, _ := os.Stat(name); info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", nil // opening it to write reports any fault
	}
	file, err := os.Open(name)
	if err != nil {
		return "", fileError(err)
	}
	defer file.Close()
	if fileSize(file) > record.MaxFileSize {
		return "", spool.TooLarge(record.MaxFileSize)
	}
	// It is laid out as the match's games will be, since that decides what counts as a title.
	const probe = "[Variant \"?\"]\n[Event \"é probe\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n[South \"?\"]\n[North \"?\"]\n[Result \"*\"]\n*\n"
	separator = "\n\n"
	if end := make([]byte, 2); readEnd(file, end) == nil {
		separator = separator[len(end)-len(bytes.TrimRight(end, "\n")):]
	}
	var last *record.Record
	for reader := record.NewReader(io.MultiReader(file, strings.NewReader(separator+probe))); err == nil; {
		var found *record.Record
		if found, err = reader.Read(); err == nil {
			last = found
		}
	}
	if problem, hasLine := errors.AsType[*record.Error](err); hasLine {
		return "", i18n.NewError("match-append-fault", i18n.Values{"line": problem.Line()})
	} else if !errors.Is(err, io.EOF) || last == nil || last.Tag("Event") != "é probe" || last.NamesRules() || last.Title() != "" {
		return "", i18n.NewError("match-append", nil)
	}
	return separator, nil
}

func readEnd(file *os.File, end []byte) error {
	info, err := file.Stat()
	if err == nil {
		_, err = file.ReadAt(end, info.Size()-int64(len(end)))
	}
	return err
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
	if end, problem := file.Seek(0, io.SeekEnd); problem == nil && written > 0 {
		_ = os.Truncate(file.Name(), end-int64(written)) // the first error is the one to report
	}
	return unwritable(file.Name(), err)
}
