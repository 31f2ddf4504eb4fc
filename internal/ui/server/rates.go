package server

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

// allowance is what one visitor or one address may ask of a server.
type allowance struct {
	perSecond, burst int // requests
	streams          int // sockets, searches and events that are open at once
}

var (
	visitorAllowance = allowance{perSecond: 30, burst: 300, streams: 16}
	// addressAllowance is for a classroom behind one router, and for whoever drops their cookie.
	addressAllowance = allowance{perSecond: 200, burst: 2000, streams: 256}

	errTooFast = i18n.NewError("too-fast", nil)
)

const (
	maxUpload     = 8 << 20
	bytesAnHour   = 64 << 20
	bytesANewGame = 2 << 10
	sweepEvery    = time.Minute
	// mostAccounts bounds the memory of the limits themselves.
	mostAccounts = 100_000
)

// rates keeps everyone but the owner to their allowance.
type rates struct {
	mutex    sync.Mutex
	accounts map[string]*account
	swept    time.Time
}

type account struct {
	requests, bytes *rate.Limiter
	streams         int // that may still be opened
	allowance       allowance
}

// rateKeys are an address and a visitor, either of which may be "".
type rateKeys [2]string

func newRates() *rates { return &rates{accounts: map[string]*account{}} }

// keysOf believes only a proxy on this machine or a private network about whom it speaks for.
// A program on this machine has no address to be limited by.
func (l *rates) keysOf(r *http.Request, visitor string) rateKeys {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // that of a TCP connection is well formed
	ip := peer.Addr().Unmap()
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	client, err := netip.ParseAddr(strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:]))
	switch {
	case err == nil && (ip.IsLoopback() || ip.IsPrivate()):
		ip = client.Unmap()
	case ip.IsLoopback():
		return rateKeys{"", visitor}
	}
	household, _ := ip.Prefix(min(ip.BitLen(), 64))
	return rateKeys{household.String(), visitor}
}

// each visits the accounts of some keys, for as long as visit agrees.
func (l *rates) each(keys rateKeys, visit func(*account) bool) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if time.Since(l.swept) > sweepEvery {
		l.swept = time.Now()
		maps.DeleteFunc(l.accounts, func(_ string, a *account) bool {
			return a.streams == a.allowance.streams && a.requests.Tokens() >= float64(a.allowance.burst) && a.bytes.Tokens() > bytesAnHour/2
		})
	}
	for i, allowed := range []allowance{addressAllowance, visitorAllowance} {
		if keys[i] == "" {
			continue
		}
		if l.accounts[keys[i]] == nil && len(l.accounts) < mostAccounts {
			l.accounts[keys[i]] = &account{
				rate.NewLimiter(rate.Limit(allowed.perSecond), allowed.burst), rate.NewLimiter(bytesAnHour/3600, bytesAnHour), allowed.streams, allowed,
			}
		}
		if found := l.accounts[keys[i]]; found == nil || !visit(found) {
			return false
		}
	}
	return true
}

func (l *rates) allow(keys rateKeys, bytes int64) bool {
	return l.each(keys, func(a *account) bool { return a.requests.Allow() && a.bytes.AllowN(time.Now(), int(bytes)) })
}

// admit charges a request, and the bytes that it may leave on the disk.
func (l *rates) admit(w http.ResponseWriter, r *http.Request, visitor string) error {
	size := r.ContentLength
	if size < 0 {
		size, r.Body = api.MaxBody, http.MaxBytesReader(w, r.Body, api.MaxBody)
	}
	if takesSeat(r) {
		size += bytesANewGame
	}
	switch {
	case size > maxUpload:
		return api.TooLarge(maxUpload)
	case !l.allow(l.keysOf(r, visitor), size):
		w.Header().Set("Retry-After", "1")
		return errTooFast
	}
	return nil
}

// open counts a lasting request until its end is called.
func (l *rates) open(r *http.Request, caller app.Caller) (end func(), err error) {
	var held []*account
	end = func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		for _, a := range held {
			a.streams++
		}
	}
	if caller.Role != app.Owner && !l.each(l.keysOf(r, caller.Visitor), func(a *account) bool {
		a.streams, held = a.streams-1, append(held, a)
		return a.streams >= 0
	}) {
		end()
		return nil, errTooFast
	}
	return end, nil
}
