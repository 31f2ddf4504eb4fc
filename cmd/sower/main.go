// Sower plays, explains and solves mancala games, in the browser and the terminal.
// Run "sower --help" for its commands.
package main

import (
	"os"

	"github.com/sower/sower/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
