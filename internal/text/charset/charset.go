//go:build !js

// Package charset converts text from an encoding that a person names. It is apart from package
// lines because its tables are large, and few of that package's users need them.
package charset

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
	"github.com/sower/sower/internal/text/spool"
)

// Encoding is a named encoding. The zero value leaves text as it is.
type Encoding struct {
	name     string
	encoding encoding.Encoding
}

// Lookup returns the encoding that browsers know by a name, such as windows-1251.
func Lookup(name string) (Encoding, error) {
	found, err := htmlindex.Get(name)
	switch {
	case name == "", found == unicode.UTF8: // which lines.Decode checks
		return Encoding{}, nil
	case err != nil, found == encoding.Replacement:
		return Encoding{}, i18n.NewError("unknown-encoding", i18n.Values{"text": i18n.Quote(name)})
	}
	return Encoding{name, found}, nil
}

// Convert returns a stream as UTF-8, without waiting for its end. As in a browser, a byte-order
// mark overrides the name. Reading fails at bytes that mean nothing in the encoding.
func (e Encoding) Convert(source io.Reader) io.Reader {
	if e.encoding == nil {
		return source
	}
	return transform.NewReader(source, unicode.BOMOverride(strictDecoder{e.encoding.NewDecoder(), e.name}))
}

// ConvertFile is [Encoding.Convert] for a file, which it leaves as it is if the whole of it is
// text already, so that one name serves for a mixed set of files. To check that, the first read
// copies the file, which may have up to limit bytes. Closing removes the copy.
func (e Encoding) ConvertFile(source io.Reader, limit int64) io.ReadCloser {
	if e.encoding == nil || e.encoding == japanese.ISO2022JP { // whose bytes are always valid UTF-8
		return io.NopCloser(e.Convert(source))
	}
	file := &convertedFile{}
	file.open = sync.OnceValues(func() (_ io.Reader, err error) {
		if file.copied, err = spool.Copy(source, limit); err != nil {
			return nil, err
		}
		_, err = io.Copy(io.Discard, lines.Decode(file.copied))
		if file.copied.Rewind(); errors.Is(err, lines.ErrEncoding) {
			return e.Convert(file.copied), nil
		}
		return file.copied, err
	})
	return file
}

type convertedFile struct {
	open   func() (io.Reader, error)
	copied *spool.Text
}

func (f *convertedFile) Read(buffer []byte) (int, error) {
	text, err := f.open()
	if err != nil {
		return 0, err
	}
	return text.Read(buffer)
}

func (f *convertedFile) Close() error {
	if f.copied != nil {
		f.copied.Close()
	}
	return nil
}

// strictDecoder fails where x/text's decoders would put U+FFFD.
type strictDecoder struct {
	transform.Transformer
	name string
}

func (d strictDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = d.Transformer.Transform(dst, src, atEOF)
	if bad := bytes.Index(dst[:nDst], []byte("\ufffd")); bad >= 0 {
		return bad, nSrc, i18n.NewError("wrong-encoding", i18n.Values{"text": i18n.Quote(d.name)})
	}
	return nDst, nSrc, err
}
