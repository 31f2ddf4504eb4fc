package record

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/text/i18n"
)

// Unlike other text that Sower reads, a game file may also be in Windows-1252, or in UTF-16 with
// no byte-order mark, because version 1 of the format allowed them.

// decodeText turns UTF-16 into UTF-8, and refuses a file that is not text.
func decodeText(r io.Reader) (io.Reader, error) {
	var head bytes.Buffer
	if _, err := io.CopyN(&head, r, 512); errors.Is(err, io.EOF) {
		r = strings.NewReader("") // a terminal must not be asked for more after its end
	} else if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head.Bytes(), []byte(`{\rtf`)) { // which would pass for a comment
		return nil, i18n.NewError("record-rtf", nil)
	}
	var unmarked transform.Transformer = transform.Nop
	if start := head.Bytes(); len(start) >= 2 && (start[0] == 0) != (start[1] == 0) {
		unmarked = unicode.UTF16(unicode.Endianness(start[1] == 0), unicode.IgnoreBOM).NewDecoder()
	}
	decoder := unicode.BOMOverride(unmarked)
	if sample, _, _ := transform.Bytes(decoder, head.Bytes()); bytes.IndexByte(sample, 0) >= 0 { // a character may be cut short
		return nil, i18n.NewError("record-not-text", nil)
	}
	return transform.NewReader(io.MultiReader(&head, r), decoder), nil
}

// decodeLine reads a line as UTF-8 or, if it is not that, as Windows-1252.
func decodeLine(line []byte) string {
	if !utf8.Valid(line) {
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // every byte has a meaning
	}
	return strings.TrimPrefix(string(line), string(byteOrderMark)) // files joined together keep their marks
}
