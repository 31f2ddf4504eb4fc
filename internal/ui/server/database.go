package server

import (
	"context"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/clubs"
	"github.com/sower/sower/internal/app/lobby"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/internal/ui/passkey"
)

const hostLockFile = "host.running"

// database is a server's store and, if that is PostgreSQL, its bus.
type database struct {
	*sqlstore.Store
	bus *sqlstore.Bus
}

// openDatabase opens the one at a URL, or for "" the one in a data folder.
func openDatabase(ctx context.Context, dir, url string) (database, error) {
	if url != "" {
		shared, err := sqlstore.OpenPostgres(ctx, url)
		if err != nil {
			return database{}, err
		}
		return database{&shared.Store, shared.NewBus()}, nil
	}
	local, err := sqlstore.Open(dir)
	if err != nil {
		return database{}, err
	}
	return database{Store: &local.Store}, nil
}

// newAPI connects an App to the parts that only a server has.
func (d database) newAPI(a *app.App, venue model.Venue, warn func(error)) *api.API {
	config := play.RefereeConfig{Store: d.Store, Venue: venue, Warn: warn}
	if d.bus != nil {
		config.Bus = d.bus
	}
	served := &api.API{App: a, Referee: a.Play.AddReferee(config), Warn: warn}
	served.Lobby = &lobby.Service{Store: d.Store, Play: a.Play, Referee: served.Referee}
	if venue == model.OnHost {
		served.Users = &users.Service{Store: d.Store, Referee: served.Referee, Archive: a.Archive, WebAuthn: passkey.WebAuthn{}}
		served.Lobby.FindAccount = served.Users.Find
		served.EventHost = a.Events.AddHost(d.Store, served.Referee)
		served.Clubs = &clubs.Service{Store: d.Store, App: a, Referee: served.Referee, Users: served.Users}
		a.Play.UnsolvedHomework, a.Archive.ExportAccount = served.Clubs.Unsolved, served.Clubs.Exported
		served.Users.Forget = func(ctx context.Context, person string) error {
			if err := served.Clubs.Forget(ctx, person); err != nil {
				return err
			}
			return served.EventHost.Forget(ctx, person)
		}
	}
	return served
}

// Administer lends the accounts of a host's database, which is at a URL or else in a data folder.
// The host may be running.
func Administer(ctx context.Context, dir, url string, work func(*users.Service) error) error {
	opened, err := openDatabase(ctx, dir, url)
	if err != nil {
		return err
	}
	defer opened.Close()
	if opened.bus != nil {
		defer opened.bus.Flush(ctx)
	}
	a := app.New(app.Config{Store: opened.Store})
	defer a.Close()
	return work(opened.newAPI(a, model.OnHost, func(error) {}).Users)
}

// LockHost keeps any other host off a data folder until unlock is called.
func LockHost(dir string) (unlock func(), err error) {
	if err := sqlstore.PrepareDir(dir); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, hostLockFile))
	if alone, err := lock.TryLock(); err != nil {
		return nil, sqlstore.ExplainDir(dir, err)
	} else if !alone {
		return nil, i18n.NewError("host-running", i18n.Values{"path": i18n.Quote(dir)})
	}
	return func() { _ = lock.Unlock() }, nil // at worst it lasts until the process ends
}
