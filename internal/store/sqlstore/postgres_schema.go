package sqlstore

import (
	"context"
	"embed"
	"fmt"

	"github.com/sower/sower/internal/text/i18n"
)

// The versions are SQLite's. PostgreSQL's first is firstPostgresVersion, and each later one needs a file in both folders.
//
//go:embed migrations/postgres/*.sql
var postgresMigrations embed.FS

const firstPostgresVersion = 5

func (p *Postgres) version(ctx context.Context, db rowQuerier) (version int, err error) {
	err = db.QueryRowContext(ctx, "SELECT coalesce(max(version), 0) FROM sower_versions").Scan(&version)
	if err == nil && version > len(migrations) {
		err = i18n.NewError("library-newer-server", i18n.Values{"path": p.Location()})
	}
	return version, err
}

// migrate applies the steps that the database lacks, all or none. Processes that start together take turns.
func (p *Postgres) migrate(ctx context.Context) error {
	return p.write(ctx, func(tx *transaction) error {
		if _, err := tx.ExecContext(ctx, fmt.Sprintf("SELECT pg_advisory_xact_lock(%d); CREATE TABLE IF NOT EXISTS sower_versions (version BIGINT PRIMARY KEY)", applicationID)); err != nil {
			return err
		}
		version, err := p.version(ctx, tx)
		for next := max(version+1, firstPostgresVersion); err == nil && next <= len(migrations); next++ {
			var step []byte
			if step, err = postgresMigrations.ReadFile(fmt.Sprintf("migrations/postgres/%d.sql", next)); err == nil {
				_, err = tx.ExecContext(ctx, fmt.Sprintf("%s; INSERT INTO sower_versions VALUES (%d)", step, next))
			}
		}
		return err
	})
}
