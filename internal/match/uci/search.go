package uci

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// search is the work of one go command, which always ends in one bestmove.
type search struct {
	request
	game   *mancala.Game // nil if there is no valid position
	level  engine.Level
	random *rand.Rand

	stop        context.CancelFunc
	ponderEnded chan struct{} // closed when the move pondered on has been played
	ponderHit   func()
	done        <-chan struct{}
}

// startSearch starts a search. It waits for any before it that will end by themselves.
func (s *server) startSearch(ctx context.Context, words []string) {
	s.stopEndlessSearches()
	var position mancala.Position
	if s.game != nil {
		position = s.game.Position()
	}
	request, firstError := parseGo(words, position, s.Level)
	s.reportError(firstError)

	ctx, stop := context.WithCancel(ctx)
	next := &search{
		request: request, game: s.game, level: s.Level, random: rand.New(rand.NewPCG(s.Random.Uint64(), 0)),
		stop: stop, ponderEnded: make(chan struct{}),
	}
	next.ponderHit = sync.OnceFunc(func() { close(next.ponderEnded) })
	s.queue(func() {
		defer stop()
		s.writeLines(s.answer(ctx, next)...)
	})
	next.done, s.searches = s.idle, append(s.searches, next)
}

// queue runs a job in the background, after those before it.
func (s *server) queue(job func()) {
	previous, done := s.idle, make(chan struct{})
	s.idle = done
	go func() {
		defer close(done)
		<-previous
		job()
	}()
}

// betweenSearches runs a task at once if no search is running, so that it ends before "readyok" and
// takes no clock time. Otherwise it queues the task, since blocking here would leave "stop" unread.
func (s *server) betweenSearches(task func()) {
	if isClosed(s.idle) {
		task()
	} else {
		s.queue(task)
	}
}

// prepare makes the workspace ready for a new game.
func (s *server) prepare(ctx context.Context, game *mancala.Game, level engine.Level) {
	if game != nil && level == engine.Expert() {
		clock.WarmUp(ctx, game, s.workspace)
	}
	s.workspace.Forget()
}

// stopEndlessSearches removes finished searches, and stops any infinite or pondering one, which would
// otherwise never end.
func (s *server) stopEndlessSearches() {
	s.searches = slices.DeleteFunc(s.searches, func(search *search) bool { return isClosed(search.done) })
	for _, search := range s.searches {
		if search.infinite || search.ponder && !isClosed(search.ponderEnded) {
			search.stop()
		}
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// answer runs a search and returns its final lines, once the protocol allows them to be sent.
func (s *server) answer(ctx context.Context, search *search) []string {
	defer search.waitForRelease(ctx)
	if search.game == nil {
		s.reportError(i18n.NewError("uci-no-position", nil))
	}
	if search.game == nil || search.game.Over() {
		return []string{"bestmove " + noMove}
	}
	started := time.Now()
	var latest engine.Choice
	options := engine.Options{
		Time: cmp.Or(search.Time, forever), UsualTime: search.usualTime, Nodes: search.Nodes, Depth: search.Depth,
		Random: search.random, Workspace: s.workspace,
		Report: func(choice engine.Choice) {
			latest = choice
			s.writeLines(infoLine(choice, time.Since(started)))
		},
	}
	if search.ponder {
		go search.stopAfterPonderHit(ctx, cmp.Or(options.UsualTime, options.Time))
		options.Time, options.UsualTime = forever, 0
	}
	choice, err := engine.Choose(ctx, search.game, search.level, options)
	if err != nil && latest.Line != nil {
		return []string{bestMoveLine(latest)}
	}
	if err != nil { // stopped before depth 1 finished, but the protocol requires a move
		minimal := engine.Options{Time: time.Millisecond, Depth: 1, Random: search.random, Workspace: s.workspace}
		if choice, err = engine.Choose(context.WithoutCancel(ctx), search.game, search.level, minimal); err != nil {
			s.reportError(err)
			return []string{"bestmove " + noMove}
		}
	}
	if slices.Equal(choice.Line, latest.Line) && scoreText(choice) == scoreText(latest) {
		return []string{bestMoveLine(choice)}
	}
	return []string{infoLine(choice, time.Since(started)), bestMoveLine(choice)}
}

// waitForRelease delays the answer of an infinite search until "stop", and of a pondering one until
// "stop" or "ponderhit".
func (s *search) waitForRelease(ctx context.Context) {
	switch {
	case s.infinite:
		<-ctx.Done()
	case s.ponder:
		select {
		case <-ctx.Done():
		case <-s.ponderEnded:
		}
	}
}

// stopAfterPonderHit stops the search when the allowed time has passed since "ponderhit".
func (s *search) stopAfterPonderHit(ctx context.Context, allowed time.Duration) {
	select {
	case <-ctx.Done():
		return
	case <-s.ponderEnded:
	}
	select {
	case <-ctx.Done():
	case <-time.After(allowed):
		s.stop()
	}
}
