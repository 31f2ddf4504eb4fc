package server

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/model"
)

var wellFormedCookie = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

func (s *server) sessionCookie() string {
	if s.secure {
		return "__Host-sower-visitor" // which no other site of the domain can set
	}
	return "sower-visitor"
}

func (s *server) setCookie(w http.ResponseWriter, name, value string) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(account.CookieLifetime.Seconds()), HttpOnly: true, Secure: s.secure, SameSite: http.SameSiteLaxMode,
	})
}

// newSession gives a browser a new secret, in place of any cookie that the answer has set so far, and returns its session's ID.
func (s *server) newSession(w http.ResponseWriter, secret string) string {
	name := s.sessionCookie()
	w.Header()["Set-Cookie"] = slices.DeleteFunc(w.Header()["Set-Cookie"], func(cookie string) bool { return strings.HasPrefix(cookie, name+"=") })
	s.setCookie(w, name, secret)
	return account.SessionID(secret)
}

// sessionOf returns the ID of a request's session. A browser with no cookie gets one if it is needed, and otherwise has "".
func (s *server) sessionOf(w http.ResponseWriter, r *http.Request, needed bool) string {
	cookie, err := r.Cookie(s.sessionCookie())
	switch known := err == nil && wellFormedCookie.MatchString(cookie.Value); {
	case !known && !needed:
		return ""
	case !known:
		return s.newSession(w, model.NewSecret())
	case isPage(r): // each visit renews it
		s.setCookie(w, cookie.Name, cookie.Value)
	}
	return account.SessionID(cookie.Value)
}
