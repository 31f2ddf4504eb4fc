package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

type importer struct {
	*App
	caller   Caller
	request  ImportRequest
	answer   Imported
	reported int
	twins    map[string]*twins // by digest

	// The batch: every game that was read, and those of them that are to be saved.
	read  []ImportedGame
	sound []StoredGame
	bytes int
}

// twins are the games with one text. A file may hold several, since two games can go the same way.
type twins struct {
	saved []string // the IDs of those that the library had before the import
	seen  int      // in the file so far
}

func (im *importer) readAll(ctx context.Context, reader *record.Reader) error {
	for number := 1; ; number++ {
		found, err := reader.Read()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		switch _, badGame := errors.AsType[*record.Error](err); {
		case im.holdsBack(found, err):
			im.reported, err = number, nil
		case badGame:
			im.read, err = append(im.read, ImportedGame{Number: number, Err: err}), nil
		case errors.Is(err, io.EOF) && number == 1:
			return i18n.NewError("nothing-to-import", nil)
		case err == nil:
			err = im.add(number, found)
		}
		if err != nil || len(im.read) == batchGames || im.bytes >= batchBytes {
			if err := im.save(ctx); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// holdsBack reports whether a game waits for an answer, and notes the question.
func (im *importer) holdsBack(found *record.Record, err error) bool {
	if !im.request.Ask {
		return false
	}
	faults := []error{err}
	if err == nil {
		faults = found.Warnings()
	}
	held := false
	for _, fault := range faults {
		cause, ok := errors.AsType[i18n.Coded](errors.Unwrap(fault))
		if !ok {
			continue
		}
		question := cmp.Or(map[string]string{"record-no-rules": "rules", "layout-doubt": "layout", "numbering-doubt": "numbering"}[cause.Code()], cause.Values()[i18n.Advice])
		if held = held || question != ""; question != "" && !slices.Contains(im.answer.Questions, question) {
			im.answer.Questions = append(im.answer.Questions, question)
		}
	}
	if held {
		im.answer.Held++
	}
	return held
}

func (im *importer) add(number int, found *record.Record) error {
	g, err := savedGameOf(found, FromFile)
	if err != nil {
		return err
	}
	g.Created = im.tick()
	g.Updated, g.owner = g.Created, im.caller.library()
	im.read = append(im.read, ImportedGame{Number: number, Warnings: found.Warnings()})
	im.sound = append(im.sound, g.storedAs(found, g.ogn))
	im.bytes += len(g.ogn)
	return nil
}

func (im *importer) save(ctx context.Context) error {
	outcomes, err := im.saveNew(ctx)
	if err != nil {
		return err
	}
	for _, game := range im.read {
		if game.Err == nil {
			game.ID, game.Duplicate, outcomes = outcomes[0].ID, outcomes[0].Duplicate, outcomes[1:]
		}
		im.count(game)
		if im.reported = max(im.reported, game.Number); im.request.Report != nil {
			im.request.Report(game)
		}
	}
	im.read, im.sound, im.bytes = nil, nil, 0
	return nil
}

// saveNew saves the games of the batch that the library lacks, and returns where each one is.
func (im *importer) saveNew(ctx context.Context) ([]ImportedGame, error) {
	if err := im.findTwins(ctx); err != nil {
		return nil, err
	}
	outcomes := make([]ImportedGame, len(im.sound))
	var fresh []StoredGame
	var places []*ImportedGame
	for i, game := range im.sound {
		alike := im.twins[game.Digest]
		if alike.seen++; alike.seen <= len(alike.saved) {
			outcomes[i] = ImportedGame{ID: alike.saved[alike.seen-1], Duplicate: true}
			continue
		}
		// Two imports of one file at once choose the same IDs, so only one saves each game.
		game.ID = im.caller.idFor(game.Digest + strconv.Itoa(alike.seen))
		outcomes[i].ID, fresh, places = game.ID, append(fresh, game), append(places, &outcomes[i])
	}
	if err := im.checkQuota(ctx, im.caller, len(fresh), min(len(fresh), 1)*im.bytes); err != nil {
		return nil, err
	}
	added, err := im.store.Add(ctx, fresh)
	var again []StoredGame
	for i := 0; err == nil && i < len(added); i++ {
		if added[i] {
			continue
		}
		rival, fault := im.store.Get(ctx, fresh[i].ID)
		digest := fresh[i].Digest
		if places[i].Duplicate = fault == nil && rival.Digest == digest && !slices.Contains(im.twins[digest].saved, rival.ID); !places[i].Duplicate {
			fresh[i].ID = randomID() // the game with that ID has changed, is in the trash, or is another twin
			places[i].ID, again = fresh[i].ID, append(again, fresh[i])
		}
	}
	if len(again) > 0 {
		_, err = im.store.Add(ctx, again)
	}
	return outcomes, err
}

func (im *importer) findTwins(ctx context.Context) error {
	var unknown []string
	for _, game := range im.sound {
		if im.twins[game.Digest] == nil {
			im.twins[game.Digest], unknown = &twins{}, append(unknown, game.Digest)
		}
	}
	found, err := im.store.Twins(ctx, im.caller.library(), unknown)
	for digest, ids := range found {
		im.twins[digest].saved = ids
	}
	return err
}

func (im *importer) count(game ImportedGame) {
	answer := &im.answer
	problem := func(kind string, err error) {
		if len(answer.Problems) < cmp.Or(im.request.Problems, mostListed) {
			answer.Problems = append(answer.Problems, Problem{game.Number, kind, describe.Error(im.caller.Lang, err)})
		}
	}
	switch {
	case game.Err != nil:
		answer.Failed++
		problem("error", game.Err)
	case game.Duplicate:
		answer.Duplicates++
	default:
		answer.Imported++
	}
	if game.Err == nil && len(answer.Games) < mostListed {
		answer.Games = append(answer.Games, game.ID)
	}
	if len(game.Warnings) > 0 {
		answer.Warned++
	}
	for _, warning := range game.Warnings {
		problem("warning", warning)
	}
}
