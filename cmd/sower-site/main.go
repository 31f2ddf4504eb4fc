// Sower-site writes Sower as a static site, which installs and works offline. Run it in a checkout:
//
//	go run ./cmd/sower-site DIR
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/sower/sower/internal/ui/site"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/sower-site DIR")
		os.Exit(2)
	}
	engine, err := site.BuildEngine(context.Background(), ".")
	if err == nil {
		err = site.Assemble(engine, "devel").Write(os.Args[1])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sower-site:", err)
		os.Exit(1)
	}
	fmt.Println("The site is in", os.Args[1])
}
