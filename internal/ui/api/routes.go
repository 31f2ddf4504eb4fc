package api

import (
	"slices"
	"sync"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/reference"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/record"
)

// maxVisitorFile leaves room for the archive of a visitor who is at their quota.
const maxVisitorFile = 32 << 20

// Settings is the page's settings, whose fields are its own business.
type Settings map[string]any

var (
	searchQuery = []string{"q", "player", "rules", "result", "from", "to"}
	formatQuery = []string{"format"}
	inGame      = Limits{Reserved: true}
	thinking    = Stream{WaitingLine{}, ProgressLine{}, MoveLine{}, Fault{}}
)

var (
	routes     []Route
	listRoutes sync.Once
)

// Routes returns every route. The caller must not change them.
func Routes() []Route {
	listRoutes.Do(func() {
		routes = slices.Concat(referenceRoutes(), gameRoutes(), libraryRoutes(), studyRoutes(), trainingRoutes(), eventRoutes(), serverRoutes(), hostRoutes())
	})
	return routes
}

func referenceRoutes() []Route {
	return []Route{
		{Method: "GET", Path: "/api/catalogue", Access: Anyone, Answer: reference.Catalogue{}, handle: (*call).catalogue},
		{Method: "GET", Path: "/api/messages", Access: Anyone, Query: []string{"omit"}, Answer: map[string]string{}, handle: (*call).messages},
		{Method: "GET", Path: "/api/rules", Access: Anyone, Query: []string{"rules", "start"}, Answer: reference.ExplainedRules{}, handle: (*call).rules},
		{Method: "POST", Path: "/api/view", Access: Anyone, Body: game.Spec{}, Answer: analysis.View{}, handle: (*call).view},
		{Method: "POST", Path: "/api/readings", Access: Anyone, Body: game.Spec{}, Answer: reference.Readings{}, handle: (*call).readings},
		{Method: "GET", Path: "/api/lessons/{id}", Access: Anyone, Answer: lessons.Introduction{}, handle: (*call).introduction},
		{Method: "GET", Path: "/api/courses", Access: Anyone, Answer: Outlines{}, handle: (*call).courses},
		{Method: "GET", Path: "/api/courses/{id}", Access: Anyone, Answer: lessons.Course{}, handle: (*call).course},
		{Method: "GET", Path: "/api/courses/{id}/puzzles", Access: Anyone, Query: []string{"lesson"}, Answer: training.Puzzles{}, handle: (*call).lessonPuzzles},
		{Method: "POST", Path: "/api/solved-steps", Access: WithLibrary, Body: account.SolvedStep{}, Answer: lessons.Progress{}, handle: (*call).addSolvedStep},
		{Method: "GET", Path: "/api/settings", Access: WithLibrary, Answer: Settings{}, handle: (*call).settings},
		{Method: "PATCH", Path: "/api/settings", Access: WithLibrary, Body: Settings{}, Answer: Settings{}, handle: (*call).patchSettings},
	}
}

// gameAction returns the route of something that is done to a game, which is open to guests too.
func gameAction(name string, where Where, limits Limits, body any, handle func(*call) error) Route {
	return Route{Method: "POST", Path: "/api/games/{id}/" + name, Access: Anyone, Where: where, Limits: limits, Body: body, Answer: game.Snapshot{}, handle: handle}
}

func gameRoutes() []Route {
	return []Route{
		{Method: "POST", Path: "/api/games", Access: WithLibrary, Limits: Limits{TakesSeat: true}, Body: play.StartRequest{}, Answer: game.Snapshot{}, Creates: true, handle: (*call).start},
		{Method: "GET", Path: "/api/games/{id}", Access: Anyone, Limits: inGame, Answer: game.Snapshot{}, handle: (*call).game},
		gameAction("move", Everywhere, Limits{Reserved: true, Uncompressed: true}, MoveRequest{}, (*call).move),
		gameAction("undo", Everywhere, inGame, game.Ref{}, acting(game.Undo())),
		gameAction("redo", Everywhere, inGame, game.Ref{}, acting(game.Redo())),
		gameAction("agree", Everywhere, inGame, game.Ref{}, acting(game.Agree())),
		gameAction("resign", Everywhere, inGame, ResignRequest{}, (*call).resign),
		gameAction("swap", Everywhere, inGame, SwapRequest{}, (*call).swap),
		gameAction("next", Everywhere, inGame, game.Ref{}, acting(game.NextGame())),
		gameAction("players", Everywhere, inGame, SeatsRequest{}, (*call).setSeats),
		{Method: "POST", Path: "/api/games/{id}/assisted", Access: WithLibrary, Limits: inGame, Body: struct{}{}, Answer: struct{}{}, handle: (*call).noteHelp},
		{Method: "POST", Path: "/api/games/{id}/think", Access: Anyone, Kind: Search, Body: game.Ref{}, Answer: thinking, handle: (*call).think},
	}
}

