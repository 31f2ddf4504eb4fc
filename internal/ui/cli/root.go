// Package cli is the sower command: one file for each of its commands, and a few
// for the flags, output and errors that they share.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
)

// app is what every command shares.
type app struct {
	stdin, stdout, stderr *os.File
	lang                  i18n.Language
	data                  string // as given; see dataDir
}

// Main runs the command line of this process and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills the process

	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, lang: chooseLanguage(os.Args[1:])}
	return a.exitStatus(a.rootCommand().ExecuteContext(ctx))
}

func (a *app) rootCommand() *cobra.Command {
	root := a.serveCommand()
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
	root.PersistentFlags().StringVar(&a.data, "data", "", "`DIR` for games and tables (default: $SOWER_DATA, or the usual data folder)")
	root.PersistentFlags().Func("lang", "`LANGUAGE` of the messages: en, es or fr (default: the locale's)", func(text string) error {
		if _, ok := i18n.Match(text); !ok {
			return notOneOf("--lang", text, languages)
		}
		return nil
	})
	completeWith(root, "lang", languages...)
	_ = root.MarkPersistentFlagDirname("data") // fails only for an unknown flag

	root.AddCommand(
		a.serveCommand(),
		a.playCommand(),
		a.rulesCommand(),
		a.showCommand(),
		a.bestCommand(),
		a.solveCommand(),
		a.reviewCommand(),
		a.importCommand(),
		a.exportCommand(),
		a.matchCommand(),
		a.trainCommand(),
		a.uciCommand(),
		a.tableCommand(),
		a.perftCommand(),
		a.benchCommand(),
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
func (a *app) dataDir() (string, error) {
	if a.data != "" {
		return a.data, nil
	}
	return library.DefaultDir()
}

func (a *app) openLibrary() (*library.Library, error) {
	dir, err := a.dataDir()
	if err != nil {
		return nil, err
	}
	return library.Open(dir)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
