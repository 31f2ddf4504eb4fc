package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

const enginePath = "/engine/"

// Engine finds the files of the engine that runs in a browser, by their names. It may take a minute.
type Engine func(context.Context) (files map[string][]byte, digest string, err error)

// browserEngine serves the engine, which is not looked for until a page asks.
type browserEngine struct {
	*server
	find   Engine
	asked  sync.Once
	waited context.Context // done once the engine is ready, or would take long
	ready  atomic.Pointer[packedEngine]
}

type packedEngine struct {
	folder        string
	plain, packed map[string][]byte
}

// address returns the worker's, or "" while the searches have to run here.
func (e *browserEngine) address() string {
	e.asked.Do(func() {
		var loaded func()
		e.waited, loaded = context.WithTimeout(e.stopping, 2*time.Second)
		e.background.Go(func() {
			defer loaded()
			e.load()
		})
	})
	<-e.waited.Done()
	if found := e.ready.Load(); found != nil {
		return found.folder + "worker.js"
	}
	return ""
}

func (e *browserEngine) load() {
	if e.find == nil {
		return
	}
	files, digest, err := e.find(e.stopping)
	if err != nil {
		if e.stopping.Err() == nil {
			e.Warn(i18n.NewError("no-engine", i18n.Values{"cause": err.Error()}))
		}
		return
	}
	found := &packedEngine{enginePath + digest + "/", files, map[string][]byte{}}
	for name, content := range files {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(content) // a buffer cannot fail
		_ = packer.Close()
		found.packed[name] = packed.Bytes()
	}
	e.ready.Store(found)
}

func (e *browserEngine) serveFile(w http.ResponseWriter, r *http.Request) error {
	found := e.ready.Load()
	if found == nil {
		return api.ErrNoRoute
	}
	name := strings.TrimPrefix(r.URL.Path, found.folder)
	content, ok := found.plain[name]
	if !ok {
		return api.ErrNoRoute
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = found.packed[name]
		w.Header().Set("Content-Encoding", "gzip")
	}
	if w.Header().Set("Content-Type", "application/octet-stream"); path.Ext(name) == ".js" {
		w.Header().Set("Content-Type", contentTypes[".js"])
	}
	// A worker has the policy of its own script.
	w.Header().Set("Content-Security-Policy", strings.Replace(pagePolicy, "script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'", 1))
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	// A slow phone may take minutes, so each part gets its own time.
	out := response{w: w, timeout: e.writeTimeout}
	for part := range slices.Chunk(content, 64<<10) {
		if _, err := out.Write(part); err != nil {
			panic(http.ErrAbortHandler)
		}
	}
	return nil
}
