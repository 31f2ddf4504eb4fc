package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/sower/sower/internal/ui/api"
)

// contentTypes are spelled out because Windows takes them from the registry, where
// a wrong one for scripts is common and would stop the page.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".txt":   "text/plain; charset=utf-8",
	".woff2": "font/woff2",
}

type pageFile struct {
	content           []byte
	contentType, etag string
}

// page is the page's files by their path in a URL.
type page map[string]pageFile

func loadPage(files fs.FS) (page, error) {
	loaded := page{}
	return loaded, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		digest := sha256.Sum256(content)
		loaded["/"+name] = pageFile{
			content:     content,
			contentType: contentTypes[path.Ext(name)],
			etag:        fmt.Sprintf(`W/"%x"`, digest[:12]), // weak, since it stands for the compressed form too
		}
		return err
	})
}

// isPage reports whether a request is for one of the routes that the page has of its own.
func isPage(r *http.Request) bool {
	return r.Method == http.MethodGet && path.Ext(r.URL.Path) == "" && !strings.HasPrefix(r.URL.Path, "/api/")
}

func (p page) serve(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Path
	if path.Ext(name) == "" {
		name = "/index.html"
	}
	file, ok := p[name]
	if !ok {
		return api.ErrNoRoute
	}
	w.Header().Set("Content-Type", file.contentType)
	w.Header().Set("ETag", file.etag)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.content))
	return nil
}
