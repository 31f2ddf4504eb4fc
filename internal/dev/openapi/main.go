// Command openapi writes the OpenAPI document of the HTTP API to the file that it is given. It reads
// the route table of package api, and the Go types that the table names.
//
// "go generate ./internal/dev/openapi" rewrites the document and then the page's types.
package main

import (
	"fmt"
	"os"
)

//go:generate go run . ../../../docs/reference/openapi.json
//go:generate npm --prefix ../../../tools ci --silent --no-audit --no-fund
//go:generate npm --prefix ../../../tools run --silent api-types

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: openapi FILE")
		os.Exit(2)
	}
	text, err := document()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "openapi:", err)
		os.Exit(1)
	}
}
