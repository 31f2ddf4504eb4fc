// Package memory is a store that lasts as long as its process, for work that saves nothing and
// for tests. It keeps private games only, and has no quotas.
package memory

import (
	"context"
	"iter"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app/model"
)

// Store is made by [New].
type Store struct {
	Queries

	mutex     sync.Mutex
	index     Index
	added     int
	documents map[Key]model.Document
}

// New returns an empty store.
func New() *Store {
	s := &Store{documents: map[Key]model.Document{}}
	s.Queries = func(ask func(*Index)) error {
		defer s.lock()()
		ask(&s.index)
		return nil
	}
	return s
}

// Location implements library.Store.
func (*Store) Location() string { return "memory" }

func (s *Store) lock() (unlock func()) {
	s.mutex.Lock()
	return s.mutex.Unlock
}

// Items implements library.Store.
func (s *Store) Items(_ context.Context, person string, ids ...string) (map[string]model.Item, error) {
	defer s.lock()()
	items := map[string]model.Item{}
	for _, id := range ids {
		if item := s.index.Find(Key{person, id}); item != nil {
			items[id] = *item
		}
	}
	return items, nil
}

// Document implements library.Store.
func (s *Store) Document(_ context.Context, person, name string) (model.Document, error) {
	defer s.lock()()
	document := s.documents[Key{person, name}]
	document.Person, document.Name = person, name
	return document, nil
}

// DocumentNames implements events.Store.
func (s *Store) DocumentNames(_ context.Context, person, prefix string) (names []string, err error) {
	defer s.lock()()
	for key := range s.documents {
		if key.Person == person && strings.HasPrefix(key.ID, prefix) {
			names = append(names, key.ID)
		}
	}
	return names, nil
}

// Follows reports whether an item is the next revision of the one in the index, and may be saved.
func (x *Index) Follows(change *model.Change, item *model.Item) bool {
	if old := x.Find(KeyOf(item)); old != nil {
		return item.Entry.Revision == old.Entry.Revision+1 && old.Game.Revision == change.GameRevisionBefore(&item.Game)
	}
	return item.Entry.Revision == 1 && (item.Entry.RequestKey == "" || x.RequestedID(item.Entry.Person, item.Entry.RequestKey) == "")
}

// Save implements library.Store.
func (s *Store) Save(_ context.Context, change model.Change) error {
	defer s.lock()()
	for i := range change.Items {
		if !s.index.Follows(&change, &change.Items[i]) {
			return model.ErrStale
		}
	}
	for _, d := range change.Documents {
		if d.Revision != s.documents[Key{d.Person, d.Name}].Revision+1 {
			return model.ErrStale
		}
	}
	for _, item := range change.Items {
		s.added++
		s.index.Put(item, s.added)
	}
	for _, d := range change.Documents {
		if s.documents[Key{d.Person, d.Name}] = d; d.Deleted {
			delete(s.documents, Key{d.Person, d.Name})
		}
	}
	return nil
}

// Delete implements library.Store.
func (s *Store) Delete(_ context.Context, item model.Item) error {
	defer s.lock()()
	if old := s.index.Find(KeyOf(&item)); old == nil || old.Entry.Revision != item.Entry.Revision {
		return model.ErrStale
	}
	s.index.Remove(KeyOf(&item))
	return nil
}

// Trash implements library.Store.
func (s *Store) Trash(_ context.Context, filter model.Filter, stamp, keepFrom int64) (trashed, kept int, err error) {
	return s.setTrashed(filter.Person, filter.Matches, stamp, keepFrom), 0, nil
}

// Restore implements library.Store.
func (s *Store) Restore(_ context.Context, person string, stamp int64) (int, error) {
	return s.setTrashed(person, InTrash(person, stamp), 0, 0), nil
}

func (s *Store) setTrashed(person string, matches func(*model.Item) bool, stamp, keepFrom int64) int {
	defer s.lock()()
	changed, expired := s.index.Trash(person, matches, stamp, keepFrom)
	for _, key := range expired {
		s.index.Remove(key)
	}
	for _, item := range changed {
		s.index.Put(item, 0)
	}
	return len(changed)
}

// All implements library.Store.
func (s *Store) All(_ context.Context, filter model.Filter) iter.Seq2[model.Item, error] {
	defer s.lock()()
	var items []model.Item
	for _, item := range s.index.Where(filter.Matches) {
		items = append(items, *item)
	}
	return func(yield func(model.Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
