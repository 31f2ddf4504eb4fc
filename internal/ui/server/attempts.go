package server

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

// attempts limits what has to be much rarer than requests are.
type attempts struct {
	visitorGuesses, addressGuesses, accounts *throttle
}

// The limits for an address leave room for a classroom behind one router.
func newAttempts() *attempts {
	return &attempts{
		visitorGuesses: newThrottle("too-many-tries", 10, 30*time.Second),
		addressGuesses: newThrottle("too-many-tries", 30, 5*time.Second),
		accounts:       newThrottle("too-many-accounts", 100, time.Minute),
	}
}

// admit refuses a request to a route of which its sender has had too many. Otherwise it returns
// what to tell the status of the answer.
func (a *attempts) admit(limits api.Limits, keys rateKeys) (answered func(status int), err error) {
	address, visitor := keys[0], keys[1]
	switch {
	case limits.Guessable:
		address = cmp.Or(address, "this machine") // which has no other limit, and so could guess with a new cookie each time
		return func(status int) {
			if status == http.StatusForbidden {
				a.visitorGuesses.charge(visitor)
				a.addressGuesses.charge(address)
			}
		}, cmp.Or(a.visitorGuesses.check(visitor), a.addressGuesses.check(address))
	case limits.TakesName && address != "":
		return func(status int) {
			if status == http.StatusOK {
				a.accounts.charge(address)
			}
		}, a.accounts.check(address)
	}
	return func(int) {}, nil
}

// throttle lets each key do something a number of times at once, and once more after each interval.
type throttle struct {
	code     string // of its refusal
	burst    int
	interval time.Duration

	mutex    sync.Mutex
	limiters map[string]*rate.Limiter
	swept    time.Time
}

func newThrottle(code string, burst int, interval time.Duration) *throttle {
	return &throttle{code: code, burst: burst, interval: interval, limiters: map[string]*rate.Limiter{}}
}

func (t *throttle) check(key string) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if time.Since(t.swept) > sweepEvery {
		t.swept = time.Now()
		maps.DeleteFunc(t.limiters, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(t.burst) })
	}
	limiter := t.limiters[key]
	switch {
	case limiter == nil && len(t.limiters) >= mostBuckets:
		return model.ErrBusy
	case limiter == nil || limiter.Tokens() >= 1:
		return nil
	}
	return i18n.NewError(t.code, i18n.Values{waitSeconds: int(math.Ceil((1 - limiter.Tokens()) * t.interval.Seconds()))})
}

// charge may leave a key in debt, if several of its requests passed the check at once.
func (t *throttle) charge(key string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.limiters[key] == nil {
		t.limiters[key] = rate.NewLimiter(rate.Every(t.interval), t.burst)
	}
	t.limiters[key].Reserve()
}
