package server

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	codeLife  = 10 * time.Minute
	mostCodes = 10_000
)

// devices carries a visitor's identity to another browser, by a code that works once.
type devices struct {
	*server
	mutex   sync.Mutex
	secrets map[string]string // by code
	codes   map[string]string // by secret, since a visitor has one at a time
}

func (d *devices) offer(w http.ResponseWriter, r *http.Request) error {
	secret, code := d.visitorSecret(r), rand.Text()
	if secret == "" {
		return app.ErrForbidden
	}
	d.mutex.Lock()
	delete(d.secrets, d.codes[secret])
	full := len(d.secrets) >= mostCodes
	if !full {
		d.secrets[code], d.codes[secret] = secret, code
		time.AfterFunc(codeLife, func() { d.take(code) })
	}
	d.mutex.Unlock()
	if full {
		return app.ErrBusy
	}
	return answer(w, map[string]string{"code": code, "link": callerOf(r).Origin + "/device#code=" + code})
}

func (d *devices) take(code string) string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	secret := d.secrets[code]
	delete(d.secrets, code)
	delete(d.codes, secret)
	return secret
}

func (d *devices) claim(w http.ResponseWriter, r *http.Request) error {
	var request struct{ Code string }
	if json.NewDecoder(io.LimitReader(r.Body, freeBody)).Decode(&request) != nil {
		return app.BadField("code")
	}
	secret := d.take(request.Code)
	if secret == "" {
		return i18n.NewError("bad-code", nil)
	}
	w.Header().Del("Set-Cookie") // of a newcomer
	d.setCookie(w, d.visitorCookie(), secret)
	return answer(w, struct{}{})
}