func libraryRoutes() []Route {
	return []Route{
		{Method: "GET", Path: "/api/games", Access: WithLibrary, Query: append([]string{"limit", "after"}, searchQuery...), Answer: library.Page{}, handle: (*call).list},
		{Method: "GET", Path: "/api/results", Access: WithLibrary, Query: []string{"game"}, Answer: library.Results{}, handle: (*call).results},
		{Method: "GET", Path: "/api/rating", Access: WithLibrary, Query: []string{"game", "changeBy"}, Answer: library.Rating{}, handle: (*call).rating},
		{Method: "GET", Path: "/api/players", Access: WithLibrary, Answer: library.Players{}, handle: (*call).players},
		{Method: "GET", Path: "/api/profile", Access: WithLibrary, Query: searchQuery, Answer: library.Profile{}, handle: (*call).profile},
		{Method: "GET", Path: "/api/habits", Access: WithLibrary, Query: append([]string{"limit"}, searchQuery...), Answer: habits.Report{}, handle: (*call).habits},

		{Method: "GET", Path: "/api/games/{id}/notes", Access: Anyone, Answer: library.Notes{}, handle: (*call).notes},
		{Method: "POST", Path: "/api/games/{id}/notes", Access: Anyone, Body: library.NotesRequest{}, Answer: game.Snapshot{}, handle: (*call).saveNotes},
		{Method: "POST", Path: "/api/studies", Access: WithLibrary, Body: library.TreeRequest{}, Answer: game.Snapshot{}, handle: (*call).saveTree},

		{Method: "DELETE", Path: "/api/games/{id}", Access: WithLibrary, Limits: inGame, Query: []string{"revision"}, handle: (*call).delete},
		{Method: "POST", Path: "/api/trash", Access: WithLibrary, Body: library.TrashRequest{}, Answer: library.Trashed{}, handle: (*call).trash},
		{Method: "POST", Path: "/api/restore", Access: WithLibrary, Body: library.Trashed{}, Answer: library.Trashed{}, handle: (*call).restore},

		{Method: "GET", Path: "/api/games/{id}/export", Access: Anyone, Query: formatQuery, Answer: File{}, handle: (*call).exportGame},
		{Method: "POST", Path: "/api/export", Access: Anyone, Query: formatQuery, Body: library.TreeRequest{}, Answer: File{}, handle: (*call).exportTree},
		{Method: "GET", Path: "/api/export", Access: WithLibrary, Query: append([]string{"format"}, searchQuery...), Answer: File{}, handle: (*call).exportLibrary},
		{Method: "POST", Path: "/api/export/games", Access: WithLibrary, Query: formatQuery, Body: library.Search{}, Answer: File{}, handle: (*call).exportChosen},
		{
			Method: "POST", Path: "/api/import", Access: WithLibrary, Kind: Upload, Limits: Limits{OwnerBody: record.MaxFileSize, OthersBody: maxVisitorFile},
			Query: []string{"rules", "layout", "numbering", "encoding", "ask", "problems"}, Body: File{}, Answer: archive.Imported{}, handle: (*call).importFile,
		},
	}
}

func studyRoutes() []Route {
	return []Route{
		{Method: "POST", Path: "/api/choice", Access: Anyone, Kind: Search, Body: study.ChooseRequest{}, Answer: thinking, handle: (*call).choose},
		{Method: "POST", Path: "/api/hint", Access: Anyone, Kind: Search, Body: study.Request{}, Answer: analysis.Hint{}, handle: (*call).hint},
		{Method: "POST", Path: "/api/analysis", Access: Anyone, Kind: Search, Body: study.Request{}, Answer: Stream{WaitingLine{}, AnalysisLine{}, Fault{}}, handle: (*call).analyse},
		{Method: "POST", Path: "/api/review", Access: Anyone, Kind: Search, Body: study.Request{}, Answer: Stream{WaitingLine{}, ProgressLine{}, ReviewLine{}, Fault{}}, handle: (*call).review},
		{Method: "POST", Path: "/api/explore", Access: Anyone, Body: study.ExploreRequest{}, Answer: study.Exploration{}, handle: (*call).explore},
	}
}

func trainingRoutes() []Route {
	return []Route{
		{Method: "GET", Path: "/api/puzzles", Access: Anyone, Query: []string{"rules", "positions", "theme", "difficulty", "kind"}, Answer: training.Puzzles{}, handle: (*call).puzzles},
		{Method: "POST", Path: "/api/puzzle", Access: Anyone, Kind: Search, Body: game.Spec{}, Answer: puzzles.Sheet{}, handle: (*call).provePuzzle},
		{Method: "GET", Path: "/api/practice", Access: Anyone, Query: []string{"rules", "date", "mode", "theme", "after"}, Answer: training.Practice{}, handle: (*call).practice},
		{Method: "GET", Path: "/api/progress", Access: WithLibrary, Answer: puzzles.Progress{}, handle: (*call).progress},
		{Method: "POST", Path: "/api/attempts", Access: WithLibrary, Body: training.AttemptRequest{}, Answer: training.Rated{}, handle: (*call).recordAttempt},
		{Method: "POST", Path: "/api/mistakes", Access: WithLibrary, Kind: Search, Body: training.MistakesRequest{}, Answer: training.Mistakes{}, handle: (*call).findMistakes},
	}
}
