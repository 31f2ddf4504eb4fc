package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/sower/sower/internal/text/i18n"
)

// The files of a tournament's folder.
const (
	PageFile     = "results.html"
	jsonFile     = "results.json"
	csvFile      = "results.csv"
	gamesFile    = "games.ogn"
	gamesCSVFile = "games.csv"
	logsFolder   = "logs"
	journalFile  = "journal.jsonl"
	lockFile     = ".lock"
)

// Tournament is a plan and the folder that keeps its games. It must be closed.
type Tournament struct {
	Plan
	Dir string

	header     header // has no names until checkPlayers has run
	tally      tally
	lock       *flock.Flock
	journal    *os.File
	createdDir bool // the folder is new
}

// Open takes a folder for a new tournament, or reads the games that it has of this one.
func Open(dir string, plan Plan) (*Tournament, error) {
	t := &Tournament{Plan: plan, Dir: dir, tally: newTally(len(plan.Players), plan.Games), lock: flock.New(filepath.Join(dir, lockFile))}
	t.header = header{Version: version, Settings: plan.settings(), Seed: plan.Seed, Date: time.Now().Format(time.DateOnly), Programs: hashPrograms(plan.Players)}
	_, err := os.Stat(dir)
	t.createdDir = errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if locked, err := t.lock.TryLock(); !locked {
		return nil, cmp.Or(err, t.folderError("tournament-busy", nil))
	}
	if err := t.read(); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// OpenLatest carries on with the last of the folders PREFIX-1, PREFIX-2 and so on or, if that
// tournament is over or a program has changed since, starts the next.
func OpenLatest(prefix string, plan Plan) (*Tournament, error) {
	numbered := func(number int) string { return prefix + "-" + strconv.Itoa(number) }
	parent, last := filepath.Dir(prefix), 1
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	siblings, _ := os.ReadDir(parent) // Open reports any fault
	for _, sibling := range siblings {
		suffix, ours := strings.CutPrefix(sibling.Name(), filepath.Base(prefix)+"-")
		if number, err := strconv.Atoi(suffix); ours && err == nil {
			last = max(last, number)
		}
	}
	t, err := Open(numbered(last), plan)
	if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == "tournament-edited" {
		return Open(numbered(last+1), plan)
	} else if err != nil || t.Played() < plan.Total() || !t.has(PageFile) {
		return t, err
	}
	t.Close()
	return Open(numbered(last+1), plan)
}

func (t *Tournament) path(name string) string { return filepath.Join(t.Dir, name) }

func (t *Tournament) has(name string) bool {
	_, err := os.Lstat(t.path(name))
	return err == nil
}

func (t *Tournament) folderError(code string, values i18n.Values) error {
	return fmt.Errorf("%s: %w", t.Dir, i18n.NewError(code, values))
}

func (t *Tournament) read() (err error) {
	for _, name := range []string{PageFile, jsonFile, csvFile, gamesFile, gamesCSVFile} {
		if t.has(name) && !t.has(journalFile) {
			return t.folderError("tournament-taken", i18n.Values{"name": name})
		}
	}
	// The journal is private, since it has the players' commands, which may hold a token.
	if t.journal, err = os.OpenFile(t.path(journalFile), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
		return err
	}
	programs := t.header.Programs
	validBytes, err := readJournal(t.journal, t.useHeader, func(e entry) error {
		if !e.isValid(t.Total()) || t.tally.played[e.Game] {
			return errDamaged
		}
		t.tally.add(e)
		return nil
	})
	if err != nil {
		return err
	}
	if changed := t.header.Programs.changedIn(programs); len(changed) > 0 && t.Played() < t.Total() && !t.AllowEdits {
		return t.folderError("tournament-edited", i18n.Values{"text": i18n.Quote(changed[0])})
	}
	return os.Truncate(t.journal.Name(), validBytes)
}

// useHeader adopts the header of an existing journal, after checking that it is for the same plan.
func (t *Tournament) useHeader(found header) error {
	switch {
	case found.Version > version:
		return t.folderError("tournament-newer", nil)
	case found.Version < 1:
		return errDamaged
	case t.SeedGiven && found.Seed != t.Seed:
		return t.folderError("tournament-other", i18n.Values{"flag": "--random-seed"})
	}
	for _, name := range []string{"RULES", "--player", "--games", "--clock", "--time", "--nodes", openingsSetting} {
		if found.Settings[name] != t.header.Settings[name] {
			return t.folderError("tournament-other", i18n.Values{"flag": name})
		}
	}
	if len(found.Names) != len(t.Players) {
		return errDamaged
	}
	t.header = found
	return nil
}

// Played returns the number of games that have ended.
func (t *Tournament) Played() int { return len(t.tally.played) }

// Close unlocks the folder. If the tournament never began, it removes the files that Open created.
func (t *Tournament) Close() {
	if t.journal != nil {
		info, err := t.journal.Stat()
		if t.journal.Close(); err == nil && info.Size() == 0 {
			_ = os.Remove(t.journal.Name())
		}
	}
	_ = t.lock.Unlock() // the end of the process does the same
	if !t.has(journalFile) {
		_ = os.Remove(t.lock.Path())
		if t.createdDir {
			_ = os.Remove(t.Dir)
		}
	}
}

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

// logDir returns a folder for one player's logs, which can be handed to its author.
func (t *Tournament) logDir(player int) string {
	name := []rune(notInFileName.ReplaceAllString(fmt.Sprint(player+1, " ", t.header.Names[player]), "-"))
	return filepath.Join(t.Dir, logsFolder, strings.TrimSuffix(string(name[:min(len(name), 40)]), "-"))
}
