package library

import (
	"context"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/record"
)

// A batch is large enough to spread the cost of a sync to disk, and small enough that a move
// played meanwhile hardly waits.
const (
	batchGames = 500
	batchBytes = 256 << 10
)

// importsDocument has nothing but a revision, which every batch raises. So of two imports of one
// file at once, one finds its batch stale and looks for duplicates again.
const importsDocument = "imports"

// incoming is a game of a file.
type incoming struct {
	outcome ImportedGame // the rest is empty if it has an Err

	record *record.Record
	state  *game.State
	origin model.Origin
	review string
	plain  bool // it has no notes, and its record only restates the game

	matchKey  string
	candidate model.Candidate // with the file's ID, or none
}

func (l *Service) incomingOf(caller model.Caller, found *record.Record) (incoming, error) {
	state, err := stateOf(found, caller.Person(), l.uniqueTime())
	if err != nil {
		return incoming{}, gameError{err}
	}
	stored, warnings := state.Stored(), found.Warnings()
	if _, err := checkedDateOf(found); err != nil {
		warnings = append(warnings, err)
	}
	return incoming{
		outcome: ImportedGame{Warnings: warnings}, record: found, state: state,
		origin:    map[model.Kind]model.Origin{model.Played: model.FromFile, model.Analysis: model.FromAnalysis}[state.Kind],
		matchKey:  matchKey(&stored, state.Board.Rules(), found),
		candidate: model.Candidate{ID: IDOf(found), Kind: state.Kind, Moves: stored.Moves, Winner: stored.Winner, Event: eventOf(found)},
	}, nil
}

// batch saves some of a file's games in one transaction.
type batch struct {
	*Service
	caller model.Caller
	tally  *importTally
	games  []incoming

	matcher matcher
	imports model.Document // as it was when the matcher was last reset; at revision -1 before that
}

func (l *Service) newBatch(caller model.Caller, tally *importTally) *batch {
	return &batch{Service: l, caller: caller, tally: tally, matcher: matcher{taken: map[string]bool{}}, imports: model.Document{Revision: -1}}
}

// save empties the batch. At a visitor's quota it saves the games that fit, and says so.
func (b *batch) save(ctx context.Context) error {
	if len(b.games) == 0 {
		return nil
	}
	var p *plan
	err := model.RetryIfStale(func() (err error) {
		if p, err = b.plan(ctx); err == nil && len(p.items) > 0 {
			imports := b.imports
			imports.Revision++
			err = b.store.Save(ctx, model.Change{By: b.caller, Items: p.items, Documents: []model.Document{imports}, CheckQuota: p.grows})
			b.imports = imports
		}
		if err != nil && p != nil {
			for _, id := range p.taken {
				delete(b.matcher.taken, id)
			}
			b.imports.Revision = -1
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, outcome := range p.outcomes {
		b.tally.count(outcome)
	}
	if len(p.outcomes) < len(b.games) {
		return model.ErrOverQuota
	}
	b.games = nil
	return nil
}
