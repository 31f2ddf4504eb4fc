package sqlstore

import (
	"context"
	"database/sql"
	"sync"

	"github.com/sower/sower/internal/app/model"
)

// transaction is one that writes. Its context never ends, because SQLite answers an
// interruption by rolling back the whole transaction, with the changes of others.
type transaction struct {
	*sql.Tx
	ctx    context.Context
	engine engine

	// These are nil if the driver itself keeps statements prepared.
	prepared   *sync.Map
	statements map[string]*sql.Stmt
}

// statement returns one of the fixed statements. The end of the transaction closes it.
func (tx *transaction) statement(query string) (statement *sql.Stmt, err error) {
	if statement = tx.statements[query]; statement != nil {
		return statement, nil
	}
	if known, ok := tx.prepared.Load(query); ok {
		statement = tx.StmtContext(tx.ctx, known.(*sql.Stmt))
	} else if statement, err = tx.PrepareContext(tx.ctx, tx.engine.translate(query)); err != nil {
		return nil, err
	}
	tx.statements[query] = statement
	return statement, nil
}

// runOnce runs a statement whose SQL depends on a filter.
func (tx *transaction) runOnce(query string, args ...any) (sql.Result, error) {
	return tx.ExecContext(tx.ctx, tx.engine.translate(query), tx.engine.bind(args)...)
}

func (tx *transaction) queryOnce(query string, args ...any) result {
	rows, err := tx.QueryContext(tx.ctx, tx.engine.translate(query), tx.engine.bind(args)...) //nolint:rowserrcheck // each does
	return result{rows, err}
}

func (tx *transaction) run(query string, args ...any) (sql.Result, error) {
	if tx.prepared == nil {
		return tx.runOnce(query, args...)
	}
	statement, err := tx.statement(query) //nolint:sqlclosecheck // the end of the transaction does
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(tx.ctx, tx.engine.bind(args)...)
}

func (tx *transaction) exec(query string, args ...any) error {
	_, err := tx.run(query, args...)
	return err
}

func (tx *transaction) query(query string, args ...any) result {
	if tx.prepared == nil {
		return tx.queryOnce(query, args...)
	}
	statement, err := tx.statement(query) //nolint:sqlclosecheck // the end of the transaction does
	if err != nil {
		return result{err: err}
	}
	rows, err := statement.QueryContext(tx.ctx, tx.engine.bind(args)...) //nolint:rowserrcheck // each does
	return result{rows, err}
}

// mustChange runs a statement, and returns a refusal if it changes no row.
func (tx *transaction) mustChange(refusal error, query string, args ...any) error {
	count, err := rowsChanged(tx.run(query, args...))
	if err == nil && count == 0 {
		return refusal
	}
	return err
}

// changeOne runs a statement whose condition is a revision, and so is stale if it changes no row.
func (tx *transaction) changeOne(query string, args ...any) error {
	return tx.mustChange(model.ErrStale, query, args...)
}

// number runs a query for the number of a row that must be at some revision.
func (tx *transaction) number(query string, args ...any) (int64, error) {
	number, err := scanOne(tx.query(query, args...), itself[int64])
	if err == nil && number == 0 {
		err = model.ErrStale
	}
	return number, err
}

// lockPerson makes the changes to what a person has take turns, so that a limit cannot be passed by two at once.
func (tx *transaction) lockPerson(person string) error {
	_, err := scanOne(tx.query("SELECT id FROM people WHERE id = ?"+forUpdate, person), itself[string])
	return err
}

func rowsChanged(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	count, err := result.RowsAffected()
	return int(count), err
}
