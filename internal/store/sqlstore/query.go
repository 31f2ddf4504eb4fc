package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"

	"github.com/sower/sower/internal/app/model"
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
	return queryOn(ctx, s.readers, s.translate(query), s.bind(args)...)
}

// query runs one of the fixed queries, which is prepared once.
func (s *Store) query(ctx context.Context, query string, args ...any) result {
	known, ok := s.readStatements.Load(query)
	if !ok {
		prepared, err := s.readers.PrepareContext(ctx, s.translate(query)) // closing the database closes it
		if err != nil {
			return result{err: err}
		}
		known, _ = s.readStatements.LoadOrStore(query, prepared)
	}
	// These are quick, and watching a context would cost each of them two goroutines.
	rows, err := known.(*sql.Stmt).QueryContext(context.WithoutCancel(ctx), s.bind(args)...) //nolint:rowserrcheck // each does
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

// scanExisting is scanOne for a row that must be there.
func scanExisting[T any](r result, fields func(*T) []any) (value T, err error) {
	values, err := scanAll(r, fields)
	if err == nil && len(values) == 0 {
		err = model.ErrNotFound
	}
	if err != nil {
		return value, err
	}
	return values[0], nil
}

func itself[T any](value *T) []any { return []any{value} }

// jsonList is the argument of json_each.
func jsonList[T string | int64](values []T) string {
	list, _ := json.Marshal(append([]T{}, values...)) // these types cannot fail
	return string(list)
}

// placeholders returns one for each of a list of columns.
func placeholders(columns string) string {
	return "?" + strings.Repeat(", ?", strings.Count(columns, ","))
}
