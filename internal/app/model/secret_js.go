package model

import (
	"encoding/base32"
	"syscall/js"
)

// randomText is crypto/rand.Text, whose package would add 1% to the static site's engine.
func randomText() string {
	random := make([]byte, 20)
	js.CopyBytesToGo(random, js.Global().Get("crypto").Call("getRandomValues", js.Global().Get("Uint8Array").New(len(random))))
	return base32.StdEncoding.EncodeToString(random)[:26]
}
