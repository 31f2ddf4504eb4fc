package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/server"
)

func (p *program) migrateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "migrate --to URL",
		Short: "Copy a host's database to PostgreSQL",
		Long: "Copy a host's database to PostgreSQL, whole or not at all.\n\n" +
			"The host must be stopped, and the PostgreSQL database unused. The data folder is left as it is.",
		Example: "  sower migrate --to postgres://sower@db.internal/sower",
		Args:    atMost(0),

		ValidArgsFunction: cobra.NoFileCompletions,
	}
	url := command.Flags().String("to", "", "the `URL` of the PostgreSQL database")
	completeWith(command, "to")
	asJSON := addJSONFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := sqlstore.CheckDatabaseURL(*url); err != nil {
			return badInput(err)
		}
		rows, err := p.migrate(command.Context(), *url)
		if err != nil {
			return err
		} else if *asJSON {
			return p.printJSON(map[string]any{"rows": rows})
		}
		fmt.Fprintln(p.stdout, p.lang.Text("server.migrated", i18n.Values{"games": rows["games"], "accounts": rows["accounts"]}))
		return nil
	}
	return command
}

func (p *program) migrate(ctx context.Context, url string) (rows map[string]int64, err error) {
	dir, err := p.dataDir()
	if err != nil {
		return nil, err
	}
	if err := checkHasDatabase(dir); err != nil {
		return nil, err
	}
	unlock, err := server.LockHost(dir) // or the moves that it took meanwhile would be left behind
	if err != nil {
		return nil, err
	}
	defer unlock()
	source, err := sqlstore.OpenToRead(dir)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if source.Salvaged() {
		return nil, i18n.NewError("backup-damaged", i18n.Values{"path": source.Location()})
	}
	target, err := sqlstore.OpenPostgres(ctx, url)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	return target.CopyFrom(ctx, source)
}
