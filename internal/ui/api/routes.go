package api

import (
	"runtime"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app"
)

// Route is one method of one path.
type Route struct {
	Method string
	Path   string // with {id} for a game's ID or name
	Kind   Kind
	handle func(*call) error
}

// Kind tells a carrier how long a request may last.
type Kind int

// The kinds of route.
const (
	Quick  Kind = iota
	Search      // lasts until it is done or its context ends
	Upload      // lasts as long as its body keeps coming
	Watch       // lasts until its context ends, and does little meanwhile
)

// Routes returns every route.
func Routes() []Route {
	return append([]Route{
		{"GET", "/api/catalogue", Quick, (*call).catalogue},
		{"GET", "/api/messages", Quick, (*call).messages},
		{"GET", "/api/rules", Quick, (*call).rules},
		{"POST", "/api/view", Quick, (*call).view},
		{"POST", "/api/readings", Quick, (*call).readings},
		{"GET", "/api/lessons/{id}", Quick, (*call).lesson},
		{"GET", "/api/settings", Quick, (*call).settings},
		{"PATCH", "/api/settings", Quick, (*call).mergeSettings},

		{"POST", "/api/games", Quick, (*call).start},
		{"GET", "/api/games/{id}", Quick, (*call).game},
		{"DELETE", "/api/games/{id}", Quick, (*call).delete},
		{"POST", "/api/games/{id}/move", Quick, (*call).move},
		{"POST", "/api/games/{id}/undo", Quick, (*call).undo},
		{"POST", "/api/games/{id}/redo", Quick, (*call).redo},
		{"POST", "/api/games/{id}/resign", Quick, (*call).resign},
		{"POST", "/api/games/{id}/agree", Quick, (*call).agree},
		{"POST", "/api/games/{id}/players", Quick, (*call).players},
		{"POST", "/api/games/{id}/think", Search, (*call).think},

		{"GET", "/api/games", Quick, (*call).list},
		{"GET", "/api/results", Quick, (*call).results},
		{"GET", "/api/games/{id}/notes", Quick, (*call).notes},
		{"POST", "/api/games/{id}/notes", Quick, (*call).saveNotes},
		{"POST", "/api/studies", Quick, (*call).saveTree},
		{"GET", "/api/players", Quick, (*call).listPlayers},
		{"GET", "/api/profile", Quick, (*call).profile},
		{"POST", "/api/trash", Quick, (*call).trash},
		{"POST", "/api/restore", Quick, (*call).restore},
		{"POST", "/api/export/games", Quick, (*call).exportChosen},
		{"GET", "/api/games/{id}/export", Quick, (*call).exportGame},
		{"GET", "/api/export", Quick, (*call).exportLibrary},
		{"POST", "/api/export", Quick, (*call).exportTree},
		{"POST", "/api/import", Upload, (*call).importFile},

		{"POST", "/api/analysis", Search, (*call).analyse},
		{"POST", "/api/choice", Search, (*call).choose},
		{"POST", "/api/hint", Search, (*call).hint},
		{"POST", "/api/review", Search, (*call).review},
		{"POST", "/api/explore", Quick, (*call).explore},

		{"GET", "/api/puzzles", Quick, (*call).puzzles},
		{"POST", "/api/puzzle", Search, (*call).provePuzzle},
		{"GET", "/api/practice", Quick, (*call).practice},
		{"GET", "/api/progress", Quick, (*call).progress},
		{"POST", "/api/attempts", Quick, (*call).recordAttempt},
		{"POST", "/api/mistakes", Search, (*call).findMistakes},
	}, sharedRoutes()...)
}

// sharedRoutes have a use only where several people reach one Sower, which leaves them out of a browser's engine.
func sharedRoutes() []Route {
	if runtime.GOOS == "js" {
		return nil
	}
	return []Route{
		{"POST", "/api/games/{id}/join", Quick, (*call).join},
		{"POST", "/api/games/{id}/draw", Quick, proposing(app.Drawn)},
		{"POST", "/api/games/{id}/takeback", Quick, proposing(app.Takeback)},
		{"POST", "/api/games/{id}/rematch", Quick, proposing(app.Rematch)},
		{"POST", "/api/games/{id}/decline", Quick, (*call).decline},
		{"GET", "/api/games/{id}/events", Watch, (*call).events},
		{"GET", "/api/games/{id}/review", Quick, (*call).keptReview},
		{"POST", "/api/games/{id}/review", Quick, (*call).keepReview},
	}
}

// find returns the route of a method and a path, with what stands for its {id}.
func find(method, path string) (route Route, id string, ok bool) {
	parts := strings.Split(path, "/")
	for _, route := range Routes() {
		pattern := strings.Split(route.Path, "/")
		if route.Method == method && slices.EqualFunc(pattern, parts, func(want, got string) bool { return want == got || want == "{id}" }) {
			if at := slices.Index(pattern, "{id}"); at >= 0 {
				id = parts[at]
			}
			return route, id, true
		}
	}
	return Route{}, "", false
}
