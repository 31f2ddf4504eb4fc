package server

import (
	"maps"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

// allowance is what one visitor or one address may ask of a server.
type allowance struct {
	perSecond, burst int    // requests
	open             [2]int // requests of each duration that are open at once
}

// duration sorts the open requests.
type duration int

const (
	anyRequests duration = iota
	streams              // sockets, searches and events
)

var (
	visitorAllowance = allowance{perSecond: 30, burst: 300, open: [...]int{anyRequests: 64, streams: 16}}
	// addressAllowance is for a classroom behind one router, and for whoever drops their cookie.
	addressAllowance = allowance{perSecond: 200, burst: 2000, open: [...]int{anyRequests: 512, streams: 256}}

	errTooFast = i18n.NewError("too-fast", i18n.Values{i18n.Advice: "wait-moment"})
)

const (
	bytesPerHour    = 64 << 20
	bytesPerNewGame = 2 << 10
	sweepEvery      = time.Minute
	// mostBuckets bounds the memory of the limits themselves.
	mostBuckets = 100_000
	// waitSeconds is the value of an error that says when the same request will be let in.
	waitSeconds = "seconds"
)

// rates keeps everyone but the owner to their allowance.
type rates struct {
	mutex   sync.Mutex
	buckets map[string]*bucket
	swept   time.Time
}

type bucket struct {
	requests, bytes *rate.Limiter
	open            [2]int
	allowance       allowance
}

// rateKeys are an address and a visitor, either of which may be "".
type rateKeys [2]string

func newRates() *rates { return &rates{buckets: map[string]*bucket{}} }

// keysOf returns whose allowances a request uses. The owner has no limits.
func (s *server) keysOf(r *http.Request, caller model.Caller) rateKeys {
	if caller.Role == model.Owner {
		return rateKeys{}
	}
	return rateKeys{s.proxies.addressOfRequest(r), caller.Visitor}
}

// admit charges a request, and the bytes that it may leave on the disk, and counts it as open
// until end is called.
func (s *server) admit(w http.ResponseWriter, r *http.Request, caller model.Caller, limits api.Limits) (end func(), err error) {
	size := r.ContentLength
	if size < 0 {
		size, r.Body = api.MaxBody, http.MaxBytesReader(w, r.Body, api.MaxBody)
	}
	if most := limits.BodyLimit(caller); size > most {
		return nil, api.TooLarge(most)
	}
	if limits.TakesSeat {
		size += bytesPerNewGame
	}
	keys := s.keysOf(r, caller)
	if end, err = s.rates.open(keys, anyRequests); err != nil {
		w.Header().Set("Connection", "close") // or its body would be waited for
	} else if err = s.rates.charge(keys, size); err != nil {
		end()
	}
	return end, err
}

// find returns the buckets of some keys. The mutex must be held.
func (l *rates) find(keys rateKeys) (found []*bucket, err error) {
	if time.Since(l.swept) > sweepEvery {
		l.swept = time.Now()
		maps.DeleteFunc(l.buckets, func(_ string, b *bucket) bool {
			return b.open == [2]int{} && b.requests.Tokens() >= float64(b.allowance.burst) && b.bytes.Tokens() > bytesPerHour/2
		})
	}
	for i, allowed := range []allowance{addressAllowance, visitorAllowance} {
		if keys[i] == "" {
			continue
		}
		if l.buckets[keys[i]] == nil {
			if len(l.buckets) >= mostBuckets {
				return nil, model.ErrBusy
			}
			l.buckets[keys[i]] = &bucket{
				requests: rate.NewLimiter(rate.Limit(allowed.perSecond), allowed.burst),
				bytes:    rate.NewLimiter(bytesPerHour/3600, bytesPerHour), allowance: allowed,
			}
		}
		found = append(found, l.buckets[keys[i]])
	}
	return found, nil
}

// charge takes a request and some bytes from every bucket, or else from none, and says how long to wait.
func (l *rates) charge(keys rateKeys, bytes int64) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	buckets, err := l.find(keys)
	now, wait := time.Now(), 0.0
	lack := func(limiter *rate.Limiter, wanted int64) float64 {
		return (float64(wanted) - limiter.TokensAt(now)) / float64(limiter.Limit())
	}
	for _, b := range buckets {
		wait = max(wait, lack(b.requests, 1), lack(b.bytes, bytes))
	}
	if wait > 1 {
		return i18n.NewError("too-fast", i18n.Values{waitSeconds: int(math.Ceil(wait)), i18n.Advice: "wait-minutes", "minutes": int(math.Ceil(wait / 60))})
	} else if wait > 0 {
		return i18n.NewError("too-fast", i18n.Values{waitSeconds: 1, i18n.Advice: "wait-moment"})
	}
	for _, b := range buckets {
		b.requests.AllowN(now, 1)
		b.bytes.AllowN(now, int(bytes))
	}
	return err
}

// open counts a request until end is called.
func (l *rates) open(keys rateKeys, kind duration) (end func(), err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	buckets, err := l.find(keys)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(buckets, func(b *bucket) bool { return b.open[kind] >= b.allowance.open[kind] }) {
		return nil, errTooFast
	}
	for _, b := range buckets {
		b.open[kind]++
	}
	return func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		for _, b := range buckets {
			b.open[kind]--
		}
	}, nil
}
