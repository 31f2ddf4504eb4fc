package library

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/sower/sower/internal/text/i18n"
)

const maxSettingsKiB = 16

// Settings returns the page's settings, a JSON object.
func (l *Library) Settings(ctx context.Context) (json.RawMessage, error) {
	var settings []byte
	err := l.readers.QueryRowContext(ctx, "SELECT json FROM settings WHERE owner = 'page'").Scan(&settings)
	if errors.Is(err, sql.ErrNoRows) || err == nil && !json.Valid(settings) {
		return nil, l.fault(damaged)
	}
	return settings, l.explain(err)
}

// MergeSettings applies a JSON merge patch (RFC 7396) to the settings and returns the result.
func (l *Library) MergeSettings(ctx context.Context, patch json.RawMessage) (json.RawMessage, error) {
	refusal := i18n.NewError("bad-settings", i18n.Values{"max": maxSettingsKiB})
	if !json.Valid(patch) || bytes.TrimSpace(patch)[0] != '{' {
		return nil, refusal
	}
	var settings []byte
	err := l.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		// SQLite allows less nesting than Go does, hence its own check.
		err := tx.QueryRowContext(ctx, `UPDATE settings SET json = iif(json_valid(?1), json_patch(json, ?1), '')
			WHERE owner = 'page' RETURNING json`, string(patch)).Scan(&settings)
		if err == nil && (len(settings) == 0 || len(settings) > maxSettingsKiB<<10) {
			return refusal
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return settings, nil
}
