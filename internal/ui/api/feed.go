//go:build !js

package api

import (
	"context"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/play"
)

// source is a follower of the app, which an endless answer is made from.
type source interface {
	// Tick reports whether there may be news although the source has not woken its feed.
	Tick() bool
	Close()
}

// pulse keeps a connection alive, so that a client can tell a dead one.
var pulse = EventLine{Type: "pulse"}

// feed sends an endless answer. It has a goroutine only while it has something to do, since a
// host has two for each player, and a goroutine that has read the database keeps a large stack.
type feed struct {
	lines  lineWriter
	source source
	news   func(context.Context) (line any, err error) // nil if there is none
	finish func()
	timer  *time.Timer

	mutex         sync.Mutex // guards the rest
	running       bool       // which stays set once it has ended
	woken, ticked bool
}

// newFeed returns one that does nothing until it is served.
func (c *call) newFeed() *feed { return &feed{lines: lineWriter{call: c}, running: true} }

func (f *feed) wake() { f.set(&f.woken) }
func (f *feed) tick() { f.set(&f.ticked) }

func (f *feed) set(reason *bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if *reason = true; !f.running {
		f.running = true
		go f.run()
	}
}

// serve sends the first line, or returns its error. Through a transport that can end an answer
// later it then returns at once, and otherwise when the answer has ended.
func (f *feed) serve(from source, news func(context.Context) (any, error)) error {
	f.source, f.news = from, news
	if err := f.step(true, false); err != nil {
		from.Close()
		return f.lines.fail(err)
	}
	if out, ok := f.lines.call.out.(detachable); ok {
		f.finish = out.detach()
	} else {
		ended := make(chan struct{})
		f.finish = func() { close(ended) }
		defer func() { <-ended }()
	}
	f.timer = time.AfterFunc(play.TickInterval, f.tick)
	context.AfterFunc(f.lines.call.ctx, f.wake)
	f.run()
	return nil
}

// run works until nothing is left to do.
func (f *feed) run() {
	for {
		f.mutex.Lock()
		woken, ticked := f.woken, f.ticked
		f.woken, f.ticked, f.running = false, false, woken || ticked
		f.mutex.Unlock()
		if !woken && !ticked {
			return
		}
		if ticked {
			f.timer.Reset(play.TickInterval)
		}
		if err := f.step(woken, ticked); err != nil {
			f.timer.Stop()
			f.source.Close()
			_ = f.lines.fail(err) // the answer has begun, so the error is its last line
			f.finish()
			return
		}
	}
}

func (f *feed) step(woken, ticked bool) error {
	ctx := f.lines.call.ctx
	return recovering(func() (err error) {
		var line any
		if err = ctx.Err(); err == nil && (ticked && f.source.Tick() || woken) {
			line, err = f.news(ctx)
		}
		switch {
		case err != nil:
			return err
		case line != nil:
			return f.lines.send(line)
		case ticked:
			return f.lines.send(pulse)
		}
		return nil
	})
}

// detachable is a [Response] that can go on after its handler has returned.
type detachable interface {
	detach() (finish func())
}

func (r *replies) detach() func() {
	r.detached = true
	return func() { r.finish(nil) }
}
