package server

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strings"
)

// A browser is known by a random secret in a cookie. Only its digest is stored, so that a
// copy of the database lets nobody in.

var wellFormedVisitor = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

func (s *server) visitorCookie() string {
	if s.secure {
		return "__Host-sower-visitor" // which no other site of the domain can set
	}
	return "sower-visitor"
}

func (s *server) setCookie(w http.ResponseWriter, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteLaxMode,
	})
}

func (s *server) visitorSecret(r *http.Request) string {
	if cookie, err := r.Cookie(s.visitorCookie()); err == nil && wellFormedVisitor.MatchString(cookie.Value) {
		return cookie.Value
	}
	return ""
}

// identify returns what stands for a request's browser. One that is unknown is "", unless it is needed.
func (s *server) identify(w http.ResponseWriter, r *http.Request, needed bool) string {
	secret := s.visitorSecret(r)
	switch {
	case secret == "" && !needed:
		return ""
	case secret == "":
		secret = rand.Text()
		fallthrough
	case isPage(r): // each visit renews it
		s.setCookie(w, s.visitorCookie(), secret)
	}
	digest := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(digest[:16])
}

func takesSeat(r *http.Request) bool {
	return r.Method == http.MethodPost && (r.URL.Path == "/api/games" || strings.HasSuffix(r.URL.Path, "/join"))
}
