// Package cli is the sower command: one file for each of its commands, and a few
// for the flags, output and errors that they share.
package cli

import (
	"cmp"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// program is what every command shares.
type program struct {
	stdin, stdout, stderr *os.File
	lang                  i18n.Language
	data                  string // as given; see dataDir
}

// Main runs the command line of this process and returns its exit status.
func Main() int {
	ctx, stop := untilInterrupted()
	defer stop()

	p := &program{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, lang: chooseLanguage(os.Args[1:])}
	return p.exitStatus(p.rootCommand().ExecuteContext(ctx))
}

func (p *program) rootCommand() *cobra.Command {
	root := p.serveCommand()
	root.Use = "sower"
	root.Short = "Play and study Awele, Awari and other mancala games"
	root.Long = root.Short + ".\n\nWith no command, sower serves the board and opens it in the browser."
	root.Example = "  sower\n  sower play awele --north 4\n  sower best kalah --moves CF --json"
	root.Args = knownCommand
	root.Version = version()
	root.SetVersionTemplate("sower {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	cobra.MousetrapHelpText = "" // on Windows, a double click opens the board

	var languages []string
	for _, lang := range i18n.Languages() {
		languages = append(languages, string(lang))
	}
	root.PersistentFlags().StringVar(&p.data, "data", "", "`DIR` for games and tables (default: $SOWER_DATA, or the usual data folder)")
	root.PersistentFlags().Func("lang", "`LANGUAGE` of the messages: "+strings.Join(languages, ", ")+" (default: the locale's)", func(text string) error {
		if _, ok := i18n.Match(text); !ok {
			return notOneOf("--lang", text, languages)
		}
		return nil
	})
	completeWith(root, "lang", languages...)
	_ = root.MarkPersistentFlagDirname("data") // fails only for an unknown flag

	root.AddCommand(
		p.serveCommand(),
		p.hostCommand(),
		p.adminCommand(),
		p.migrateCommand(),
		p.playCommand(),
		p.learnCommand(),
		p.rulesCommand(),
		p.showCommand(),
		p.bestCommand(),
		p.solveCommand(),
		p.workCommand(),
		p.verifyCommand(),
		p.reviewCommand(),
		p.reportCommand(),
		p.puzzlesCommand(),
		p.exploreCommand(),
		p.bookCommand(),
		p.importCommand(),
		p.exportCommand(),
		p.backupCommand(),
		p.matchCommand(),
		p.tournamentCommand(),
		p.eventCommand(),
		p.trainCommand(),
		p.uciCommand(),
		p.kgpCommand(),
		p.datasetCommand(),
		p.tableCommand(),
		p.perftCommand(),
		p.benchCommand(),
	)
	checkBuiltInCommands(root)
	return root
}

// checkBuiltInCommands makes cobra's own commands refuse bad input like the others.
func checkBuiltInCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = func(_ *cobra.Command, args []string) error {
				found, rest, _ := root.Find(args) // what it cannot find stays in rest
				return knownCommand(found, rest)
			}
		case "completion":
			groupCommand(command)
			for _, shell := range command.Commands() {
				shell.Args = atMost(0)
			}
		}
	}
}

// groupCommand sets up a command that only holds others: it shows its help, or
// refuses a name that is not one of them.
func groupCommand(command *cobra.Command) {
	command.Args = knownCommand
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
}

// chooseLanguage looks for --lang ahead of cobra, so that a fault in an earlier
// flag is translated too.
func chooseLanguage(args []string) i18n.Language {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	given := flags.String("lang", "", "")
	_ = flags.Parse(args) // cobra reports the faults
	if lang, ok := i18n.Match(*given); ok {
		return lang
	}
	lang, _ := i18n.Match(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	return lang
}

// dataDir returns the folder for games and tables.
func (p *program) dataDir() (string, error) {
	if p.data != "" {
		return p.data, nil
	}
	return sqlstore.DefaultDir()
}

// caller is the person at this terminal.
func (p *program) caller() model.Caller { return model.Caller{Role: model.Owner, Lang: p.lang} }

// withLibrary does some work on the games of the data folder.
func (p *program) withLibrary(open func(dir string) (*sqlstore.SQLite, error), config app.Config, work func(*app.App) error) error {
	dir, err := p.dataDir()
	if err != nil {
		return err
	}
	store, err := open(dir)
	if err != nil {
		return err
	}
	defer store.Close()
	config.Store = store
	games := app.New(config)
	defer games.Close()
	return work(games)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
