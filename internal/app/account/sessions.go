package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// CookieLifetime is how long a browser keeps its cookie after its last visit.
	CookieLifetime = 365 * 24 * time.Hour
	// A visit is stored only if the last one that was stored is seenInterval old, so a visitor
	// is kept that much longer than their cookie.
	seenInterval    = 24 * time.Hour
	visitorsKeptFor = CookieLifetime + 2*seenInterval
	trashKeptFor    = 7 * 24 * time.Hour
	deviceCodeLife  = 10 * time.Minute
	flushInterval   = time.Minute
	pruneEveryNth   = 60 // flush
)

// SessionStore keeps a host's visitors.
type SessionStore interface {
	// Session returns a session, or ErrNotFound.
	Session(ctx context.Context, id string) (model.Session, error)
	// Sessions returns those of a person that are not revoked, the oldest first.
	Sessions(ctx context.Context, person string) ([]model.Session, error)
	// RevokeSession revokes one of a person's sessions and drops their device code and real-time seeks, or returns ErrNotFound.
	RevokeSession(ctx context.Context, person, id string) error
	// MarkSeen notes a visit by some sessions and their people.
	MarkSeen(ctx context.Context, ids []string, at time.Time) error
	// SaveDeviceCode replaces the caller's code with the hash of a new one, and stores them if they are a newcomer.
	SaveDeviceCode(ctx context.Context, by model.Caller, hash string, expires time.Time) error
	// UseDeviceCode deletes a code that has not expired and gives its person a session, or returns
	// ErrNotFound. Of their sessions that are not revoked, only the latest seen [model.MaxSessions] stay so.
	UseDeviceCode(ctx context.Context, hash string, session model.Session) error
	// Prune deletes the visitors with no account who were last seen before one time, with all that is theirs alone,
	// and what visitors put in the trash before another.
	Prune(ctx context.Context, seenBefore, trashedBefore time.Time) error
}

// Sessions tells who a host's visitors are. A browser is known by a random secret in a cookie.
// Only a hash of that is stored, so that a copy of the database lets nobody in.
type Sessions struct {
	store SessionStore

	mutex sync.Mutex
	seen  map[string]bool // the sessions whose visit is still to be stored
}

// NewSessions returns the sessions of a store. [Sessions.Run] must be running.
func NewSessions(store SessionStore) *Sessions {
	return &Sessions{store: store, seen: map[string]bool{}}
}

// SessionID returns the hash of a cookie's secret. It is also the ID of the person whom a new cookie stands for.
func SessionID(secret string) string {
	hash := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(hash[:16])
}

// ErrRevoked means that a session has been signed out, and its browser needs a new cookie.
var ErrRevoked = errors.New("the session was revoked")

// Identify fills in who the session of a caller stands for. It writes nothing.
func (s *Sessions) Identify(ctx context.Context, caller model.Caller) (model.Caller, error) {
	session, err := s.store.Session(ctx, caller.Session)
	switch {
	case errors.Is(err, model.ErrNotFound):
		caller.Visitor, caller.Newcomer, caller.Account, caller.Pupil = caller.Session, true, "", model.Enrolment{}
		return caller, nil
	case err != nil:
		return caller, err
	case session.Revoked:
		return caller, ErrRevoked
	case time.Since(session.Seen) > seenInterval:
		s.mutex.Lock()
		s.seen[session.ID] = true
		s.mutex.Unlock()
	}
	caller.Visitor, caller.Newcomer, caller.Account, caller.Pupil = session.Person, false, session.Account, session.Pupil
	return caller, nil
}

// Run stores the visits that Identify has seen and prunes the visitors who never came back,
// until the context ends.
func (s *Sessions) Run(ctx context.Context, warn func(error)) {
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	for round := 1; ctx.Err() == nil; round++ {
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
		err := s.flush(context.WithoutCancel(ctx))
		if now := time.Now(); err == nil && round%pruneEveryNth == 1 && ctx.Err() == nil {
			err = s.store.Prune(ctx, now.Add(-visitorsKeptFor), now.Add(-trashKeptFor))
		}
		if err != nil && ctx.Err() == nil {
			warn(err)
		}
	}
}

func (s *Sessions) flush(ctx context.Context) error {
	s.mutex.Lock()
	ids := slices.Collect(maps.Keys(s.seen))
	s.mutex.Unlock()
	if len(ids) == 0 {
		return nil
	}
	if err := s.store.MarkSeen(ctx, ids, time.Now()); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, id := range ids {
		delete(s.seen, id)
	}
	return nil
}

// SessionList is the browsers that a person is signed in on.
type SessionList struct {
	Sessions []SessionInfo `json:"sessions"`
}

// SessionInfo is one of them.
type SessionInfo struct {
	ID      string `json:"id"`
	Current bool   `json:"current"`
	Created string `json:"created"` // a date
	Seen    string `json:"seen"`
	Device  string `json:"device"` // such as "Firefox, Android", or ""
}

// List returns the caller's sessions, the oldest first.
func (s *Sessions) List(ctx context.Context, caller model.Caller) (list SessionList, err error) {
	sessions := []model.Session{{ID: caller.Session, Created: time.Now(), Seen: time.Now(), Device: caller.Device}}
	if !caller.Newcomer {
		sessions, err = s.store.Sessions(ctx, caller.Person())
	}
	list.Sessions = []SessionInfo{}
	for _, session := range sessions {
		list.Sessions = append(list.Sessions, SessionInfo{session.ID, session.ID == caller.Session, model.Day(session.Created), model.Day(session.Seen), session.Device})
	}
	return list, err
}

// Revoke signs one of the caller's browsers out.
func (s *Sessions) Revoke(ctx context.Context, caller model.Caller, id string) error {
	err := s.store.RevokeSession(ctx, caller.Person(), id)
	if errors.Is(err, model.ErrNotFound) {
		return i18n.NewError("no-such-session", nil)
	}
	return err
}

// DeviceCode signs one more browser in as a person, once and within ten minutes.
type DeviceCode struct {
	Code string `json:"code"`
	Link string `json:"link"`
}

// NewDeviceCode makes a code for the caller, in place of any earlier one.
func (s *Sessions) NewDeviceCode(ctx context.Context, caller model.Caller) (DeviceCode, error) {
	code := model.NewSecret()
	return DeviceCode{code, caller.Origin + "/device#code=" + code}, s.store.SaveDeviceCode(ctx, caller, SessionID(code), time.Now().Add(deviceCodeLife))
}

// UseDeviceCode returns the secret of a new session for the person who made a code.
func (s *Sessions) UseDeviceCode(ctx context.Context, caller model.Caller, code string) (secret string, err error) {
	secret = model.NewSecret()
	session := model.Session{ID: SessionID(secret), Created: time.Now(), Device: caller.Device}
	if err = s.store.UseDeviceCode(ctx, SessionID(code), session); errors.Is(err, model.ErrNotFound) {
		err = i18n.NewError("bad-code", nil)
	}
	return secret, err
}
