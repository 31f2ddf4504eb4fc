//go:build !js

package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, "sower-wasm runs in a browser; build the site with: go run ./cmd/sower-site DIR")
	os.Exit(2)
}
