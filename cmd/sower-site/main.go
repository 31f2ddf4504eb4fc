// Sower-site writes Sower as a static site, which installs and works offline. Run it in a checkout:
//
//	go run ./cmd/sower-site [--host URL] DIR
//
// With --host, the site sends those who want to play people to that "sower host".
package main

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"

	"github.com/sower/sower/internal/ui/site"
)

func main() {
	var host *url.URL
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: go run ./cmd/sower-site [--host URL] DIR") }
	flag.Func("host", "", func(text string) (err error) {
		host, err = site.ParseHost(text)
		return err
	})
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := write(flag.Arg(0), host); err != nil {
		fmt.Fprintln(os.Stderr, "sower-site:", err)
		os.Exit(1)
	}
	fmt.Println("The site is in", flag.Arg(0))
}

func write(dir string, host *url.URL) error {
	engine, err := site.BuildEngine(context.Background(), ".")
	switch {
	case err != nil:
		return err
	case host != nil:
		return site.AssembleWithHost(engine, "devel", host).Write(dir)
	}
	return site.Assemble(engine, "devel").Write(dir)
}
