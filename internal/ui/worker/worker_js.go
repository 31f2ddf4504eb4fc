package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/internal/store/indexeddb"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/solve"
)

// WebAssembly never gives memory back, so these are what a phone has to spare.
const (
	expertMemory  = 32 << 20
	analystMemory = 28 << 20
	requestMemory = 192 << 20 // which only sets the limits of one game
	// garbagePercent is low because the searches' tables count as live heap.
	garbagePercent = 25
)

// Run answers messages for as long as the worker lives. The global "setup" has the
// version, the languages that the person prefers and the name of the database, if any.
func Run() {
	debug.SetGCPercent(garbagePercent)
	eval.FetchWeightsWith(fetch)
	shipped.FetchWith(fetch)
	if err := i18n.FetchTextsWith(fetch); err != nil {
		panic(err) // the page then says that the engine did not come
	}
	scope := js.Global()
	setup := scope.Get("setup")
	eval.UseVectors(scope.Get("hasKernel").Truthy())
	lang, _ := i18n.Match(setup.Get("languages").String())
	warn := func(err error) {
		// A search goes on without its book, so no answer would tell the page.
		if coded, ok := errors.AsType[i18n.Coded](err); ok && strings.HasPrefix(coded.Code(), "book-") {
			scope.Call("postMessage", map[string]any{"warning": coded.Code(), "path": coded.Values()["path"]})
		} else {
			fmt.Fprintln(os.Stderr, err)
		}
	}

	store, refusal := openStore(setup.Get("database").String())
	channel := &api.Channel{
		Caller: model.Caller{Role: model.Owner, Lang: lang},
		API: &api.API{Warn: warn, App: app.New(app.Config{Store: store, Version: setup.Get("version").String(), Budget: study.Budget{
			Expert:      engine.Resources{Threads: 1, Memory: expertMemory, Warn: warn},
			Analyst:     solve.Options{Threads: 1, Memory: analystMemory, Warn: warn},
			MoveThreads: 1, Requests: requestMemory,
		}})},
		Send: func(r api.Reply) error {
			scope.Call("postMessage", map[string]any{"call": r.Call, "status": r.Status, "data": r.Data, "end": r.End, "broken": r.Broken})
			return nil
		},
	}
	scope.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message, body, size := read(args[0].Get("data"))
		go channel.Take(context.Background(), message, body, size) // a refusal may wait for its texts, which a callback must not
		return nil
	}))
	ready := map[string]any{"ready": true, "unsaved": ""}
	if refusal != nil {
		ready["unsaved"] = describe.Error(lang, refusal)
	}
	scope.Call("postMessage", ready)
	select {}
}

// openStore falls back on memory, so that a browser that keeps nothing can still play and export.
func openStore(name string) (app.Store, error) {
	if name == "" {
		return memory.New(), nil
	}
	// The page then ends this worker, starts another and repeats the calls that were open.
	askForRestart := func() { js.Global().Call("postMessage", map[string]any{"restart": true}) }
	store, err := indexeddb.Open(name, askForRestart)
	if err != nil {
		return memory.New(), err
	}
	return store, nil
}

func read(data js.Value) (message api.Message, body io.Reader, size int64) {
	message = api.Message{Call: int64(data.Get("call").Int()), Cancel: data.Get("cancel").Truthy()}
	if !message.Cancel {
		message.Method, message.URL = data.Get("method").String(), data.Get("url").String()
	}
	switch given := data.Get("body"); given.Type() {
	case js.TypeString:
		text := given.String()
		return message, strings.NewReader(text), int64(len(text))
	case js.TypeObject:
		file := &blob{Value: given, call: message.Call, size: given.Get("size").Int()}
		return message, file, int64(file.size)
	default:
		return message, strings.NewReader(""), 0
	}
}
