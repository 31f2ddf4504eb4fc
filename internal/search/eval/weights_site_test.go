//go:build site

package eval

import "embed"

// weightFiles is empty in the site's build, where only the tests of the kernels run.
var weightFiles embed.FS
