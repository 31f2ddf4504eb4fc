package control

import (
	"context"
	"errors"
	"syscall/js"
	"testing"
)

// A worker's "stop" is such a message. It is sent once both searches have had many turns.
func TestAMessageStopsSearchesThatNeverBlock(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stop := js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	})
	defer stop.Release()
	channel := js.Global().Get("MessageChannel").New()
	defer channel.Get("port1").Call("close")
	channel.Get("port1").Set("onmessage", stop)

	const turns = 30
	last, switches := 0, 0
	err := Parallel(2, func(thread int) error {
		for Err(ctx) == nil {
			if thread == last {
				continue
			}
			if last, switches = thread, switches+1; switches == turns {
				channel.Get("port2").Call("postMessage", "stop")
			}
		}
		return ctx.Err()
	})
	if !errors.Is(err, context.Canceled) || switches < turns {
		t.Errorf("got %v after %d switches", err, switches)
	}
}
