package server

import (
	"database/sql"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/record"
)

const notedGame = "[South \"Ama\"]\n\n1. F f { A quiet move. } ( 1... c ) *\n\n"

func (s *site) importFile(query, file, fields string) (body archive.Imported) {
	s.t.Helper()
	check(s.t, json.Unmarshal([]byte(s.do("POST /api/import"+query, file).ok(fields).body), &body))
	return body
}

func TestImportNotesAndExport(t *testing.T) {
	s := start(t)
	file := notedGame + "[Round \"2\"]\n1. F f 2. F *\n\n[Date \"1/2/2024\"]\n1. F *\n"
	result := s.importFile("?lang=es", file, `{"imported": 2, "duplicates": 0, "failed": 1, "warned": 1,
		"problems": [{"game": 2, "kind": "error"}, {"game": 3, "kind": "warning"}]}`)
	if message := result.Problems[0].Message; !strings.HasPrefix(message, "línea 6: ") || strings.Contains(message, "illegal") {
		t.Errorf("the message is %q", message)
	}
	game := "/api/games/" + result.Games[0]
	s.do("GET "+game, "").ok(`{"rules": "oware", "moves": "Ff", "south": {"player": "human", "name": "Ama"}}`)
	manuals := examples(t, "Game files")[1]
	notes := s.do("GET "+game+"/notes", "").ok(strings.Replace(manuals, `"Ama"}`, `"Ama"}, {"name": "Result"}`, 1))

	exported := s.do("GET "+game+"/export", "").ok("")
	if got := exported.header.Get("Content-Disposition"); got != "attachment; filename=oware-"+result.Games[0]+".ogn" {
		t.Errorf("the file is sent as %q", got)
	}
	var tree struct{ Line json.RawMessage }
	check(t, json.Unmarshal([]byte(notes.body), &tree))
	if got := s.do("POST /api/export", `{"rules": "oware", "line": `+string(tree.Line)+`}`).ok("").body; withoutIdentity(strings.Replace(exported.body, "Ama", "?", 1)) != withoutIdentity(got) {
		t.Errorf("the tree is exported as\n%s", got)
	}
	all := s.do("GET /api/export", "").ok("").body
	if !strings.HasPrefix(all, exported.body) {
		t.Errorf("the library is exported as\n%s", all)
	}
	s.importFile("", all, `{"imported": 0, "duplicates": 2, "games": ["`+strings.Join(result.Games, `", "`)+`"]}`)
}

func TestATreeKeepsWhatItsGameSays(t *testing.T) {
	s := start(t)
	const file = "Cup\n[South \"Ama\"] [Termination \"North forfeited\"] [Reason \"Late\"] F f"
	game := `{"game": "` + s.importFile("", file, `{"imported": 1}`).Games[0] + `", `
	for last, forfeited := range map[string]bool{"f": true, "e": false} {
		got := s.do("POST /api/export", game+`"line": {"moves": [{"move": "F"}, {"move": "`+last+`"}]}}`).ok("").body
		if !strings.HasPrefix(got, "Cup\n") || !strings.Contains(got, `[South "Ama"]`) || !strings.Contains(got, "1. F "+last) ||
			strings.Contains(got, "North forfeited") != forfeited || strings.Contains(got, "Late") != forfeited {
			t.Errorf("the tree that ends in %s is exported as\n%s", last, got)
		}
	}
	s.do("POST /api/export", game+`"rules": "kalah"}`).refused(http.StatusBadRequest, "bad-field")
	s.do("POST /api/export", `{"game": "x"}`).refused(http.StatusNotFound, "no-such-game")
}

func TestImportTakesRulesAndAFileBeyondTheUsualLimit(t *testing.T) {
	s := start(t)
	result := s.importFile("?rules=kalah", "C F b", `{"imported": 1}`)
	s.do("GET /api/games/"+result.Games[0], "").ok(`{"rules": "kalah", "moves": "CFb"}`)

	padded := "[Event \"" + strings.Repeat("x", 4000) + "\"]\n"
	result = s.importFile("", strings.Repeat(padded+"1. F *\n\n"+padded+"1. F f 2. F *\n\n", 150), `{"imported": 150, "failed": 150}`)
	if len(result.Games) != 100 || len(result.Problems) != 100 {
		t.Errorf("%d games and %d problems are listed", len(result.Games), len(result.Problems))
	}
}

