package api

import (
	"cmp"
	"strings"

	"github.com/sower/sower/internal/app/model"
)

// Route is one method of one path, with who may call it, its limits and the shapes of its JSON.
// The transports enforce the limits, and [API.Serve] the rights.
type Route struct {
	Method string
	Path   string // with {id} for an ID or a name
	Access Access
	Where  Where
	Kind   Kind
	Limits Limits

	// Query names the parameters of the URL, besides "lang".
	Query []string
	// Body and Answer are values of the types that are sent and returned as JSON, or nil for
	// none. They may also be a [File], and an Answer may be a [Stream].
	Body, Answer any
	// Creates says that success is answered with status 201.
	Creates bool

	handle func(*call) error
}

// Access says who may call a route. Whatever it says, a private game is found only by its
// owner, and only a player can change a game between friends.
type Access int

// The rights. A route must name one.
const (
	Anyone      Access = iota + 1
	WithLibrary        // the owner, or a visitor of a host
	OwnerOnly
	VisitorOnly // with a cookie
	WithAccount
	WithOwnAccount // which is not a pupil's
)

func (a Access) allows(caller model.Caller) bool {
	switch a {
	case Anyone:
		return true
	case WithLibrary:
		return caller.HasLibrary()
	case OwnerOnly:
		return caller.Role == model.Owner
	case VisitorOnly:
		return caller.Role == model.Visitor && caller.Session != ""
	case WithAccount:
		return caller.Account != ""
	case WithOwnAccount:
		return caller.Account != "" && caller.Pupil.Club == ""
	}
	return false
}

// Where says which kinds of Sower have a route.
type Where int

// The places.
const (
	Everywhere Where = iota
	OnServers        // not in the static site
	AtHome           // "sower serve" on loopback
	OnHosts          // "sower host"
)

// Kind tells a transport how long a request may last.
type Kind int

// The kinds of route.
const (
	Quick  Kind = iota
	Search      // lasts until it is done or its context ends
	Upload      // lasts as long as its body keeps coming
	Watch       // lasts until its context ends, and does little meanwhile
)

// MaxBody is the most bytes of a request, unless its route says otherwise.
const MaxBody = 1 << 20

// Limits are what a route may take of a server. The zero value has the usual ones.
type Limits struct {
	// OwnerBody and OthersBody are the most bytes that the owner and anyone else may send, or 0 for MaxBody.
	OwnerBody, OthersBody int64
	// TakesSeat says that it may put the caller in a game. So their browser needs a cookie, and
	// is charged for the disk that a game takes.
	TakesSeat bool
	// TakesName says that it may make an account, of which one address may make only so many.
	TakesName bool
	// Guessable says that it checks a secret, and so may be refused only so often.
	Guessable bool
	// Reserved requests have slots of their own among the open ones, so that a game can go on in a
	// busy server. They may also come through a socket.
	Reserved bool
	// Uncompressed answers come too often to be worth a compressor's megabyte.
	Uncompressed bool
}

// BodyLimit returns the most bytes that a caller may send.
func (l Limits) BodyLimit(caller model.Caller) int64 {
	if caller.Role == model.Owner {
		return cmp.Or(l.OwnerBody, MaxBody)
	}
	return cmp.Or(l.OthersBody, MaxBody)
}

// File stands for a body or an answer that is a file, and not JSON.
type File struct{}

// Stream stands for an answer with one JSON object a line. It has a value of each type of line.
type Stream []any

// Find returns the route of a method and a path, with what stands for its {id}.
func Find(method, path string) (route Route, id string, ok bool) {
	for _, route := range Routes() {
		if route.Method != method {
			continue
		}
		before, after, hasID := strings.Cut(route.Path, "{id}")
		rest, starts := strings.CutPrefix(path, before)
		id, ends := strings.CutSuffix(rest, after)
		if starts && ends && hasID == (id != "") && !strings.Contains(id, "/") {
			return route, id, true
		}
	}
	return Route{}, "", false
}

// Serves reports whether the API has what a route needs.
func (a *API) Serves(route Route) bool {
	switch route.Where {
	case OnServers:
		return a.Referee != nil
	case AtHome:
		return a.GuestPort != nil
	case OnHosts:
		return a.Sessions != nil
	default:
		return true
	}
}
