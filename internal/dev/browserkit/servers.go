package browserkit

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/ui/server"
	"github.com/sower/sower/internal/ui/site"
)

// Serve calls run, which is usually [server.Run], until stop is called or the test ends.
// It returns the server's URL, without a final slash.
func Serve(t *testing.T, run func(context.Context, server.Config) error, address, dataDir string) (url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	ready, ended := make(chan string, 1), make(chan error, 1)
	config := server.Config{Addr: address, DataDir: dataDir, Ready: func(url string, _ bool) { ready <- url }}
	go func() { ended <- run(ctx, config) }()
	select {
	case err := <-ended:
		cancel()
		t.Fatal(err)
	case url = <-ready:
	}
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		http.DefaultClient.CloseIdleConnections()
	})
	t.Cleanup(stop)
	return strings.TrimSuffix(url, "/"), stop
}

var builtEngine = sync.OnceValues(func() (site.Files, error) { return site.BuildEngine(context.Background(), ".") })

// Engine returns the static site's engine, which the caller must not change. It skips the test
// unless this is a deep run, since the engine takes half a minute to compile.
func Engine(t *testing.T) site.Files {
	t.Helper()
	if !testkit.Deep() || testing.Short() {
		t.Skip("set SOWER_DEEP=1 for the tests of WebAssembly")
	}
	engine, err := builtEngine()
	Check(t, err)
	return engine
}

// StaticHost is a plain file server with a site in a subfolder.
type StaticHost struct {
	*httptest.Server
	Dir     string // where the files are
	SiteURL string // with a final slash
}

// Publish serves a site until the test ends. Each request is first offered to the handlers that
// are given, which report whether they have answered it.
func Publish(t *testing.T, files site.Files, first ...func(http.ResponseWriter, *http.Request) bool) StaticHost {
	t.Helper()
	const folder = "/club/mancala"
	dir := t.TempDir()
	Check(t, files.Write(dir))
	fileServer := http.StripPrefix(folder, http.FileServer(http.Dir(dir)))
	host := serveAtNewOrigin(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, answered := range first {
			if answered(w, r) {
				return
			}
		}
		r.Header.Del("If-Modified-Since") // two builds may fall in one second
		fileServer.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	return StaticHost{host, dir, host.URL + folder + "/"}
}

var usedOrigins sync.Map

// serveAtNewOrigin takes a port that no earlier site had, since the browser keeps that one's library.
func serveAtNewOrigin(handler http.Handler) *httptest.Server {
	for {
		server := httptest.NewServer(handler)
		if _, used := usedOrigins.LoadOrStore(server.URL, true); !used {
			return server
		}
		server.Close()
	}
}
