package indexeddb

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/memory"
)

const (
	headsAtATime   = 1000
	recordsAtATime = 100
)

// Store is an open database.
type Store struct {
	memory.Queries
	db database

	mutex   sync.Mutex // guards the rest
	index   memory.Index
	records map[string]record // of each game in the index, without its text
	latest  int               // the stamp up to which the index is complete
}

// Open opens the database of a name, creating or upgrading it if need be.
//
// A browser may close the connection at any time, as iOS does in the background. The store is then
// of no more use, and a change that was under way may or may not have been saved. It calls onClosed,
// which must not block, before it returns an error for that reason. It does not reconnect, because
// WebKit refuses that to the same worker.
func Open(name string, onClosed func()) (*Store, error) {
	db, err := openDatabase(name, onClosed)
	if err == nil {
		err = db.upgradeRecords()
	}
	if err != nil {
		return nil, err
	}
	s := &Store{db: db, records: map[string]record{}}
	s.Queries = s.withIndex
	return s, nil
}

// Location implements library.Store.
func (*Store) Location() string { return "IndexedDB" }

// withIndex lends the index once it has caught up with every tab.
func (s *Store) withIndex(ask func(*memory.Index)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for {
		heads, err := s.db.headsAfter(s.latest, headsAtATime)
		if err != nil {
			return err
		}
		for _, r := range heads {
			s.latest = r.stamp
			if key, isGame := parseItemKey(r.key); isGame && r.head == "" {
				s.index.Remove(key)
				delete(s.records, r.key)
			} else if isGame {
				s.index.Put(r.item(), r.order)
				s.records[r.key] = record{key: r.key, stamp: r.stamp, order: r.order, keepBody: true}
			}
		}
		if len(heads) < headsAtATime {
			ask(&s.index)
			return nil
		}
	}
}

// Items implements library.Store.
func (s *Store) Items(_ context.Context, person string, ids ...string) (map[string]model.Item, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = itemKey(memory.Key{Person: person, ID: id})
	}
	records, err := s.db.read(keys...)
	items := map[string]model.Item{}
	for i, r := range records {
		if r.head != "" {
			items[ids[i]] = r.item()
		}
	}
	return items, err
}

// All implements library.Store.
func (s *Store) All(ctx context.Context, filter model.Filter) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		var ids []string
		err := s.withIndex(func(x *memory.Index) {
			for _, item := range x.Where(filter.Matches) {
				ids = append(ids, item.Game.ID)
			}
		})
		for some := range slices.Chunk(ids, recordsAtATime) {
			var items map[string]model.Item
			if items, err = s.Items(ctx, filter.Person, some...); err != nil {
				break
			}
			for _, id := range some {
				if item, found := items[id]; found && item.Entry.Trashed == 0 && !yield(item, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(model.Item{}, err)
		}
	}
}

// Document implements library.Store.
func (s *Store) Document(_ context.Context, person, name string) (model.Document, error) {
	records, err := s.db.read(documentKey(person, name))
	if err != nil {
		return model.Document{}, err
	}
	return model.Document{Person: person, Name: name, Revision: records[0].revision(), JSON: records[0].body}, nil
}

// DocumentNames implements events.Store.
func (s *Store) DocumentNames(_ context.Context, person, prefix string) (names []string, err error) {
	keys, err := s.db.keysFrom(bodies, documentKey(person, prefix)) // a deleted document leaves an empty head, but no body
	for _, key := range keys {
		names = append(names, strings.TrimPrefix(key, documentKey(person, "")))
	}
	return names, err
}

// revision returns that of a document.
func (r record) revision() int64 {
	revision, _ := strconv.ParseInt(r.head, 10, 64) // 0 if there is none
	return revision
}

// Save implements library.Store.
func (s *Store) Save(ctx context.Context, change model.Change) error {
	var keys []string
	for i := range change.Items {
		item := &change.Items[i]
		keys = append(keys, itemKey(memory.KeyOf(item)))
		if item.Entry.Revision > 1 || item.Entry.RequestKey == "" {
			continue
		}
		// A request and its repeats come from one tab, one after the other.
		if id, err := s.RequestedID(ctx, item.Entry.Person, item.Entry.RequestKey); err != nil {
			return err
		} else if id != "" {
			return model.ErrStale
		}
	}
	for _, d := range change.Documents {
		keys = append(keys, documentKey(d.Person, d.Name))
	}
	records, err := s.db.read(keys...)
	if err != nil {
		return err
	}
	for i := range change.Items {
		item, old := &change.Items[i], model.Item{}
		if records[i].head == "" {
			records[i].order = 0
		} else {
			old = records[i].item()
		}
		if item.Entry.Revision != old.Entry.Revision+1 || old.Game.Revision != change.GameRevisionBefore(&item.Game) {
			return model.ErrStale
		}
		records[i] = records[i].holding(item)
	}
	for i, d := range change.Documents {
		r := &records[len(change.Items)+i]
		if d.Revision != r.revision()+1 {
			return model.ErrStale
		}
		r.head, r.body = strconv.FormatInt(d.Revision, 10), d.JSON
		if d.Deleted {
			r.head, r.body = "", ""
		}
	}
	return s.db.commit(records)
}

// Delete implements library.Store.
func (s *Store) Delete(_ context.Context, item model.Item) error {
	records, err := s.db.read(itemKey(memory.KeyOf(&item)))
	if err != nil {
		return err
	} else if records[0].head == "" || records[0].item().Entry.Revision != item.Entry.Revision {
		return model.ErrStale
	}
	records[0].head, records[0].body = "", ""
	return s.db.commit(records)
}

// Trash implements library.Store.
func (s *Store) Trash(_ context.Context, filter model.Filter, stamp, keepFrom int64) (trashed, kept int, err error) {
	trashed, err = s.setTrashed(filter.Person, filter.Matches, stamp, keepFrom)
	return trashed, 0, err
}

// Restore implements library.Store.
func (s *Store) Restore(_ context.Context, person string, stamp int64) (int, error) {
	return s.setTrashed(person, memory.InTrash(person, stamp), 0, 0)
}

func (s *Store) setTrashed(person string, matches func(*model.Item) bool, stamp, keepFrom int64) (count int, err error) {
	err = model.RetryIfStale(func() error {
		var records []record
		if err := s.withIndex(func(x *memory.Index) {
			changed, expired := x.Trash(person, matches, stamp, keepFrom)
			count = len(changed)
			for i := range changed {
				records = append(records, s.records[itemKey(memory.KeyOf(&changed[i]))].holding(&changed[i]))
			}
			for _, key := range expired {
				records = append(records, record{key: itemKey(key), stamp: s.records[itemKey(key)].stamp})
			}
		}); err != nil {
			return err
		}
		return s.db.commit(records)
	})
	return count, err
}
