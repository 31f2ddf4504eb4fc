//go:build site

package i18n

import (
	"encoding/json"
	"io"
	"io/fs"
	"sync"
)

var (
	fetchTexts = func(string) (io.Reader, error) { return nil, fs.ErrNotExist }
	catalogues sync.Map // of map[string]string, by file
)

// FetchTextsWith says how to get one of a language's [Language.Files], the first time that it is
// needed: the static site's engine holds no texts, to be small. It fetches English at once.
func FetchTextsWith(fetch func(name string) (io.Reader, error)) error {
	fetchTexts = fetch
	return English.fetch(mainPart)
}

func (l Language) fetch(p part) error {
	file, err := fetchTexts(l.file(p))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	var texts map[string]string
	if err := json.Unmarshal(data, &texts); err != nil {
		return err
	}
	catalogues.Store(l.file(p), texts)
	return nil
}

// catalogue gives English while a language cannot be fetched.
func (l Language) catalogue(p part) map[string]string {
	entry, known := catalogues.Load(l.file(p))
	if !known && l.fetch(p) == nil {
		entry, _ = catalogues.Load(l.file(p))
	} else if !known && l != English {
		return English.catalogue(p)
	}
	texts, _ := entry.(map[string]string)
	return texts
}
