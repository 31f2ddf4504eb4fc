package play

import (
	"slices"
	"sync"
)

// waker tells a follower that there may be news. It never waits, so a slow follower holds up
// nobody, and reads the latest state when it is ready. The pointer identifies it.
type waker *func()

func wakeAll(wakers []waker) {
	for _, wake := range wakers {
		(*wake)()
	}
}

func without(wakers []waker, gone waker) []waker {
	return slices.DeleteFunc(wakers, func(w waker) bool { return w == gone })
}

// watchers are those who wait for news of each person.
type watchers struct {
	mutex  sync.Mutex
	wakers map[string][]waker
}

func (w *watchers) wake(person string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	wakeAll(w.wakers[person])
}

func (w *watchers) wakeAll() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, wakers := range w.wakers {
		wakeAll(wakers)
	}
}

// Watch calls wake, which must not wait, at each [Referee.Notify] of a person, until stop is called.
// The Referee itself notifies a game's players when it begins or ends, and of a move that they are not following.
func (r *Referee) Watch(person string, wake func()) (stop func()) {
	w := &r.people
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.wakers[person] = append(w.wakers[person], &wake)
	return func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.wakers[person] = without(w.wakers[person], &wake); len(w.wakers[person]) == 0 {
			delete(w.wakers, person)
		}
	}
}

// Notify wakes whoever watches some people, in any process.
func (r *Referee) Notify(people ...string) {
	for _, person := range people {
		if person != "" {
			r.people.wake(person)
			r.publish(personLine, person)
		}
	}
}
