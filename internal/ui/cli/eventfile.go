package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/roster"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// eventFile is a tournament's file or a list of players, as a command names it.
type eventFile struct {
	path     string // "-" for standard input
	stdin    *os.File
	encoding charset.Encoding
}

// refuse puts an error down to the file.
func (f eventFile) refuse(err error) error {
	return badInput(fmt.Errorf("%s: %w", f.path, fileError(err)))
}

// readEventFile hands the bytes of a file to a parser, unless it is interrupted.
func readEventFile[T any](ctx context.Context, f eventFile, parse func(*bufio.Reader) (T, error)) (T, error) {
	result, err := interruptibly(ctx, func() (none T, err error) {
		source := f.stdin
		if f.path != "-" {
			if source, err = os.Open(f.path); err != nil {
				return none, err
			}
			defer source.Close()
		}
		return parse(bufio.NewReader(source))
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		err = f.refuse(err)
	}
	return result, err
}

func (f eventFile) players(ctx context.Context) ([]pairing.Entrant, error) {
	return readEventFile(ctx, f, func(source *bufio.Reader) ([]pairing.Entrant, error) {
		if start, _ := source.Peek(4); roster.IsWorkbook(string(start)) { // a fault comes again below
			return nil, roster.ErrWorkbook
		}
		converted := f.encoding.ConvertFile(source, roster.MaxBytes)
		defer converted.Close()
		text, err := io.ReadAll(io.LimitReader(lines.Decode(converted), roster.MaxBytes+1))
		if err != nil {
			return nil, err
		}
		return roster.Read(string(text))
	})
}

func (f eventFile) open(ctx context.Context) (*trf.File, error) {
	return readEventFile(ctx, f, func(source *bufio.Reader) (*trf.File, error) {
		converted := f.encoding.ConvertFile(source, trf.MaxBytes)
		defer converted.Close()
		return trf.Parse(lines.Decode(converted))
	})
}

// change edits the tournament, and replaces its file if that succeeds. The file keeps its
// permissions, and a symbolic link to it stays one.
func (f eventFile) change(ctx context.Context, edit func(*trf.File) error) error {
	if f.path == "-" {
		return badInput(i18n.NewError("trf-save-input", nil))
	}
	event, err := f.open(ctx)
	if err != nil {
		return err
	}
	if err := edit(event); err != nil {
		return err
	}
	var text bytes.Buffer
	if err := event.Write(&text); err != nil {
		return f.refuse(err)
	}
	if err := replaceFile(f.path, text.Bytes()); err != nil {
		return unwritable(f.path, err)
	}
	return nil
}

func replaceFile(path string, content []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if err := disk.Save(path, content); err != nil {
		return err
	}
	_ = os.Chmod(path, info.Mode().Perm()) // the change is saved, even on a disk that has no permissions
	return nil
}
