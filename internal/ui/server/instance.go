package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// The server's files in the data folder. The system drops a lock when its process
// dies, so a killed server leaves nothing to clean up.
const (
	startLockFile   = "server.starting" // locked from before a server looks for another until it has written its URL
	runLockFile     = "server.running"  // locked by the first server
	urlFile         = "server.url"      // where the first server is, or last was
	joinLockFile    = "referee.joining"
	refereeLockFile = "referee.%s" // shared by every server of that venue
	secretFile      = "server.secret"
)

// startWait is how long a server waits for another that is starting.
const startWait = 30 * time.Second

var (
	wellFormedURL    = regexp.MustCompile(`^http://[][\w.:%]+/(\?secret=[\w-]+)?$`)
	wellFormedSecret = regexp.MustCompile(`^[\w-]{16,}$`)
)

// instance is a server's place among those that share a data folder.
type instance struct {
	dir               string
	starting, running *flock.Flock
	first             bool   // no other server holds runLockFile
	lastURL           string // from urlFile, or ""
}

// newInstance finds out whether this server is the first. Other servers wait until
// it calls announce or leave.
func newInstance(ctx context.Context, dir string) (*instance, error) {
	if err := sqlstore.PrepareDir(dir); err != nil {
		return nil, err
	}
	i := &instance{
		dir:      dir,
		starting: flock.New(filepath.Join(dir, startLockFile)),
		running:  flock.New(filepath.Join(dir, runLockFile)),
	}
	wait, cancel := context.WithTimeout(ctx, startWait)
	defer cancel()
	_, err := i.starting.TryLockContext(wait, 10*time.Millisecond)
	if err == nil {
		i.first, err = i.running.TryLock()
	}
	if err != nil {
		i.leave()
		return nil, i.explain(err)
	}
	// Only a URL such as announce writes is fit to hand to a browser.
	if url, err := os.ReadFile(filepath.Join(dir, urlFile)); err == nil && wellFormedURL.Match(url) {
		i.lastURL = string(url)
	}
	return i, nil
}

// announce records the first server's URL, and lets other servers start.
func (i *instance) announce(url string) error {
	if i.first && url != i.lastURL { // a full disk need not stop a restart
		if err := os.WriteFile(filepath.Join(i.dir, urlFile), []byte(url), 0o600); err != nil {
			return i.explain(err)
		}
	}
	return i.explain(i.starting.Unlock())
}

// leave gives up the locks. It may be called more than once.
func (i *instance) leave() {
	_, _ = i.running.Unlock(), i.starting.Unlock() // at worst they last until the process ends
}

// secret returns the folder's secret, which lasts so that a URL outlives a restart.
func (i *instance) secret() (string, error) {
	path := filepath.Join(i.dir, secretFile)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", i.explain(err)
	}
	if secret := strings.TrimSpace(string(saved)); wellFormedSecret.MatchString(secret) {
		return secret, nil
	}
	secret := rand.Text()
	return secret, i.explain(os.WriteFile(path, []byte(secret+"\n"), 0o600))
}

func (i *instance) explain(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return i18n.NewError("start-blocked", nil)
	}
	return sqlstore.ExplainDir(i.dir, err)
}

// joinReferees calls start, and says whether no other server is keeping time in the venue's
// games. The lock that shows this one to be is held until leave is called.
func joinReferees(dir string, venue model.Venue, start func(alone bool) error) (leave func(), err error) {
	// The first lock keeps others from looking while this server changes its hold on the second.
	joining, refereeing := flock.New(filepath.Join(dir, joinLockFile)), flock.New(filepath.Join(dir, fmt.Sprintf(refereeLockFile, venue)))
	if err := joining.Lock(); err != nil {
		return nil, sqlstore.ExplainDir(dir, err)
	}
	defer func() { _ = joining.Unlock() }() // at worst it lasts until the process ends
	alone, err := refereeing.TryLock()
	if err == nil && alone {
		err = refereeing.Unlock()
	}
	if err == nil {
		err = refereeing.RLock()
	}
	if err != nil {
		return nil, sqlstore.ExplainDir(dir, err)
	}
	leave = func() { _ = refereeing.Unlock() }
	if err := start(alone); err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}
