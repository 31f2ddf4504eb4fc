//go:build site

package shipped

import (
	"io"
	"io/fs"
)

var openBuiltIn = func(string) (io.Reader, error) { return nil, fs.ErrNotExist }

// FetchWith says how to get a file such as "book/kalah.book". The static site's engine holds
// none, to be small.
func FetchWith(fetch func(name string) (io.Reader, error)) { openBuiltIn = fetch }
