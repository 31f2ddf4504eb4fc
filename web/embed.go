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
func Files() fs.FS { return folder("dist/page") }

// SiteFiles returns what the static site has besides: its workers and icons.
func SiteFiles() fs.FS { return folder("dist/site") }

func folder(name string) fs.FS {
	files, err := fs.Sub(dist, name)
	if err != nil {
		panic(err) // only a malformed name fails
	}
	return files
}
