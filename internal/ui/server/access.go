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

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

const secretParameter = "secret"

// An authenticator says who is behind a request, or why it is refused.
type authenticator func(http.ResponseWriter, *http.Request, api.Limits) (model.Caller, error)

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

// callerOf returns who an authenticator has let in, or else a guest.
func callerOf(r *http.Request) model.Caller {
	caller, _ := r.Context().Value(callerKey{}).(model.Caller)
	caller.Lang = language(r)
	return caller
}

// guard lets through only the requests that an authenticator admits, from this server's own page or from programs.
func (s *server) guard(authenticate authenticator, next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		for name, value := range protectiveHeaders {
			w.Header().Set(name, value)
		}
		route, _, _ := api.Find(r.Method, r.URL.Path) // anything else has the usual limits
		caller, err := authenticate(w, r, route.Limits)
		switch {
		case err != nil:
			return err
		case s.origins.Check(r) != nil:
			w.Header().Del("Set-Cookie")
			return i18n.NewError("cross-origin", nil)
		case caller.Role != model.Owner:
			end, err := s.admit(w, r, caller, route.Limits)
			if err != nil {
				return err
			}
			defer end()
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
		return nil
	})
}

// authenticateOwner admits the owner of this computer. The secret is "" on loopback.
func (s *server) authenticateOwner(secret, origin string) authenticator {
	return func(w http.ResponseWriter, r *http.Request, limits api.Limits) (model.Caller, error) {
		switch {
		case secret == "" && !namesLoopback(r.Host):
			// Any site can point a name of its own at 127.0.0.1, and so pass for the same origin.
			return model.Caller{}, i18n.NewError("foreign-host", nil)
		case secret != "" && !s.hasSecret(w, r, secret):
			return s.authenticateGuest(w, r, limits)
		}
		return model.Caller{Role: model.Owner, Visitor: s.sessionOf(w, r, limits.TakesSeat), Origin: cmp.Or(s.guests.URL(), origin)}, nil
	}
}

// gameCookie names the game that a guest has come for, which lets them fetch the page's files.
const gameCookie = "sower-game"

var gamePath = regexp.MustCompile(`^/(?:api/games|game|review|analysis)/([a-z2-7]+)(?:/[a-z]+)?$`)

// authenticateGuest admits whoever knows of a game between friends on this computer.
func (s *server) authenticateGuest(w http.ResponseWriter, r *http.Request, limits api.Limits) (model.Caller, error) {
	var known string
	if cookie, err := r.Cookie(gameCookie); err == nil {
		known = cookie.Value
	}
	switch named := gamePath.FindStringSubmatch(r.URL.Path); {
	case named != nil && named[1] != known && s.api.Referee.Exists(r.Context(), named[1]):
		s.setCookie(w, gameCookie, named[1])
	case known == "" || !s.api.Referee.Exists(r.Context(), known):
		return model.Caller{}, i18n.NewError("secret-needed", nil)
	}
	return model.Caller{Visitor: s.sessionOf(w, r, limits.TakesSeat || isPage(r)), Origin: "http://" + r.Host}, nil
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// hasSecret reports whether a request has the secret, and has its browser keep it.
func (s *server) hasSecret(w http.ResponseWriter, r *http.Request, secret string) bool {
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
