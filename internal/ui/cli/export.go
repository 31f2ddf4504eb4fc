package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

func (p *program) exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export [GAME...]",
		Short: "Write games of the library as OGN",
		Long: "Write the whole library as OGN, or the games named by their address in the browser or its last part.\n\n" +
			"To move to another device, use --format archive, and import that file there.",
		Example: "  sower export > all.ogn\n  sower export --last --out latest.ogn\n  sower export --format archive --out everything.jsonl",

		ValidArgsFunction: cobra.NoFileCompletions,
	}
	last := command.Flags().Bool("last", false, "write only the game that changed last")
	name := command.Flags().String("out", "-", "write to a new `FILE`, or to standard output for -")
	progress := command.Flags().Bool("puzzles", false, "write your progress in the puzzles, in place of games")
	var format library.Format
	choiceFlag(command, &format, "format", append(library.Formats(), archive.Format), "`FORMAT` of the file: ogn, archive for all your games, lessons, puzzles and settings, auale for one game of Oware as Aualé reads it, or playok for Toguz kumalak and Bestemshe (default: ogn)")

	command.RunE = func(command *cobra.Command, ids []string) error {
		if *progress {
			if err := cmp.Or(conflict(command, "puzzles", "last", "format"), atMost(0)(command, ids)); err != nil {
				return err
			}
			return p.withLibrary(p.openToRead, app.Config{}, func(games *app.App) error { return p.exportProgress(command.Context(), games, *name) })
		}
		if format == archive.Format && (len(ids) > 0 || *last) {
			return badInput(i18n.NewError("export-archive-whole", nil))
		}
		if count := len(ids); format == library.Auale && (count > 1 || (count == 1) == *last) {
			return badInput(i18n.NewError("export-one", nil))
		}
		return p.withLibrary(p.openToRead, app.Config{}, func(games *app.App) error {
			return p.export(command.Context(), games, ids, *last, *name, format)
		})
	}
	return command
}

func (p *program) openToRead(dir string) (*sqlstore.SQLite, error) {
	store, err := sqlstore.OpenToRead(dir)
	if err == nil && store.Salvaged() {
		p.warn(i18n.NewError("export-salvaged", i18n.Values{"path": store.Location()}))
	}
	return store, err
}

func (p *program) export(ctx context.Context, games *app.App, ids []string, last bool, name string, format library.Format) error {
	chosen, err := p.chooseRecords(ctx, games, ids, last, format)
	if err != nil {
		return err
	}
	count := len(chosen)
	err = p.writeNew(name, func(out io.Writer) (err error) {
		if format == archive.Format {
			count, err = games.Archive.Export(ctx, p.caller(), out)
		} else if len(chosen) == 0 {
			count, err = games.Library.Export(ctx, p.caller(), library.Search{}, format, out)
		}
		for _, found := range chosen {
			err = cmp.Or(err, format.Write(out, found))
		}
		return err
	})
	if coded, ok := errors.AsType[i18n.Coded](err); ok && (coded.Code() == "record-auale-rules" || coded.Code() == "record-playok-rules") {
		return badInput(err)
	}
	if err == nil && (name != "-" || count == 0 && format != archive.Format) {
		fmt.Fprintln(p.stderr, p.lang.Count("terminal.exported", count))
	}
	return err
}

func (p *program) exportProgress(ctx context.Context, games *app.App, name string) error {
	progress, err := games.Training.Progress(ctx, p.caller())
	if err != nil {
		return err
	}
	return p.writeNew(name, func(out io.Writer) error { return json.NewEncoder(out).Encode(progress) })
}

// chooseRecords finds all the games first, each with the rest of its match, so that a wrong name leaves no partial file.
func (p *program) chooseRecords(ctx context.Context, games *app.App, ids []string, last bool, format library.Format) (chosen []*record.Record, err error) {
	if last {
		page, err := games.Library.List(ctx, p.caller(), library.ListRequest{Limit: 1})
		if err != nil {
			return nil, err
		}
		if len(page.Games) == 0 {
			return nil, badInput(i18n.NewError("export-empty", nil))
		}
		ids = append(ids, page.Games[0].ID)
	}
	for _, id := range ids {
		if address, err := url.Parse(id); err == nil && address.Path != "" {
			id = path.Base(address.Path)
		}
		found, err := games.Library.RecordsToExport(ctx, p.caller(), id, format)
		if errors.Is(err, model.ErrNotFound) {
			return nil, badInput(i18n.NewError("export-unknown", i18n.Values{"text": i18n.Quote(id)}))
		} else if err != nil {
			return nil, err
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// writeNew writes to standard output for "-", or else to a file that must not exist yet.
// A file that is cut short is removed, so that it cannot pass for a backup.
func (p *program) writeNew(name string, write func(io.Writer) error) error {
	if name == "-" {
		out := bufio.NewWriter(p.stdout)
		return cmp.Or(write(out), out.Flush())
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return badInput(unwritable(name, err))
	}
	out := bufio.NewWriter(file)
	err = write(out)
	if failure := cmp.Or(out.Flush(), file.Close()); failure != nil {
		err = unwritable(name, failure)
	}
	if err != nil && !model.IsStoreFault(err) { // what a damaged library gave may be all that is left of it
		_ = os.Remove(name) // the first fault is the one to report
	}
	return err
}

func unwritable(name string, err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w", name, i18n.NewError("file-exists", nil))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", name, i18n.NewError("file-unwritable", i18n.Values{"cause": err}))
}
