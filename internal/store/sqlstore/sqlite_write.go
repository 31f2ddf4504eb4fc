package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"sync"
)

// writeQueue gathers the changes that arrive while others are being saved, so that
// they share a transaction and its sync, and none waits for more than two.
type writeQueue struct {
	saving sync.Mutex // held by the caller who saves for the others

	mutex   sync.Mutex
	waiting *writeGroup // or nil
}

type writeGroup struct {
	changes  []change
	refusals []error // of each change
	fault    error   // of them all
	saved    chan struct{}
}

// join adds a change to the next group, and returns its index there.
func (q *writeQueue) join(c change) (*writeGroup, int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.waiting == nil {
		q.waiting = &writeGroup{saved: make(chan struct{})}
	}
	q.waiting.changes = append(q.waiting.changes, c)
	return q.waiting, len(q.waiting.changes) - 1
}

// closeGroup makes later changes start a new group.
func (q *writeQueue) closeGroup() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = nil
}

// write applies a change whole or not at all, and returns once it is on disk.
func (s *SQLite) write(ctx context.Context, c change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	group, index := s.writes.join(c)
	if index == 0 {
		s.saveGroup(context.WithoutCancel(ctx), group)
	}
	if <-group.saved; group.fault != nil {
		return s.explain(group.fault)
	}
	return s.explain(group.refusals[index])
}

func (s *SQLite) saveGroup(ctx context.Context, group *writeGroup) {
	defer close(group.saved)
	s.writes.saving.Lock()
	defer s.writes.saving.Unlock()
	s.writes.closeGroup()

	group.fault = errors.New("the write was cut short") // stands if a change panics
	switch {
	case s.writer == nil:
		group.fault = s.fault(readOnly)
	case s.hasMoved(): // SQLite would go on writing to a deleted file, and the games would be lost
		group.fault = s.fault(moved)
	default:
		group.fault = s.transact(ctx, func(tx *transaction) error {
			// A newer Sower may have migrated the database since this one opened it.
			if version, err := scanOne(tx.query("PRAGMA user_version"), itself[int]); err != nil {
				return err
			} else if version != len(migrations) {
				return s.fault(newer)
			}
			return group.apply(tx)
		})
	}
}

// apply makes the changes, and takes back any that is refused.
func (g *writeGroup) apply(tx *transaction) error {
	if len(g.changes) == 1 { // a savepoint would copy every page that an import changes to a file
		g.refusals = []error{nil}
		return g.changes[0](tx)
	}
	for _, c := range g.changes {
		if err := tx.exec("SAVEPOINT change"); err != nil {
			return err
		}
		refusal := c(tx)
		if sqliteCode(refusal) != 0 { // which may have ended the transaction
			return refusal
		} else if refusal != nil {
			if err := tx.exec("ROLLBACK TO change"); err != nil {
				return err
			}
		}
		if err := tx.exec("RELEASE change"); err != nil {
			return err
		}
		g.refusals = append(g.refusals, refusal)
	}
	return nil
}

func (s *SQLite) transact(ctx context.Context, work func(*transaction) error) error {
	begun, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	tx := &transaction{Tx: begun, ctx: ctx, engine: s, prepared: &s.writeStatements, statements: map[string]*sql.Stmt{}}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	// A statement can be prepared for good only while the writer's one connection is free.
	for query := range tx.statements {
		if _, ok := s.writeStatements.Load(query); ok {
			continue
		}
		if prepared, err := s.writer.PrepareContext(ctx, s.translate(query)); err == nil { // closing the database closes it
			s.writeStatements.Store(query, prepared)
		}
	}
	return nil
}

// hasMoved reports whether the file that was opened is no longer at its path.
func (s *SQLite) hasMoved() bool {
	file, err := os.Stat(s.path)
	return s.file != nil && (errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(file, s.file))
}
