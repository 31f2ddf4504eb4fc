package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/server"
)

// databaseFlag adds --database, and returns what reads it. The URL is checked only then, since the
// error of a flag would quote its password.
func databaseFlag(command *cobra.Command, flags *pflag.FlagSet) func() (string, error) {
	given := flags.String("database", "", "use the PostgreSQL database at `URL` (default: SOWER_DATABASE, or else the data folder's)")
	completeWith(command, "database")
	return func() (string, error) {
		url := cmp.Or(*given, os.Getenv("SOWER_DATABASE"))
		if url == "" {
			return "", nil
		}
		if err := sqlstore.CheckDatabaseURL(url); err != nil {
			return "", badInput(err)
		}
		return url, nil
	}
}

// checkHasDatabase keeps a mistyped folder from passing for an empty one.
func checkHasDatabase(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, sqlstore.FileName)); err != nil {
		return badInput(i18n.NewError("no-database", i18n.Values{"path": i18n.Quote(dir)}))
	}
	return nil
}

// adminWork is a subcommand of admin.
type adminWork func(ctx context.Context, accounts *users.Service, args []string) error

func (p *program) adminCommand() *cobra.Command {
	admin := &cobra.Command{
		Use:     "admin",
		Short:   "List, rename and close a host's accounts, even while it runs",
		Example: "  sower admin list\n  sower admin rename 'Rude Name' Player17\n  sower admin close Player17",
		Args:    atMost(0),
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	database := databaseFlag(admin, admin.PersistentFlags())
	add := func(use, short string, names int, work adminWork) *cobra.Command {
		command := &cobra.Command{Use: use, Short: short, Args: atMost(names), ValidArgsFunction: cobra.NoFileCompletions}
		command.RunE = func(command *cobra.Command, args []string) error {
			if len(args) < names {
				return badInput(i18n.NewError("admin-needs-name", i18n.Values{"usage": "sower admin " + use}))
			}
			return p.administer(command.Context(), database, args, work)
		}
		admin.AddCommand(command)
		return command
	}
	var asJSON *bool
	asJSON = addJSONFlag(add("list", "List the accounts", 0, func(ctx context.Context, accounts *users.Service, _ []string) error {
		return p.listAccounts(ctx, accounts, *asJSON)
	}))
	add("rename NAME NEW-NAME", "Rename an account, in its games too", 2, func(ctx context.Context, accounts *users.Service, args []string) error {
		name, err := accounts.Rename(ctx, args[0], args[1])
		return p.reportAdmin("server.renamed", name, err)
	})
	add("close NAME", "Sign an account out for good, and end its games", 1, func(ctx context.Context, accounts *users.Service, args []string) error {
		return p.reportAdmin("server.closed", args[0], accounts.SetClosed(ctx, args[0], true))
	})
	add("reopen NAME", "Let a closed account sign in again", 1, func(ctx context.Context, accounts *users.Service, args []string) error {
		return p.reportAdmin("server.reopened", args[0], accounts.SetClosed(ctx, args[0], false))
	})
	return admin
}

func (p *program) administer(ctx context.Context, database func() (string, error), args []string, work adminWork) error {
	url, err := database()
	if err != nil {
		return err
	}
	var dir string
	if url == "" {
		if dir, err = p.dataDir(); err != nil {
			return err
		}
		if err := checkHasDatabase(dir); err != nil {
			return err
		}
	}
	return server.Administer(ctx, dir, url, func(accounts *users.Service) error { return work(ctx, accounts, args) })
}

func (p *program) reportAdmin(key, name string, err error) error {
	switch {
	case err == nil:
		fmt.Fprintln(p.stdout, p.lang.Text(key, i18n.Values{"name": i18n.Quote(name)}))
	case !model.IsStoreFault(err):
		err = badInput(err)
	}
	return err
}

func (p *program) listAccounts(ctx context.Context, accounts *users.Service, asJSON bool) error {
	list, err := accounts.List(ctx)
	if err != nil {
		return err
	} else if asJSON {
		return p.printJSON(map[string]any{"accounts": list})
	}
	for _, account := range list {
		line := account.Created + "  " + account.Name
		if account.Closed {
			line += "  " + p.lang.Text("server.is-closed")
		}
		fmt.Fprintln(p.stdout, line)
	}
	return nil
}
