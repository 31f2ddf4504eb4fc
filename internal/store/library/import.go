package library

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// A batch is saved in one transaction. It is large enough to spread the cost of a
// sync, and small enough that a move played meanwhile hardly waits.
const (
	batchGames = 500
	batchBytes = 512 << 10
)

// Imported is what became of one game of a file.
type Imported struct {
	Number    int    // in the file, from 1
	ID        string // "" if Err is set
	Duplicate bool   // an earlier import saved it, as ID
	Err       error  // a *record.Error
	Warnings  []error
}

// ImportTotals counts the games of a file.
type ImportTotals struct {
	Imported   int `json:"imported"`
	Duplicates int `json:"duplicates"`
	Failed     int `json:"failed"`
	Warned     int `json:"warned"`
}

// Import saves the games of a file, each one whole or not at all, and skips those
// that an earlier import saved. It reports each game in order, once it is on disk.
// An error means that the rest of the file could not be read or saved.
func (l *Library) Import(ctx context.Context, reader *record.Reader, report func(Imported)) (ImportTotals, error) {
	im := importer{library: l, report: report, seen: map[digest]uint32{}}
	for number := 1; ; number++ {
		found, err := reader.Read()
		switch _, badGame := errors.AsType[*record.Error](err); {
		case badGame:
			im.batch, err = append(im.batch, pending{Imported: Imported{Number: number, Err: err}}), nil
		case errors.Is(err, io.EOF) && number == 1:
			return im.totals, i18n.NewError("nothing-to-import", nil)
		case err == nil:
			err = im.add(number, found)
		}
		if err != nil || len(im.batch) == batchGames || im.bytes >= batchBytes {
			if err := im.save(ctx); err != nil {
				return im.totals, err
			}
		}
		if errors.Is(err, io.EOF) {
			return im.totals, nil
		} else if err != nil {
			return im.totals, err
		}
	}
}

type digest [16]byte

type pending struct {
	Imported
	game *Game // nil if it could not be read
}

type importer struct {
	library *Library
	report  func(Imported)
	totals  ImportTotals
	seen    map[digest]uint32 // how often each text has come up in this file
	latest  time.Time
	batch   []pending
	bytes   int
}

func (im *importer) add(number int, found *record.Record) error {
	var text strings.Builder
	if err := record.Write(&text, found); err != nil {
		return err
	}
	game, err := newGame(found.Game(), seatOf(found, mancala.South), seatOf(found, mancala.North))
	if err != nil {
		return err
	}
	if !game.Created.After(im.latest) { // a coarse clock must not shuffle the file's order
		game.Created = im.latest.Add(time.Microsecond)
	}
	game.Updated, im.latest = game.Created, game.Created
	game.ogn = text.String()
	game.fingerprint = im.fingerprint(game.ogn)
	im.batch = append(im.batch, pending{Imported{Number: number, ID: game.ID, Warnings: found.Warnings()}, game})
	im.bytes += text.Len()
	return nil
}

// fingerprint stands for a game's text and for which copy of it this is, because two
// games of one file may have gone the same way.
func (im *importer) fingerprint(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	key := digest(sum[:len(digest{})])
	im.seen[key]++
	return binary.BigEndian.AppendUint32(key[:], im.seen[key])
}

func (im *importer) save(ctx context.Context) error {
	err := im.library.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for i := range im.batch {
			if err := im.batch[i].save(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, p := range im.batch {
		switch {
		case p.Err != nil:
			im.totals.Failed++
		case p.Duplicate:
			im.totals.Duplicates++
		default:
			im.totals.Imported++
		}
		if len(p.Warnings) > 0 {
			im.totals.Warned++
		}
		im.report(p.Imported)
	}
	im.batch, im.bytes = nil, 0
	return nil
}

func (p *pending) save(ctx context.Context, tx *sql.Tx) error {
	if p.game == nil {
		return nil
	}
	err := tx.QueryRowContext(ctx, "SELECT id FROM games WHERE fingerprint = ?", p.game.fingerprint).Scan(&p.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return p.game.put(ctx, tx)
	}
	p.Duplicate = err == nil
	return err
}
