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
	catalogues sync.Map // of map[string]string, by Language
)

// FetchTextsWith says how to get a language's [Language.File], the first time that it is
// needed: the static site's engine holds no texts, to be small. It fetches English at once.
func FetchTextsWith(fetch func(name string) (io.Reader, error)) error {
	fetchTexts = fetch
	return English.fetch()
}

func (l Language) fetch() error {
	file, err := fetchTexts(l.File())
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
	catalogues.Store(l, texts)
	return nil
}

// catalogue gives English while a language cannot be fetched.
func (l Language) catalogue() map[string]string {
	if _, known := catalogues.Load(l); !known && l.fetch() != nil {
		l = English
	}
	entry, _ := catalogues.Load(l)
	texts, _ := entry.(map[string]string)
	return texts
}
