package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/server"
	"github.com/sower/sower/internal/ui/site"
)

func (p *program) hostCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "host",
		Short: "Serve many visitors, with accounts, a lobby and ratings",
		Long: "Serve many visitors, with accounts, a lobby and ratings.\n\n" +
			"Each has their own games and settings, and can play by link without an account. Put a reverse proxy in front for TLS.\n" +
			"Any number of hosts with one --database serve one site.",
		Example: "  sower host\n  sower host --url https://mancala.example --metrics 127.0.0.1:9814\n  sower host --url https://mancala.example --database postgres://sower@db.internal/sower",
		Args:    atMost(0),

		ValidArgsFunction: cobra.NoFileCompletions,
	}
	config := server.HostConfig{Config: server.Config{Version: version(), Warn: p.warn}}
	addressFlag(command, &config.Addr, "addr", "listen on `HOST:PORT` (default: "+server.HostAddr+")")
	addressFlag(command, &config.Metrics, "metrics", "serve Prometheus metrics on `HOST:PORT` (default: none)")
	command.Flags().Func("url", "the `URL` at which visitors find the host, behind a proxy", func(text string) error {
		config.URL = text
		_, err := server.ParseURL(text)
		return err
	})
	completeWith(command, "url")
	database := databaseFlag(command, command.Flags())
	command.Flags().String("nats", "", "a NATS `URL`, which is accepted and not used: hosts coordinate through PostgreSQL")
	completeWith(command, "nats")
	folder := command.Flags().String("site", "", "take the engine for visitors' browsers from the static site in `DIR`")
	var limits searchFlags
	limits.addMemoryFlag(command)

	config.Ready = func(url string, _ bool) {
		fmt.Fprintln(p.stdout, p.lang.Text("server.ready", i18n.Values{"url": url}))
		fmt.Fprintln(p.stderr, p.lang.Text("server.stop-hint"))
	}
	config.Engine = func(ctx context.Context) (map[string][]byte, string, error) {
		files, err := findEngine(ctx, *folder)
		return files, files.Digest(), err
	}
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if config.DataDir, err = p.dataDir(); err != nil {
			return err
		}
		if config.Database, err = database(); err != nil {
			return err
		}
		if *folder != "" {
			if _, err := site.ReadEngine(*folder); err != nil {
				return badInput(err)
			}
		}
		config.Memory = cmp.Or(limits.memory, server.HostMemory)
		// The searches' tables and the database's pages lie outside Go's heap.
		debug.SetMemoryLimit(max(config.Memory-config.Memory/server.HostSearchShare-2*mappedProgram, mappedProgram))
		return server.Host(command.Context(), config)
	}
	return command
}

// findEngine looks in a folder if one is named, then where a release has its site, and last builds a checkout's.
func findEngine(ctx context.Context, folder string) (site.Files, error) {
	if folder != "" {
		return site.ReadEngine(folder)
	}
	if program, err := os.Executable(); err == nil {
		if files, err := site.ReadEngine(filepath.Join(filepath.Dir(program), "site")); err == nil {
			return files, nil
		}
	}
	return site.BuildEngine(ctx, ".")
}

func addressFlag(command *cobra.Command, addr *string, name, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		*addr = text
		return server.CheckAddr(text)
	})
	completeWith(command, name)
}
