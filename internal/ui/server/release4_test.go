package server

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testpostgres"
	"github.com/sower/sower/internal/store/sqlstore"
)

// The files of testdata/v4 were written by the release whose database had version 4. Never
// write them again.
//
//   - sower.db was used by the owner, a guest at home, and then three visitors of a host, which
//     was killed while a clock ran.
//   - facts.json has their cookies, the games' IDs, an invitation and what undoes each deletion.
//   - answers.jsonl has what each person was answered, without sentences and previews.
//   - PERSON.ogn and PERSON-progress.json are each person's exports.
func fileOfV4(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "v4", name))
	check(t, err)
	return string(content)
}

var peopleOfV4 = []string{"owner", "ama", "kofi", "cem"}

// folderOfV4 is a copy of the data folder, and what is known of it.
type folderOfV4 struct {
	Written              time.Time
	Cookies, Games, Undo map[string]string
	Invitation           string
	ClockAtKill          struct{ South, North int64 }

	t   *testing.T
	dir string
	age time.Duration // by which the copy's times were moved forward
}

// copyOfV4 makes the last change to each game, and each deletion, as recent as they were when
// the host was killed, so that nothing is old enough to be pruned in whatever year this runs.
// The clocks keep their times, so the host has been down ever since.
func copyOfV4(t *testing.T) *folderOfV4 {
	t.Helper()
	f := &folderOfV4{t: t, dir: t.TempDir()}
	check(t, json.Unmarshal([]byte(fileOfV4(t, "facts.json")), f))
	f.age = time.Since(f.Written).Truncate(time.Second)
	path := filepath.Join(f.dir, "sower.db")
	check(t, os.WriteFile(path, []byte(fileOfV4(t, "sower.db")), 0o600))
	db, err := sql.Open("sqlite", path)
	check(t, err)
	_, err = db.ExecContext(t.Context(), "UPDATE games SET updated = updated + ?1, trashed = iif(trashed = 0, 0, trashed + ?1)", f.age.Microseconds())
	check(t, err)
	check(t, db.Close())
	return f
}

func (f *folderOfV4) host() *site { return startHost(f.t, HostConfig{}, inFolder(f.dir)) }

// open starts the kind of server that a person used, and returns their browser.
func (f *folderOfV4) open(person string) *site {
	if person == "owner" {
		return start(f.t, inFolder(f.dir)).browser() // any browser on their computer is theirs
	}
	return f.browserOf(person, f.host())
}

func (f *folderOfV4) browserOf(person string, s *site) *site {
	f.t.Helper()
	address, err := url.Parse(s.base)
	check(f.t, err)
	cookies, err := http.ParseCookie(f.Cookies[person])
	check(f.t, err)
	s = s.browser()
	s.client.Jar.SetCookies(address, cookies)
	return s
}

func (f *folderOfV4) path(game string) string { return "/api/games/" + f.Games[game] }

func forEachPersonOfV4(t *testing.T, test func(t *testing.T, f *folderOfV4, person string)) {
	t.Helper()
	for _, person := range peopleOfV4 {
		t.Run(person, func(t *testing.T) { test(t, copyOfV4(t), person) })
	}
}

// eachObject visits every object within a JSON value.
func eachObject(value any, visit func(object)) {
	switch value := value.(type) {
	case object:
		visit(value)
		for _, field := range value {
			eachObject(field, visit)
		}
	case []any:
		for _, item := range value {
			eachObject(item, visit)
		}
	}
}

// removeItems removes some objects from a list in an answer, and returns how many.
func removeItems(answer object, list string, unwanted func(object) bool) int {
	items, ok := answer[list].([]any)
	if !ok {
		return 0
	}
	kept := slices.DeleteFunc(items, func(item any) bool { fields, _ := item.(object); return unwanted(fields) })
	answer[list] = kept
	return len(items) - len(kept)
}

