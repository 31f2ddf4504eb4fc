package lines

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sower/sower/internal/text/i18n"
)

// ErrEncoding refuses bytes that are not text in the expected encoding. It names --encoding.
var ErrEncoding = i18n.NewError("text-encoding", nil)

// Decode reads people's text: UTF-8, or UTF-16 with a byte-order mark. It drops the mark, and
// fails with [ErrEncoding] at the first byte that is not such text. Package charset converts
// the encodings that a person names.
func Decode(source io.Reader) io.Reader {
	return transform.NewReader(DecodeOutput(source), textValidator{})
}

// DecodeBytes is [Decode] for text that is in memory, and needs none of a reader's buffers.
func DecodeBytes(source []byte) (text []byte, err error) {
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), source); err == nil {
		text, _, err = transform.Bytes(textValidator{}, text)
	}
	return text, err
}

// DecodeOutput is [Decode] for the output of another program. It lets invalid bytes through,
// because a stray one in an engine's log must not end its game.
func DecodeOutput(source io.Reader) io.Reader {
	return transform.NewReader(source, &shortLineTransformer{Transformer: unicode.BOMOverride(transform.Nop)})
}

// textValidator passes valid UTF-8 that has no zero byte. Zero bytes are valid UTF-8, but they
// occur only in binary files and in UTF-16 that lacks its mark.
type textValidator struct{ transform.NopResetter }

func (textValidator) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = encoding.UTF8Validator.Transform(dst, src, atEOF)
	if zero := bytes.IndexByte(dst[:nDst], 0); zero >= 0 {
		return zero, zero, ErrEncoding
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = ErrEncoding
	}
	return nDst, nSrc, err
}

// shortLineTransformer lets a first line of one character, such as a typed move, through at once.
// BOMOverride alone would wait for a third byte.
type shortLineTransformer struct {
	transform.Transformer
	started bool
}

func (p *shortLineTransformer) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = p.Transformer.Transform(dst, src, atEOF || !p.started && len(src) < 3 && bytes.ContainsAny(src, lineEnds))
	p.started = p.started || nSrc > 0
	return nDst, nSrc, err
}
