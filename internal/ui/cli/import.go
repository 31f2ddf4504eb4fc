package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/charset"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/spool"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func (p *program) importCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import FILE...",
		Short: "Add the games of OGN or PGN files to the library",
		Long: "Add the games of OGN files, or of PlayStrategy's PGN, to the library; - is standard input.\n\n" +
			"A game at fault is reported and left out, and one that the library has is merged with it.\n" +
			"An archive from \"sower export --format archive\" also brings your lessons, puzzles and settings.",
		Example: "  sower import club.ogn playstrategy.pgn\n  echo 'CFb' | sower import - --rules kalah",
	}
	im := importer{program: p}
	command.Flags().Func("rules", "`RULES` of games with no Variant tag (default: oware)", func(text string) error {
		im.rules = text
		_, err := mancala.ParseRules(text)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("rules", func(c *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completeRules(c, nil, typed)
	}) // fails only for an unknown flag
	im.add(command)
	asJSON := addJSONFlag(command)

	command.RunE = func(command *cobra.Command, names []string) (err error) {
		if len(names) == 0 {
			return badInput(i18n.NewError("import-nothing-named", nil))
		}
		im.bar = p.newProgressBar()
		err = p.withLibrary(sqlstore.Open, app.Config{}, func(games *app.App) error {
			im.games = games
			return im.importAll(command.Context(), names)
		})
		if im.result != (importResult{}) {
			err = errors.Join(err, im.print(*asJSON))
		}
		if err == nil && im.refused {
			return errReported
		}
		return err
	}
	return command
}

// importResult adds up what became of the files.
type importResult struct {
	library.ImportTotals
	Puzzles *int `json:"puzzles,omitzero"`
	Archive bool `json:"archive,omitzero"`
	Events  int  `json:"events,omitzero"` // the tournaments that archives had
}

type importer struct {
	*program
	notationFlags
	games   *app.App
	rules   string // if the user named them
	bar     *progressBar
	result  importResult
	refused bool // a file or a game was
}

// importAll goes on after a bad file, but not after a fault of the library.
func (im *importer) importAll(ctx context.Context, names []string) error {
	defer im.bar.clear()
	for _, name := range names {
		switch err := im.importFile(ctx, name); {
		case ctx.Err() != nil:
			return ctx.Err()
		case model.IsStoreFault(err):
			return err
		case err != nil:
			im.refuse(name, fileError(err))
		}
	}
	return nil
}

func (im *importer) importFile(ctx context.Context, name string) (err error) {
	file := im.stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return err
		}
		defer file.Close()
	}
	if im.encoding != (charset.Encoding{}) && fileSize(file) > record.MaxFileSize { // before it is copied to check its encoding
		return spool.TooLarge(record.MaxFileSize)
	}
	text := im.encoding.ConvertFile(interruptibleReader{ctx, file}, record.MaxFileSize)
	defer text.Close()
	request := library.ImportRequest{
		File: text, Size: fileSize(file),
		Rules: im.rules, Layout: im.layout, Numbering: im.numbering,
	}
	request.Report = func(game library.ImportedGame) {
		if game.Err != nil {
			im.refuse(name, game.Err)
		}
		for _, warning := range game.Warnings {
			im.bar.clear()
			im.warn(fmt.Errorf("%s: %w", name, warning))
		}
		im.bar.update(game.Progress, im.lang.Count("terminal.games", game.Number))
	}
	totals, err := im.games.Archive.Import(ctx, im.caller(), request)
	im.result.Imported += totals.Imported
	im.result.Duplicates += totals.Duplicates
	im.result.Updated += totals.Updated
	im.result.Archive, im.result.Events = im.result.Archive || totals.Archive, im.result.Events+totals.Events
	im.result.Failed += totals.Failed
	im.result.Warned += totals.Warned
	if totals.Puzzles != nil {
		im.result.Puzzles = new(*totals.Puzzles + *cmp.Or(im.result.Puzzles, new(0)))
	}
	return cmp.Or(err, totals.Stopped)
}

func (im *importer) refuse(name string, err error) {
	im.refused = true
	im.bar.clear()
	im.report(fmt.Errorf("%s: %w", name, err))
}

func (im *importer) print(asJSON bool) error {
	if asJSON {
		return im.printJSON(im.result)
	}
	text := im.lang.Count("terminal.imported", im.result.Imported)
	if im.result.Duplicates > 0 {
		text += " " + im.lang.Count("terminal.imported.before", im.result.Duplicates)
	}
	if im.result.Updated > 0 {
		text += " " + im.lang.Text("import.updated", i18n.Values{"count": im.result.Updated})
	}
	if im.result.Failed > 0 {
		text += " " + im.lang.Count("terminal.imported.not", im.result.Failed)
	}
	if changed := im.result.Puzzles; changed != nil && (*changed > 0 || !im.result.Archive) {
		if im.result.ImportTotals == (library.ImportTotals{}) {
			text = ""
		}
		text = strings.TrimSpace(text + " " + im.lang.Count("puzzles.imported", *changed))
	}
	if im.result.Events > 0 {
		text += " " + im.lang.Text("page.import.events", i18n.Values{"count": im.result.Events})
	}
	if im.result.Archive {
		text += " " + im.lang.Text("import.archive")
	}
	return im.printLines(text)
}

// interruptibleReader stops waiting for its source when its context ends.
type interruptibleReader struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptibleReader) Read(p []byte) (int, error) {
	chunk, err := interruptibly(r.ctx, func() ([]byte, error) {
		chunk := make([]byte, len(p)) // a read that is left behind must not write to p
		n, err := r.source.Read(chunk)
		return chunk[:n], err
	})
	return copy(p, chunk), err
}
