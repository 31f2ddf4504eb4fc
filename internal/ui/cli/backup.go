package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

func (p *program) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database to a new file, even while a server runs",
		Long: "Copy the database to a new file, even while a server runs.\n\n" +
			"To restore it, put it in an empty data folder as " + sqlstore.FileName + ".",
		Example: "  sower backup monday.db",
		Args:    atMost(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return badInput(i18n.NewError("backup-needs-file", nil))
			}
			dir, err := p.dataDir()
			if err != nil {
				return err
			}
			if os.Getenv("SOWER_DATABASE") != "" { // the folder's database is then not the site's
				return badInput(i18n.NewError("backup-postgres", nil))
			}
			if err := checkHasDatabase(dir); err != nil {
				return err
			}
			store, err := sqlstore.OpenToRead(dir)
			if err != nil {
				return err
			}
			defer store.Close()
			if store.Salvaged() {
				return i18n.NewError("backup-damaged", i18n.Values{"path": store.Location()})
			}
			file, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
			if err != nil {
				return badInput(unwritable(args[0], err))
			}
			if err = errors.Join(store.Backup(command.Context(), args[0]), file.Sync(), file.Close()); err != nil {
				_ = os.Remove(args[0]) // the first fault is the one to report
			}
			return err
		},
	}
}
