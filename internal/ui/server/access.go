package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	secretParameter = "secret"
	cookieSeconds   = 365 * 24 * 60 * 60
)

// A door says who is behind a request, or why it is refused.
type door func(http.ResponseWriter, *http.Request) (app.Caller, error)

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
	"connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var protectiveHeaders = map[string]string{
	"Content-Security-Policy":      pagePolicy,
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

type callerKey struct{}

// callerOf returns who a door has let in, or else a guest.
func callerOf(r *http.Request) app.Caller {
	caller, _ := r.Context().Value(callerKey{}).(app.Caller)
	caller.Lang = language(r)
	return caller
}

// guard lets through only the requests that a door admits, from this server's own page or from programs.
func (s *server) guard(enter door, next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		for name, value := range protectiveHeaders {
			w.Header().Set(name, value)
		}
		caller, err := enter(w, r)
		switch {
		case err != nil:
			return err
		case s.origins.Check(r) != nil:
			w.Header().Del("Set-Cookie")
			return i18n.NewError("cross-origin", nil)
		case caller.Role != app.Owner:
			if err := s.rates.admit(w, r, caller.Visitor); err != nil {
				return err
			}
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
		return nil
	})
}

// ownerDoor admits the owner of this computer. The secret is "" on loopback.
func (s *server) ownerDoor(secret, origin string) door {
	return func(w http.ResponseWriter, r *http.Request) (app.Caller, error) {
		switch {
		case secret == "" && !namesLoopback(r.Host):
			// Any site can point a name of its own at 127.0.0.1, and so pass for the same origin.
			return app.Caller{}, i18n.NewError("foreign-host", nil)
		case secret != "" && !s.admit(w, r, secret):
			return s.guestDoor(w, r)
		}
		return app.Caller{Role: app.Owner, Visitor: s.identify(w, r, takesSeat(r)), Origin: cmp.Or(s.network.origin(), origin)}, nil
	}
}

// gameCookie names the game that a guest has come for, which lets them fetch the page's files.
const gameCookie = "sower-game"

var gamePath = regexp.MustCompile(`^/(?:api/games|game|review|analysis)/([a-z2-7]+)(?:/[a-z]+)?$`)

// guestDoor admits whoever knows of a game between friends on this computer.
func (s *server) guestDoor(w http.ResponseWriter, r *http.Request) (app.Caller, error) {
	var known string
	if cookie, err := r.Cookie(gameCookie); err == nil {
		known = cookie.Value
	}
	switch named := gamePath.FindStringSubmatch(r.URL.Path); {
	case named != nil && named[1] != known && s.referee.IsLive(r.Context(), named[1]):
		s.setCookie(w, gameCookie, named[1])
	case known == "" || !s.referee.IsLive(r.Context(), known):
		return app.Caller{}, i18n.NewError("secret-needed", nil)
	}
	return app.Caller{Visitor: s.identify(w, r, takesSeat(r) || isPage(r)), Origin: "http://" + r.Host}, nil
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// admit reports whether a request has the secret, and has its browser keep it.
func (s *server) admit(w http.ResponseWriter, r *http.Request, secret string) bool {
	matches := func(text string) bool { return subtle.ConstantTimeCompare([]byte(text), []byte(secret)) == 1 }
	// Cookies ignore ports, so two servers on one machine need different names.
	digest := sha256.Sum256([]byte(secret))
	name := "sower-" + hex.EncodeToString(digest[:4])
	if matches(r.URL.Query().Get(secretParameter)) {
		s.setCookie(w, name, secret)
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && matches(cookie.Value)
}
