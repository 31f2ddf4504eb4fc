package worker

import (
	"bytes"
	"errors"
	"io"
	"syscall/js"

	"github.com/sower/sower/internal/text/i18n"
)

// bytesOf waits for a promise of an ArrayBuffer.
func bytesOf(promise js.Value) (content []byte, err error) {
	done := make(chan error, 1)
	fulfilled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		array := js.Global().Get("Uint8Array").New(args[0])
		content = make([]byte, array.Length())
		js.CopyBytesToGo(content, array)
		done <- nil
		return nil
	})
	defer fulfilled.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- errors.New(args[0].Call("toString").String())
		return nil
	})
	defer rejected.Release()
	promise.Call("then", fulfilled, rejected)
	err = <-done
	return content, err
}

// fetch returns a file that lies beside the worker.
func fetch(name string) (io.Reader, error) {
	content, err := bytesOf(js.Global().Call("fetchBeside", name))
	return bytes.NewReader(content), err
}

// blob reads a file that the person chose, and tells the page how far it has got.
type blob struct {
	js.Value
	call       int64
	size, read int
	chunk      []byte
}

func (b *blob) Read(into []byte) (n int, err error) {
	const chunkBytes = 32 << 10 // other calls are answered between two chunks
	if len(b.chunk) == 0 {
		if b.read == b.size {
			return 0, io.EOF
		}
		if b.chunk, err = bytesOf(b.Call("slice", b.read, b.read+chunkBytes).Call("arrayBuffer")); err != nil || len(b.chunk) == 0 {
			return 0, i18n.NewError("upload-cut-off", nil)
		}
		b.read += len(b.chunk)
		js.Global().Call("postMessage", map[string]any{"call": b.call, "read": float64(b.read) / float64(b.size)})
	}
	n = copy(into, b.chunk)
	b.chunk = b.chunk[n:]
	return n, nil
}
