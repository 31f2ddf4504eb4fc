//go:build !js

// Package charset converts text from an encoding that a person names. It is apart from package
// lines because its tables are large, and few of that package's users need them.
package charset

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/text/i18n"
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

// Convert returns the text as UTF-8. As in a browser, a byte-order mark overrides the name.
// Reading fails at bytes that mean nothing in the encoding.
func (e Encoding) Convert(source io.Reader) io.Reader {
	if e.encoding == nil {
		return source
	}
	return transform.NewReader(source, unicode.BOMOverride(strictDecoder{e.encoding.NewDecoder(), e.name}))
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
