package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sower/sower/internal/store/sqlstore"
)

// The files of testdata/v1 were written by version 1: a database, its export, and what
// its server answered from it, without the sentences. Never write them again.
func released(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "v1", name))
	check(t, err)
	return string(content)
}

func TestAReleasedDatabaseGivesTheReleasedAnswers(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, sqlstore.FileName), []byte(released(t, "sower.db")), 0o600))
	s := start(t, inFolder(dir))
	for line := range strings.Lines(released(t, "answers.jsonl")) {
		var exchange struct {
			Route        string
			Body, Answer json.RawMessage
			Status       int
		}
		check(t, json.Unmarshal([]byte(line), &exchange))
		s.do(exchange.Route, strings.TrimPrefix(string(exchange.Body), "null")).is(exchange.Status, string(exchange.Answer))
	}
}

// withoutIdentity returns a file without the tags that say which game each is.
func withoutIdentity(file string) string {
	return regexp.MustCompile(`\[(GameId|Kind|SourceGameId) ".*"\]\n`).ReplaceAllString(file, "")
}

func TestAReleasedExportIsImportedWhole(t *testing.T) {
	s, file := start(t), released(t, "export.ogn")
	s.do("POST /api/import", file).ok(`{"imported": 9, "failed": 0, "warned": 0}`)
	if again := s.do("GET /api/export", "").body; withoutIdentity(again) != file {
		t.Errorf("it is exported as\n%s", again)
	}
}