func TestFileRoutesRefuseBadInput(t *testing.T) {
	s := start(t)
	s.do("POST /api/import", "").refused(http.StatusBadRequest, "nothing-to-import")
	s.do("POST /api/import?rules=chess", notedGame).refused(http.StatusBadRequest, "unknown-game")
	s.do("POST /api/export", `{"rules": "awele", "line": {"moves": [{"move": "A"}]}}`).refused(http.StatusBadRequest, "must-cross")
	s.do("POST /api/export", `{"line": {"moves": [{"move": "A", "variations": [{}]}]}}`).refused(http.StatusBadRequest, "record-lone-variation")
	s.do("GET /api/games/x/export", "").refused(http.StatusNotFound, "no-such-game")
	s.do("GET /api/games/x/notes", "").refused(http.StatusNotFound, "no-such-game")

	body, unsent := io.Pipe()
	defer unsent.Close()
	request := s.request(t.Context(), "POST /api/import", "")
	request.Body, request.GetBody, request.ContentLength = body, nil, record.MaxFileSize+1
	s.send(request).refused(http.StatusRequestEntityTooLarge, "too-large")
	if empty := s.do("GET /api/export", "").ok(""); empty.body != "" || empty.header.Get("Content-Disposition") == "" {
		t.Errorf("an empty library is exported as %q, %v", empty.body, empty.header)
	}
}

func TestASteadyUploadMayOutlastTheTimeouts(t *testing.T) {
	const timeout, pieces = 500 * time.Millisecond, 15
	s := start(t, func(_ *Config, tune *tuning) { tune.bodyTimeout, tune.writeTimeout = timeout, timeout })
	body, upload := io.Pipe()
	go func() {
		defer upload.Close()
		for range pieces {
			_, _ = io.WriteString(upload, notedGame) // a failure shows in the answer
			time.Sleep(timeout / 10)
		}
	}()
	request := s.request(t.Context(), "POST /api/import", "")
	request.Body, request.GetBody, request.ContentLength = body, nil, -1
	s.send(request).ok(`{"imported": 15, "problems": []}`)
}

func TestAnExportThatLacksAGameDoesNotPassForWhole(t *testing.T) {
	s := start(t)
	result := s.importFile("", notedGame+"[Event \""+strings.Repeat("x", 100_000)+"\"]\n1. F *", `{"imported": 2}`)
	db, err := sql.Open("sqlite", filepath.Join(s.dir, sqlstore.FileName))
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "UPDATE games SET moves = 'Z' WHERE id = ?1; UPDATE entries SET notes = '' WHERE id = ?1", result.Games[0])
	check(t, err)
	s.client.CloseIdleConnections() // or the client would try again
	response, err := s.client.Do(s.request(t.Context(), "GET /api/export", ""))
	if err == nil {
		defer response.Body.Close()
		_, err = io.ReadAll(response.Body)
	}
	if err == nil || len(s.warnings) != 1 {
		t.Errorf("the download ended with %v, after %d warnings", err, len(s.warnings))
	}
}

func TestImportTakesTheEncodingThatIsNamed(t *testing.T) {
	s := start(t)
	const file = "[South \"I\xfe\xfdk\"] F *"
	for query, code := range map[string]string{"": "text-encoding", "?encoding=turkish": "unknown-encoding"} {
		if body := s.do("POST /api/import"+query, file).body; !strings.Contains(body, `"`+code+`"`) {
			t.Errorf("%q: got %s, want %s", query, body, code)
		}
	}
	s.importFile("?encoding=windows-1254", file, `{"imported": 1, "duplicates": 0}`)
	s.importFile("?encoding=windows-1254", `[South "Işık"] F *`, `{"imported": 0, "duplicates": 1}`) // in UTF-8
	if listed := s.do("GET /api/games", "").ok(`{"total": 1, "games": [{"date": ""}]}`).body; !strings.Contains(listed, "Işık") {
		t.Errorf("got %s", listed)
	}
}
