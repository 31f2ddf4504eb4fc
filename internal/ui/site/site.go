// Package site makes Sower into static files: the page, and package worker as WebAssembly.
//
// All files but the three that a browser asks for by name are in a folder named after a hash of
// their content, so that no cache can mix two versions.
package site

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/web"
)

// contentSecurityPolicy goes in a meta tag of the page, since a static host may set no headers.
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; manifest-src 'self'; style-src 'self'; " +
	"font-src 'self'; connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"

var versionFolder = regexp.MustCompile(`^v-[0-9a-f]{12}$`)

// Digest returns a short hash of the names and contents of the given files.
func (f Files) Digest() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(sum, "%s %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// Assemble returns the whole site for an engine.
func Assemble(engine Files, version string) Files { return assemble(engine, version, "") }

// AssembleWithHost is [Assemble] for a site that sends those who want to play people to a host.
func AssembleWithHost(engine Files, version string, host *url.URL) Files {
	return assemble(engine, version, host.String())
}

// ParseHost reads the address of a host.
func ParseHost(text string) (*url.URL, error) {
	host, err := url.Parse(strings.TrimSuffix(strings.TrimSpace(text), "/"))
	if err != nil || host.Scheme != "http" && host.Scheme != "https" || host.Hostname() == "" || *host != (url.URL{Scheme: host.Scheme, Host: host.Host}) {
		return nil, i18n.NewError("bad-url", i18n.Values{"text": i18n.Quote(text)})
	}
	return host, nil
}

func assemble(engine Files, version, host string) Files {
	assets := maps.Clone(engine)
	_, _ = assets.add(web.SiteFiles()), assets.add(web.Files()) // embedded files cannot fail
	assets["worker.js"], assets["version.txt"] = engine["worker.js"], []byte(version+"\n")
	folder := "v-" + assets.Digest() + "/"
	site := Files{"index.html": indexPage(string(assets["index.html"]), folder, version, host), "manifest.json": manifest(folder)}
	for name, content := range assets {
		if name != "index.html" && name != "sw.js" {
			site[folder+name] = content
		}
	}
	site["sw.js"] = slices.Concat([]byte("const precached = "), site.precacheList(), []byte(";\n"), assets["sw.js"])
	return site
}

func indexPage(page, folder, version, host string) []byte {
	// The page must be able to say that the engine, which has all other texts, is missing.
	texts := map[i18n.Language]map[string]string{}
	for _, lang := range i18n.Languages() {
		texts[lang] = lang.Messages()
		maps.DeleteFunc(texts[lang], func(key, _ string) bool { return !strings.HasPrefix(key, "page.boot.") })
	}
	bootTexts, _ := json.Marshal(texts) // strings cannot fail, and "<" is escaped
	return []byte(strings.NewReplacer(
		`="/`, `="`+folder,
		"<html ", `<html data-site="`+html.EscapeString(version)+`" data-host="`+html.EscapeString(host)+`" `,
		"<title>", `<meta http-equiv="Content-Security-Policy" content="`+contentSecurityPolicy+`">
    <meta name="theme-color" content="#4b2710">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="`+folder+`icon-192.png">
    <script type="application/json" id="boot-texts">`+string(bootTexts)+`</script>
    <title>`,
	).Replace(page))
}

func manifest(folder string) []byte {
	icon := func(size int, purpose string) map[string]string {
		return map[string]string{
			"src": fmt.Sprintf("%sicon-%d.png", folder, size), "sizes": fmt.Sprintf("%dx%[1]d", size), "type": "image/png", "purpose": purpose,
		}
	}
	text, _ := json.MarshalIndent(map[string]any{ // strings cannot fail
		"name": "Sower", "short_name": "Sower", "description": "Play, learn and analyse mancala",
		"start_url": "./", "scope": "./", "display": "standalone", "theme_color": "#4b2710", "background_color": "#f4ecdf",
		"icons": []map[string]string{icon(192, "any"), icon(512, "any"), icon(512, "maskable")},
	}, "", " ")
	return text
}

// precacheList gives the files as Workbox wants them. Each has a checksum, so that a host that
// is half-way through an update cannot leave a mixture in the cache.
func (f Files) precacheList() []byte {
	type entry struct {
		URL       string  `json:"url"`
		Revision  *string `json:"revision"`
		Integrity []byte  `json:"sha256"`
	}
	var entries []entry
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sum := sha256.Sum256(f[name])
		e := entry{URL: name, Integrity: sum[:]}
		if !strings.Contains(name, "/") {
			e.Revision = new(fmt.Sprintf("%x", sum[:6]))
		}
		entries = append(entries, e)
	}
	list, _ := json.Marshal(entries) // strings cannot fail
	return list
}

// Write puts a site in a folder that is new, empty or holds an earlier one, which it replaces.
// The files that name the others come last, so that a host can serve the folder meanwhile.
func (f Files) Write(dir string) error {
	old, _ := os.ReadDir(dir) // writing reports any error
	isVersion := func(entry os.DirEntry) bool { return entry.IsDir() && versionFolder.MatchString(entry.Name()) }
	if !slices.ContainsFunc(old, isVersion) && slices.ContainsFunc(old, func(entry os.DirEntry) bool { return f[entry.Name()] != nil }) {
		return fmt.Errorf("%s holds another site; name a new or empty folder", dir)
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, f[name], 0o644); err != nil {
			return err
		}
	}
	for _, entry := range old {
		if isVersion(entry) && f[entry.Name()+"/version.txt"] == nil {
			if err := os.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}
