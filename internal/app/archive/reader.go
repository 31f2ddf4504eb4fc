package archive

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// reader takes the objects of an archive one by one, however an editor has indented them.
type reader struct {
	limited   *io.LimitedReader
	decoder   *json.Decoder
	take      func(line) error // is given each header and event
	inArchive bool             // a header has come, and its end has not
	games     int              // since that header
}

func newReader(file io.Reader, take func(line) error) *reader {
	limited := &io.LimitedReader{R: lines.Decode(file)}
	return &reader{limited: limited, decoder: json.NewDecoder(limited), take: take}
}

// next returns the next game, or io.EOF after the end.
func (r *reader) next() (game library.ArchivedGame, err error) {
	for {
		var l line
		r.limited.N = maxLine
		err := r.decoder.Decode(&l)
		_, unreadable := errors.AsType[i18n.Coded](err)
		switch {
		case unreadable:
			return game, err
		case r.limited.N == 0:
			return game, i18n.NewError("archive-too-large", i18n.Values{"max": maxLine >> 20})
		case errors.Is(err, io.EOF) && !r.inArchive:
			return game, io.EOF
		case l.Format == formatName && l.Version > version:
			return game, i18n.NewError("archive-newer", nil)
		case err != nil:
		case l.Format == formatName && l.Version > 0 && !r.inArchive:
			if err := r.take(l); err != nil {
				return game, err
			}
			r.inArchive, r.games = true, 0
			continue
		case l.Event != nil && r.inArchive:
			if err := r.take(line{Event: l.Event}); err != nil {
				return game, err
			}
			continue
		case l.Game != nil && r.inArchive:
			r.games++
			return *l.Game, nil
		case l.Games != nil && r.inArchive && *l.Games == r.games:
			r.inArchive = false
			continue
		}
		return game, i18n.NewError("archive-damaged", i18n.Values{"count": r.games})
	}
}
