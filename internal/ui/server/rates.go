package server

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sower/sower/internal/app/model"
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
	bytesPerHour    = 64 << 20
	bytesPerNewGame = 2 << 10
	sweepEvery      = time.Minute
	// mostBuckets bounds the memory of the limits themselves.
	mostBuckets = 100_000
)

// rates keeps everyone but the owner to their allowance.
type rates struct {
	mutex   sync.Mutex
	buckets map[string]*bucket
	swept   time.Time
}

type bucket struct {
	requests, bytes *rate.Limiter
	streams         int // that may still be opened
	allowance       allowance
}

// rateKeys are an address and a visitor, either of which may be "".
type rateKeys [2]string

func newRates() *rates { return &rates{buckets: map[string]*bucket{}} }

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

// each visits the buckets of some keys, for as long as visit agrees.
func (l *rates) each(keys rateKeys, visit func(*bucket) bool) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if time.Since(l.swept) > sweepEvery {
		l.swept = time.Now()
		maps.DeleteFunc(l.buckets, func(_ string, a *bucket) bool {
			return a.streams == a.allowance.streams && a.requests.Tokens() >= float64(a.allowance.burst) && a.bytes.Tokens() > bytesPerHour/2
		})
	}
	for i, allowed := range []allowance{addressAllowance, visitorAllowance} {
		if keys[i] == "" {
			continue
		}
		if l.buckets[keys[i]] == nil && len(l.buckets) < mostBuckets {
			l.buckets[keys[i]] = &bucket{
				rate.NewLimiter(rate.Limit(allowed.perSecond), allowed.burst), rate.NewLimiter(bytesPerHour/3600, bytesPerHour), allowed.streams, allowed,
			}
		}
		if found := l.buckets[keys[i]]; found == nil || !visit(found) {
			return false
		}
	}
	return true
}

func (l *rates) allow(keys rateKeys, bytes int64) bool {
	return l.each(keys, func(a *bucket) bool { return a.requests.Allow() && a.bytes.AllowN(time.Now(), int(bytes)) })
}

// admit charges a request, and the bytes that it may leave on the disk.
func (l *rates) admit(w http.ResponseWriter, r *http.Request, caller model.Caller, limits api.Limits) error {
	size := r.ContentLength
	if size < 0 {
		size, r.Body = api.MaxBody, http.MaxBytesReader(w, r.Body, api.MaxBody)
	}
	if most := limits.BodyLimit(caller); size > most {
		return api.TooLarge(most)
	}
	if limits.TakesSeat {
		size += bytesPerNewGame
	}
	if !l.allow(l.keysOf(r, caller.Visitor), size) {
		w.Header().Set("Retry-After", "1")
		return errTooFast
	}
	return nil
}

// open counts a lasting request until its end is called.
func (l *rates) open(r *http.Request, caller model.Caller) (end func(), err error) {
	var held []*bucket
	end = func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		for _, a := range held {
			a.streams++
		}
	}
	if caller.Role != model.Owner && !l.each(l.keysOf(r, caller.Visitor), func(a *bucket) bool {
		a.streams, held = a.streams-1, append(held, a)
		return a.streams >= 0
	}) {
		end()
		return nil, errTooFast
	}
	return end, nil
}