// leaveOutWhatMayDiffer removes from an answer what depends on the time, and what a later
// version is free to answer otherwise. It takes the release's answer and today's alike.
func (f *folderOfV4) leaveOutWhatMayDiffer(person, route string, answer object) {
	delete(answer, "due") // failed puzzles fall due as time passes
	delete(answer, "waiting")
	if shipped, isPractice := answer["puzzles"].(object); isPractice { // a later version may ship more
		delete(shipped, "count")
		removeItems(answer, "themes", func(theme object) bool { return theme["solved"] == 0.0 })
		eachObject(answer["themes"], func(theme object) { delete(theme, "count") })
	}
	removeItems(answer, "tags", func(tag object) bool { return tag["name"] == "GameId" || tag["name"] == "Kind" })
	// These two names, and no others, are in analyses, which need not count as their games.
	// The two slow ones are only in the running game that Cem put in the trash.
	removeItems(answer, "players", func(player object) bool {
		name, _ := player["name"].(string)
		return name == "Yaw" || name == "Esi" || person == "cem" && strings.HasPrefix(name, "Slow ")
	})
	if total, isList := answer["total"].(float64); isList {
		delete(answer, "next")
		answer["total"] = total - float64(removeItems(answer, "games", func(game object) bool {
			return person == "cem" && game["id"] == f.Games["runningInTrash"]
		}))
		// Games between friends may have another time of change, and so another place.
		place := func(item any) string {
			if game, _ := item.(object); game["origin"] == "friend" {
				return fmt.Sprint(game["id"])
			}
			return ""
		}
		games, _ := answer["games"].([]any)
		slices.SortStableFunc(games, func(a, b any) int { return strings.Compare(place(a), place(b)) })
	}
	for name, id := range f.Games {
		// A person's own games are named after them, as in "ama.undone". The rest are between friends.
		if !strings.Contains(name, ".") && strings.Contains(route, id) {
			delete(answer, "revision")
		}
	}
	eachObject(answer, func(fields object) {
		if fields["origin"] == "friend" {
			delete(fields, "updated")
			delete(fields, "revision") // the release counted a game's and each player's copy's apart
		}
		delete(fields, "link") // which has the server's port
		delete(fields, "invitation")
		if side, isClock := fields["running"].(string); isClock {
			delete(fields, side)
		}
	})
}

func TestADatabaseOfVersion4GivesEachPersonTheSameAnswers(t *testing.T) {
	forEachPersonOfV4(t, func(t *testing.T, f *folderOfV4, person string) { f.checkAnswers(t, f.open(person), person) })
}

func TestADatabaseOfVersion4GivesTheSameAnswersFromPostgreSQL(t *testing.T) {
	f, database := copyOfV4(t), testpostgres.Database(t)
	source, err := sqlstore.OpenToRead(f.dir)
	check(t, err)
	defer source.Close()
	target, err := sqlstore.OpenPostgres(t.Context(), database)
	check(t, err)
	defer target.Close()
	_, err = target.CopyFrom(t.Context(), source)
	check(t, err)
	moved := startHost(t, HostConfig{Database: database})
	for _, person := range peopleOfV4 {
		if person != "owner" {
			f.checkAnswers(t, f.browserOf(person, moved), person)
		}
	}
}

