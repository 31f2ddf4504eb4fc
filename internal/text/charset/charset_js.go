package charset

import (
	"io"

	"github.com/sower/sower/internal/text/i18n"
)

// Encoding has only its zero value in a browser. The page converts files there with the
// browser's own decoder, so the engine need not carry the tables.
type Encoding struct{}

// Lookup knows no names.
func Lookup(name string) (Encoding, error) {
	if name != "" {
		return Encoding{}, i18n.NewError("unknown-encoding", i18n.Values{"text": i18n.Quote(name)})
	}
	return Encoding{}, nil
}

// Convert leaves the text as it is.
func (Encoding) Convert(source io.Reader) io.Reader { return source }

// ConvertFile leaves the file as it is.
func (Encoding) ConvertFile(source io.Reader, _ int64) io.ReadCloser { return io.NopCloser(source) }
