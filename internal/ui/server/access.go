package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	secretParameter = "secret"
	cookieSeconds   = 365 * 24 * 60 * 60
)

var protectiveHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
		"connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard lets through only the requests of this server's own page and its user's
// programs. The secret is "" on loopback.
func (s *server) guard(secret string, next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		for name, value := range protectiveHeaders {
			w.Header().Set(name, value)
		}
		switch {
		case secret == "" && !namesLoopback(r.Host):
			// Any site can point a name of its own at 127.0.0.1, and so pass for the same origin.
			return i18n.NewError("foreign-host", nil)
		case secret != "" && !admit(w, r, secret):
			return i18n.NewError("secret-needed", nil)
		case origins.Check(r) != nil:
			return i18n.NewError("cross-origin", nil)
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// admit reports whether a request has the secret, and has its browser keep it.
func admit(w http.ResponseWriter, r *http.Request, secret string) bool {
	matches := func(text string) bool { return subtle.ConstantTimeCompare([]byte(text), []byte(secret)) == 1 }
	// Cookies ignore ports, so two servers on one machine need different names.
	digest := sha256.Sum256([]byte(secret))
	name := "sower-" + hex.EncodeToString(digest[:4])
	if matches(r.URL.Query().Get(secretParameter)) {
		http.SetCookie(w, &http.Cookie{
			Name: name, Value: secret, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && matches(cookie.Value)
}
