//go:build !site

package i18n

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"sync"
)

//go:embed locales
var locales embed.FS

// FetchTextsWith does nothing, since this build holds its texts.
func FetchTextsWith(func(name string) (io.Reader, error)) error { return nil }

// catalogue returns all the texts, whichever part is needed.
func (l Language) catalogue(part) map[string]string {
	if read, ok := catalogues[l]; ok {
		return read()
	}
	return nil
}

// catalogues are read when they are first used, as most runs need one.
var catalogues = func() map[Language]func() map[string]string {
	all := make(map[Language]func() map[string]string)
	for _, l := range Languages() {
		all[l] = sync.OnceValue(func() map[string]string {
			texts, err := load(l)
			if err != nil {
				panic(err) // the files are embedded, and a test loads them
			}
			return texts
		})
	}
	return all
}()

func load(l Language) (map[string]string, error) {
	names, err := fs.Glob(locales, "locales/"+string(l)+"/*.json")
	if err != nil {
		return nil, err
	}
	texts := make(map[string]string)
	for _, name := range names {
		data, err := locales.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var area map[string]string
		if err := json.Unmarshal(data, &area); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, text := range area {
			if _, taken := texts[key]; taken {
				return nil, fmt.Errorf("%s: another file has the key %s too", name, key)
			}
			texts[key] = text
		}
	}
	return texts, nil
}
