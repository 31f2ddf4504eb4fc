// Package web holds the built page. Its sources are in src; "npm run build"
// writes dist, which is committed so that running Sower needs only Go.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files returns the built page, with index.html at the root.
func Files() fs.FS {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // only a malformed name fails
	}
	return files
}
