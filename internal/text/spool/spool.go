// Package spool takes in a whole text before any of it is used. A file that is too large or in
// the wrong encoding is then refused before anything has been saved from it.
package spool

import (
	"bytes"
	"io"
	"os"
	"runtime"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// maxInMemory is the size above which a text goes to a temporary file. A host may be receiving
// a thousand at once.
const maxInMemory = 64 << 10

// Text is a copy of a file's bytes. It must be closed.
type Text struct {
	io.Reader
	memory bytes.Buffer
	file   *os.File
	size   int64
}

// Load copies a source of up to limit bytes, and checks that [lines.Decode] accepts it.
func Load(source io.Reader, limit int64) (*Text, error) { return load(source, limit, lines.Decode) }

// Copy is [Load] for bytes in any encoding.
func Copy(source io.Reader, limit int64) (*Text, error) {
	return load(source, limit, func(raw io.Reader) io.Reader { return raw })
}

func load(source io.Reader, limit int64, check func(io.Reader) io.Reader) (*Text, error) {
	text := &Text{}
	if _, err := io.Copy(io.Discard, check(io.TeeReader(source, &copier{text, limit}))); err != nil {
		text.Close()
		return nil, err
	}
	text.Rewind()
	return text, nil
}

// Rewind goes back to the first byte.
func (t *Text) Rewind() {
	if t.Reader = bytes.NewReader(t.memory.Bytes()); t.file != nil {
		t.Reader = io.MultiReader(t.Reader, io.NewSectionReader(t.file, 0, t.size))
	}
}

// TooLarge refuses a file of over limit bytes.
func TooLarge(limit int64) error {
	return i18n.NewError("record-too-large", i18n.Values{"max": limit >> 20})
}

// Size returns the number of bytes.
func (t *Text) Size() int64 { return t.size }

// Close removes the temporary file, if there is one.
func (t *Text) Close() {
	if t.file != nil {
		_ = t.file.Close()           // its contents are no longer needed
		_ = os.Remove(t.file.Name()) // it is gone already, except on Windows
	}
}

type copier struct {
	*Text
	limit int64
}

func (c *copier) Write(part []byte) (count int, err error) {
	switch c.size += int64(len(part)); {
	case c.size > c.limit:
		return 0, TooLarge(c.limit)
	case c.size <= maxInMemory || runtime.GOOS == "js": // a browser has no temporary files
		return c.memory.Write(part)
	case c.file == nil:
		if c.file, err = os.CreateTemp("", "sower-"); err == nil {
			_ = os.Remove(c.file.Name()) // so that a crash leaves nothing behind; Windows refuses
		}
	}
	if err == nil {
		count, err = c.file.Write(part)
	}
	if failure, ok := err.(*os.PathError); ok { //nolint:errorlint // package os returns it bare
		err = i18n.NewError("temporary-file", i18n.Values{"cause": failure.Err})
	}
	return count, err
}