// checkAnswers repeats the requests that a person made of the release.
func (f *folderOfV4) checkAnswers(t *testing.T, s *site, person string) {
	compared := 0
	for line := range strings.Lines(fileOfV4(t, "answers.jsonl")) {
		var old struct {
			Person, Route string
			Body          json.RawMessage
			Status        int
			Answer        object
		}
		check(t, json.Unmarshal([]byte(line), &old))
		if old.Person != person {
			continue
		}
		compared++
		body := strings.TrimPrefix(string(old.Body), "null")
		got, _ := parse(t, s.do(old.Route, body).is(old.Status, "").body).(object)
		f.leaveOutWhatMayDiffer(person, old.Route, got)
		f.leaveOutWhatMayDiffer(person, old.Route, old.Answer)
		eachObject(old.Answer, func(fields object) {
			// The release gave a game with no date the day of its import.
			if fields["origin"] == "imported" && fields["date"] != nil &&
				strings.Contains(s.do(fmt.Sprint("GET /api/games/", fields["id"], "/export"), "").body, `[Date "?"]`) {
				fields["date"] = ""
			}
			if text, ok := fields["updated"].(string); ok {
				if fields["origin"] == "imported" && fields["date"] == text[:len(time.DateOnly)] {
					fields["date"] = "" // the release dated a file that had no date by its import
				}
				updated, err := time.Parse(time.RFC3339, text)
				check(t, err)
				fields["updated"] = updated.Add(f.age).Format("2006-01-02T15:04:05.000Z")
			}
		})
		for field, want := range old.Answer {
			if !includes(got, object{field: want}) {
				t.Errorf("%s %s: %s\n got %v\nwant %v", old.Route, body, field, got[field], want)
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d answers were compared", compared)
	}
}

func TestLibrariesOfVersion4StayPrivate(t *testing.T) {
	f := copyOfV4(t)
	stranger := f.host()
	kofi := f.browserOf("kofi", stranger)
	stranger.do("GET /api/games", "").ok(`{"total": 0}`)
	for _, s := range []*site{stranger, kofi} {
		for _, game := range []string{"owner.imported", "ama.imported"} {
			s.do("GET "+f.path(game)+"/notes", "").refused(http.StatusNotFound, "no-such-game")
		}
	}
	if notes := stranger.do("GET "+f.path("finished")+"/notes", "").body; strings.Contains(notes, "own note") {
		t.Errorf("a watcher reads a player's notes: %s", notes)
	}
}

func TestAClockOfVersion4IsNotChargedForTheDowntime(t *testing.T) {
	f, started := copyOfV4(t), time.Now()
	var game struct {
		Live struct{ Clock struct{ South, North int64 } }
	}
	answer := f.open("ama").do("GET "+f.path("clocked"), "").ok(`{"view": {"ending": ""}, "live": {"clock": {"running": "south"}}}`)
	check(t, json.Unmarshal([]byte(answer.body), &game))
	// The release saved the time each second, so the last second or so may not have been charged.
	const margin = 1500 * time.Millisecond
	charged := time.Duration(f.ClockAtKill.South-game.Live.Clock.South) * time.Millisecond
	if charged < -margin || charged > time.Since(started)+margin || game.Live.Clock.North != f.ClockAtKill.North {
		t.Errorf("the clocks were %+v, and are %+v", f.ClockAtKill, game.Live.Clock)
	}
}

func TestRunningGamesOfVersion4GoOnBetweenTheSamePeople(t *testing.T) {
	f := copyOfV4(t)
	stranger := f.host()
	ama, kofi, cem := f.browserOf("ama", stranger), f.browserOf("kofi", stranger), f.browserOf("cem", stranger)

	clocked := f.path("clocked")
	stranger.move(clocked, "A").refused(http.StatusForbidden, "forbidden")
	cem.move(clocked, "A").refused(http.StatusForbidden, "forbidden")
	kofi.move(clocked, "A").refused(http.StatusForbidden, "not-your-turn")
	ama.move(clocked, "A").ok(`{"moves": "DdBbA"}`)
	kofi.move(clocked, "a").ok(`{"moves": "DdBbAa"}`)

	inTrash := f.path("runningInTrash")
	ama.move(inTrash, "a").refused(http.StatusForbidden, "forbidden")
	kofi.move(inTrash, "a").refused(http.StatusForbidden, "not-your-turn")
	cem.move(inTrash, "a").ok(`{"moves": "CcAa"}`)
	kofi.move(inTrash, "B").ok(`{"moves": "CcAaB"}`)

	stranger.move(f.path("withGuest"), "a").is(http.StatusForbidden, "")
	ama.move(f.path("ama.undone"), "F").ok(`{"canRedo": false}`)
}

func TestAnOfferOfVersion4CanBeAccepted(t *testing.T) {
	f := copyOfV4(t)
	f.open("ama").act(f.path("clocked"), "draw", "").ok(`{"view": {"ending": "draw-agreed"}}`)
}

func TestAGameOfVersion4WithAGuestGoesOn(t *testing.T) {
	f := copyOfV4(t)
	owner, game := f.open("owner"), f.path("withGuest")
	guests := owner.at(strings.TrimSuffix(owner.do("POST /api/network", "").ok("").text("url"), "/"))
	guests.browser().move(game, "a").refused(http.StatusForbidden, "forbidden")
	owner.move(game, "a").refused(http.StatusForbidden, "not-your-turn")
	f.browserOf("guest", guests).move(game, "a").ok(`{"moves": "DdAa", "live": {"you": "north"}}`)
	owner.move(game, "B").ok(`{"moves": "DdAaB", "live": {"you": "south"}}`)
}

func TestAnInvitationOfVersion4CanBeJoined(t *testing.T) {
	f := copyOfV4(t)
	newcomer := f.host()
	ama, game := f.browserOf("ama", newcomer), f.path("invited")
	_, secret, _ := strings.Cut(f.Invitation, "#")
	if link := ama.do("GET "+game, "").ok("").text("invitation"); !strings.HasSuffix(link, "#"+secret) {
		t.Errorf("the invitation was %s, and is %s", f.Invitation, link)
	}
	joining := `{"name": "Efua", "invitation": "` + f.Invitation + `"}`
	ama.do("POST "+game+"/join", joining).refused(http.StatusConflict, "own-invitation")
	newcomer.do("POST "+game+"/join", joining).ok(`{"live": {"you": "north", "waiting": false, "clock": {"seconds": 600, "increment": 5}}}`)
	ama.move(game, "A").ok(`{"moves": "A", "north": {"name": "Efua"}}`)
}

func TestADeletionOfVersion4CanBeUndone(t *testing.T) {
	for _, person := range []string{"owner", "ama"} {
		t.Run(person, func(t *testing.T) {
			f := copyOfV4(t)
			s := f.open(person)
			// The release's token is the time of the deletion, which has been moved with the rest.
			deleted, err := strconv.ParseInt(f.Undo[person], 10, 64)
			check(t, err)
			s.do("GET /api/games?player=@9", "").ok(`{"total": 0}`)
			s.do("POST /api/restore", fmt.Sprintf(`{"undo": "%d"}`, deleted+f.age.Microseconds())).ok(`{"games": 1}`)
			s.do("GET /api/games?player=@9", "").ok(`{"games": [{"id": "` + f.Games[person+".trashed"] + `"}]}`)
			s.do("GET "+f.path(person+".trashed")+"/notes", "").ok(`{"line": {"moves": [{"comment": "Kept in the trash."}, {}, {}]}}`)
		})
	}
}

func TestAnExportOfVersion4AddsNothingToItsOwnLibrary(t *testing.T) {
	forEachPersonOfV4(t, func(t *testing.T, f *folderOfV4, person string) {
		s, file := f.open(person), fileOfV4(t, person+".ogn")
		s.do("POST /api/import", file).ok(fmt.Sprintf(`{"imported": 0, "duplicates": %d, "failed": 0}`, strings.Count(file, "[Variant ")))
		s.do("POST /api/import", fileOfV4(t, person+"-progress.json")).ok(`{"puzzles": 0, "failed": 0}`)
	})
}

func TestAnExportOfVersion4IsImportedWhole(t *testing.T) {
	for _, person := range peopleOfV4 {
		t.Run(person, func(t *testing.T) {
			s, file := start(t), fileOfV4(t, person+".ogn")
			s.do("POST /api/import", file).ok(fmt.Sprintf(`{"imported": %d, "duplicates": 0, "failed": 0, "warned": 0}`, strings.Count(file, "[Variant ")))
			// Today's export may have more tags, but has every line of the old one, in order.
			again := s.do("GET /api/export", "").body
			rest := strings.Split(again, "\n")
			for line := range strings.SplitSeq(strings.TrimSpace(file), "\n") {
				at := slices.Index(rest, line)
				if at < 0 {
					t.Fatalf("%q is missing from its place in\n%s", line, again)
				}
				rest = rest[at+1:]
			}

			progress := fileOfV4(t, person+"-progress.json")
			s.do("POST /api/import", progress).ok(`{"failed": 0}`)
			want, _ := parse(t, progress).(object)
			got := parse(t, s.do("GET /api/progress", "").ok("").body)
			if !includes(got, object{"attempts": want["attempts"], "mistakes": want["mistakes"]}) {
				t.Errorf("the progress is %v, and was %v", got, want)
			}
		})
	}
}
