package indexeddb

import (
	"cmp"
	"errors"
	"syscall/js"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// formatVersion is that of the object stores and of their JSON. Opening a database with it
// locks out earlier versions, and upgradeRecords then rewrites what they stored.
const formatVersion = 3

const (
	heads   = "heads"  // {key, stamp, order, text}; the text of a deleted game is ""
	bodies  = "bodies" // text, by key
	byStamp = "stamp"
)

// record is what is stored under a key. Its stamp is 0 if there is nothing.
type record struct {
	key        string
	stamp      int
	order      int // its first stamp
	head, body string
	keepBody   bool // a commit leaves the body as it is
	drop       bool // a commit removes the record, and leaves no empty head to tell other tabs so
}

// database is one connection.
type database struct {
	js.Value
	onClosed func() // see [Open]
}

// callbacks makes functions for JavaScript, and releases them together. They run as their
// events fire, which is the only time that a transaction takes requests.
type callbacks []js.Func

func (c *callbacks) on(target js.Value, event string, handle func()) {
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		handle()
		return nil
	})
	target.Set(event, callback)
	*c = append(*c, callback)
}

func (c *callbacks) release() {
	for _, callback := range *c {
		callback.Release()
	}
}

// catching turns what JavaScript throws into an error.
func catching(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = explain(cause.Value)
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

func explain(exception js.Value) error {
	name := "AbortError"
	if exception.Truthy() {
		name = exception.Get("name").String()
	}
	switch name {
	case "QuotaExceededError":
		return i18n.NewError("library-browser-full", nil)
	case "VersionError":
		return i18n.NewError("library-browser-newer", nil)
	}
	return i18n.NewError("library-browser-failed", i18n.Values{"cause": name})
}

// isTemporary reports whether an error is the one that IndexedDB gives for a passing fault of its
// own, as when iOS suspends a page in the middle of a transaction.
func isTemporary(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && coded.Values()["cause"] == "UnknownError"
}

func openDatabase(name string, onClosed func()) (db database, err error) {
	db.onClosed = onClosed
	var listeners callbacks
	defer listeners.release()
	factory, done := js.Global().Get("indexedDB"), make(chan error, 1)
	if !factory.Truthy() {
		return db, explain(js.Null())
	}
	if err := catching(func() {
		request := factory.Call("open", name, formatVersion)
		listeners.on(request, "onupgradeneeded", func() { createStores(request.Get("result")) })
		listeners.on(request, "onerror", func() { done <- explain(request.Get("error")) })
		listeners.on(request, "onsuccess", func() {
			db.Value = request.Get("result")
			// A newer version in another tab must not be kept waiting.
			db.Set("onversionchange", db.Get("close").Call("bind", db.Value))
			new(callbacks).on(db.Value, "onclose", onClosed) // never released, as it must outlast this call
			done <- nil
		})
	}); err != nil {
		return db, err
	}
	err = <-done
	return db, err
}

func createStores(db js.Value) {
	if db.Get("objectStoreNames").Call("contains", heads).Bool() {
		return
	}
	db.Call("createObjectStore", heads, map[string]any{"keyPath": "key"}).Call("createIndex", byStamp, "stamp")
	db.Call("createObjectStore", bodies)
}

// transaction is one under way.
type transaction struct {
	callbacks
	tx, heads, bodies js.Value
	refusal           error
}

// transact returns once the transaction has ended, and any change is on the disk. It may call
// begin more than once. A transaction that fails on an open connection has changed nothing, so it
// is safe to repeat.
func (db database) transact(mode string, begin func(*transaction)) (err error) {
	const mostAttempts = 3
	for range mostAttempts {
		err = db.transactOnce(mode, begin)
		if err != nil && db.isClosed() {
			db.onClosed()
			break
		}
		if !isTemporary(err) {
			break
		}
	}
	return err
}

// isClosed asks for an empty transaction, since a connection has no other way to show its state.
func (db database) isClosed() bool {
	return catching(func() { db.Call("transaction", heads) }) != nil
}

func (db database) transactOnce(mode string, begin func(*transaction)) error {
	t, done := &transaction{}, make(chan error, 1)
	defer t.release()
	if err := catching(func() {
		t.tx = db.Call("transaction", []any{heads, bodies}, mode, map[string]any{"durability": "strict"})
	}); err != nil {
		return err
	}
	t.heads, t.bodies = t.tx.Call("objectStore", heads), t.tx.Call("objectStore", bodies)
	t.on(t.tx, "oncomplete", func() { done <- nil })
	t.on(t.tx, "onabort", func() {
		if t.refusal == nil {
			t.refusal = explain(t.tx.Get("error"))
		}
		done <- t.refusal
	})
	t.try(func() { begin(t) })
	return <-done
}

func (t *transaction) try(work func()) {
	if err := catching(work); err != nil {
		t.refuse(err)
	}
}

func (t *transaction) refuse(err error) {
	t.refusal = err
	_ = catching(func() { t.tx.Call("abort") }) // it may have ended already
}

func recordOf(key string, head js.Value) record {
	if !head.Truthy() {
		return record{key: key}
	}
	return record{key: key, stamp: head.Get("stamp").Int(), order: head.Get("order").Int(), head: head.Get("text").String()}
}

// read returns the records of some keys.
func (db database) read(keys ...string) ([]record, error) {
	requests := make([][2]js.Value, len(keys))
	if err := db.transact("readonly", func(t *transaction) {
		for i, key := range keys {
			requests[i] = [2]js.Value{t.heads.Call("get", key), t.bodies.Call("get", key)}
		}
	}); err != nil {
		return nil, err
	}
	records := make([]record, len(keys))
	for i, key := range keys {
		records[i] = recordOf(key, requests[i][0].Get("result"))
		if body := requests[i][1].Get("result"); body.Truthy() {
			records[i].body = body.String()
		}
	}
	return records, nil
}

// keysFrom returns the keys of an object store that begin with a prefix.
func (db database) keysFrom(store, prefix string) (keys []string, err error) {
	var request js.Value
	if err := db.transact("readonly", func(t *transaction) {
		request = t.tx.Call("objectStore", store).Call("getAllKeys", js.Global().Get("IDBKeyRange").Call("bound", prefix, prefix+"\uffff"))
	}); err != nil {
		return nil, err
	}
	found := request.Get("result")
	for i := range found.Length() {
		keys = append(keys, found.Index(i).String())
	}
	return keys, nil
}

// headsAfter returns some of the heads with a later stamp, the earliest first.
func (db database) headsAfter(stamp, most int) (records []record, err error) {
	var request js.Value
	if err := db.transact("readonly", func(t *transaction) {
		request = t.heads.Call("index", byStamp).Call("getAll", js.Global().Get("IDBKeyRange").Call("lowerBound", stamp, true), most)
	}); err != nil {
		return nil, err
	}
	found := request.Get("result")
	for i := range found.Length() {
		records = append(records, recordOf(found.Index(i).Get("key").String(), found.Index(i)))
	}
	return records, nil
}

// commit writes records if each still has its stamp, and gives them new ones. Otherwise it returns ErrStale.
func (db database) commit(records []record) error {
	if len(records) == 0 {
		return nil
	}
	return db.transact("readwrite", func(t *transaction) {
		requests := make([]js.Value, len(records))
		for i, e := range records {
			requests[i] = t.heads.Call("get", e.key)
		}
		latest := t.heads.Call("index", byStamp).Call("openKeyCursor", nil, "prev")
		t.on(latest, "onsuccess", func() {
			for i, e := range records {
				if recordOf(e.key, requests[i].Get("result")).stamp != e.stamp {
					t.refuse(model.ErrStale)
					return
				}
			}
			t.try(func() { t.put(records, latest.Get("result")) })
		})
	})
}

func (t *transaction) put(records []record, latest js.Value) {
	stamp := 0
	if latest.Truthy() {
		stamp = latest.Get("key").Int()
	}
	for _, e := range records {
		if e.drop {
			t.heads.Call("delete", e.key)
			t.bodies.Call("delete", e.key)
			continue
		}
		stamp++
		t.heads.Call("put", map[string]any{"key": e.key, "stamp": stamp, "order": cmp.Or(e.order, stamp), "text": e.head})
		switch {
		case e.keepBody:
		case e.body == "":
			t.bodies.Call("delete", e.key)
		default:
			t.bodies.Call("put", e.body, e.key)
		}
	}
}
