package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
)

// result is the rows of a query, or why there are none.
type result struct {
	rows *sql.Rows
	err  error
}

func queryOn(ctx context.Context, db *sql.DB, query string, args ...any) result {
	rows, err := db.QueryContext(ctx, query, args...) //nolint:rowserrcheck // each does
	return result{rows, err}
}

// search runs a query whose SQL depends on a filter.
func (s *Store) search(ctx context.Context, query string, args ...any) result {
	return queryOn(ctx, s.readers, query, args...)
}

// query runs one of the fixed queries, which is prepared once.
func (s *Store) query(ctx context.Context, query string, args ...any) result {
	known, ok := s.readStatements.Load(query)
	if !ok {
		prepared, err := s.readers.PrepareContext(ctx, query) // closing the database closes it
		if err != nil {
			return result{err: err}
		}
		known, _ = s.readStatements.LoadOrStore(query, prepared)
	}
	// These are quick, and watching a context would cost each of them two goroutines.
	rows, err := known.(*sql.Stmt).QueryContext(context.WithoutCancel(ctx), args...) //nolint:rowserrcheck // each does
	return result{rows, err}
}

// each visits the rows until visit returns false or an error.
func (r result) each(visit func(*sql.Rows) (more bool, err error)) error {
	if r.err != nil {
		return r.err
	}
	defer func() { _ = r.rows.Close() }() // Err reports any fault
	for r.rows.Next() {
		if more, err := visit(r.rows); !more || err != nil {
			return err
		}
	}
	return r.rows.Err()
}

// scanAll returns the rows before any fault, each scanned into the fields of a new value.
func scanAll[T any](r result, fields func(*T) []any) (values []T, err error) {
	var value T
	targets := fields(&value)
	err = r.each(func(rows *sql.Rows) (bool, error) {
		if err := rows.Scan(targets...); err != nil {
			return false, err
		}
		values = append(values, value)
		return true, nil
	})
	return values, err
}

// scanOne returns the only row, or the zero value if there is none.
func scanOne[T any](r result, fields func(*T) []any) (value T, err error) {
	err = r.each(func(rows *sql.Rows) (bool, error) { return true, rows.Scan(fields(&value)...) })
	return value, err
}

func itself[T any](value *T) []any { return []any{value} }

// jsonList is the argument of json_each.
func jsonList[T string | int64](values []T) string {
	list, _ := json.Marshal(values) // these types cannot fail
	return string(list)
}

// placeholders returns one for each of a list of columns.
func placeholders(columns string) string {
	return "?" + strings.Repeat(", ?", strings.Count(columns, ","))
}

// transaction is one on the writer. Its context never ends, because SQLite answers an
// interruption by rolling back the whole transaction, with the changes of others.
type transaction struct {
	*sql.Tx
	ctx        context.Context
	store      *Store
	statements map[string]*sql.Stmt
}

func (s *Store) transact(ctx context.Context, work func(*transaction) error) error {
	begun, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	tx := &transaction{begun, ctx, s, map[string]*sql.Stmt{}}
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
		if prepared, err := s.writer.PrepareContext(ctx, query); err == nil { // closing the database closes it
			s.writeStatements.Store(query, prepared)
		}
	}
	return nil
}

// statement returns one of the fixed statements. The end of the transaction closes it.
func (tx *transaction) statement(query string) (statement *sql.Stmt, err error) {
	if statement = tx.statements[query]; statement != nil {
		return statement, nil
	}
	if known, ok := tx.store.writeStatements.Load(query); ok {
		statement = tx.StmtContext(tx.ctx, known.(*sql.Stmt))
	} else if statement, err = tx.PrepareContext(tx.ctx, query); err != nil {
		return nil, err
	}
	tx.statements[query] = statement
	return statement, nil
}

func (tx *transaction) run(query string, args ...any) (sql.Result, error) {
	statement, err := tx.statement(query) //nolint:sqlclosecheck // the end of the transaction does
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(tx.ctx, args...)
}

func (tx *transaction) exec(query string, args ...any) error {
	_, err := tx.run(query, args...)
	return err
}

func (tx *transaction) query(query string, args ...any) result {
	statement, err := tx.statement(query) //nolint:sqlclosecheck // the end of the transaction does
	if err != nil {
		return result{err: err}
	}
	rows, err := statement.QueryContext(tx.ctx, args...) //nolint:rowserrcheck // each does
	return result{rows, err}
}

func rowsChanged(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	count, err := result.RowsAffected()
	return int(count), err
}
