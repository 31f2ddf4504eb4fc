package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/server"
)

// mappedProgram is the part of the executable that is in memory.
const mappedProgram = 16 << 20

func (p *program) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the board, and open it in the browser",
		Long: "Serve the board, print its URL and open it in the browser.\n\n" +
			"On any address but loopback the URL carries a secret, without which nothing is served.",
		Example: "  sower serve --no-open\n  sower serve --addr 127.0.0.1:8080",
		Args:    atMost(0),

		ValidArgsFunction: cobra.NoFileCompletions,
	}
	config := server.Config{Version: version(), Warn: p.warn}
	addressFlag(command, &config.Addr, "addr", "listen on `HOST:PORT` (default: a port on loopback)")
	var limits searchFlags
	limits.addMemoryFlag(command)
	noOpen := command.Flags().Bool("no-open", false, "do not open the browser")

	config.Ready = func(url string, alreadyRunning bool) {
		if alreadyRunning {
			fmt.Fprintln(p.stdout, p.lang.Text("server.already-running", i18n.Values{"url": url}))
		} else {
			fmt.Fprintln(p.stdout, p.lang.Text("server.ready", i18n.Values{"url": url}))
			fmt.Fprintln(p.stderr, p.lang.Text("server.stop-hint"))
		}
		switch {
		case *noOpen:
		case alreadyRunning:
			p.openBrowser(url)
		default:
			go p.openBrowser(url) // some launchers return only when the browser closes
		}
	}
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if config.DataDir, err = p.dataDir(); err != nil {
			return err
		}
		if limits.memory > 0 {
			config.Memory = searchMemory(limits.memory)
			// The searches' tables lie outside Go's heap, which has the rest.
			debug.SetMemoryLimit(max(limits.memory-config.Memory*4/5-mappedProgram, mappedProgram))
		}
		return server.Run(command.Context(), config)
	}
	return command
}

func (p *program) openBrowser(url string) {
	browser.Stdout, browser.Stderr = nil, nil // a browser's chatter is not Sower's output
	if err := browser.OpenURL(url); err != nil {
		p.warn(i18n.NewError("no-browser", nil))
	}
}
