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

	stop     context.CancelFunc
	pondered chan struct{} // closed when the move pondered on has been played
	hit      func()
	done     <-chan struct{}
}

// begin starts a search. It waits for any before it that will end by themselves.
func (s *server) begin(ctx context.Context, words []string) {
	s.releaseSearches()
	var position mancala.Position
	if s.game != nil {
		position = s.game.Position()
	}
	request, fault := parseGo(words, position, s.Level)
	s.complain(fault)

	ctx, stop := context.WithCancel(ctx)
	next := &search{
		request: request, game: s.game, level: s.Level, random: rand.New(rand.NewPCG(s.Random.Uint64(), 0)),
		stop: stop, pondered: make(chan struct{}),
	}
	next.hit = sync.OnceFunc(func() { close(next.pondered) })
	s.queue(func() {
		defer stop()
		s.say(s.answer(ctx, next)...)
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

// betweenSearches does a chore at once if it can, so that it is over before readyok and
// takes nothing from the clock. Waiting for a search would leave stop unread.
func (s *server) betweenSearches(chore func()) {
	if isClosed(s.idle) {
		chore()
	} else {
		s.queue(chore)
	}
}

// prepare makes the workspace ready for a new game.
func (s *server) prepare(ctx context.Context, game *mancala.Game, level engine.Level) {
	if game != nil && level == engine.Expert() {
		clock.WarmUp(ctx, game, s.workspace)
	}
	s.workspace.Forget()
}

// releaseSearches forgets the searches that have answered, and stops one that would wait for ever.
func (s *server) releaseSearches() {
	s.searches = slices.DeleteFunc(s.searches, func(search *search) bool { return isClosed(search.done) })
	for _, search := range s.searches {
		if search.infinite || search.ponder && !isClosed(search.pondered) {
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

// answer searches, and returns the last lines to say once they may be said.
func (s *server) answer(ctx context.Context, search *search) []string {
	defer search.hold(ctx)
	if search.game == nil {
		s.complain(i18n.NewError("uci-no-position", nil))
	}
	if search.game == nil || search.game.Over() {
		return []string{"bestmove " + noMove}
	}
	started := time.Now()
	var latest engine.Choice
	options := engine.Options{
		Time: cmp.Or(search.Time, forever), UsualTime: search.usual, Nodes: search.Nodes, Depth: search.Depth,
		Random: search.random, Workspace: s.workspace,
		Report: func(choice engine.Choice) {
			latest = choice
			s.say(infoLine(choice, time.Since(started)))
		},
	}
	if search.ponder {
		go search.timeFromHit(ctx, cmp.Or(options.UsualTime, options.Time))
		options.Time, options.UsualTime = forever, 0
	}
	choice, err := engine.Choose(ctx, search.game, search.level, options)
	if err != nil && latest.Line != nil {
		return []string{bestMoveLine(latest)}
	}
	if err != nil { // stopped before the first look, but a move is owed
		glance := engine.Options{Time: time.Millisecond, Depth: 1, Random: search.random, Workspace: s.workspace}
		if choice, err = engine.Choose(context.WithoutCancel(ctx), search.game, search.level, glance); err != nil {
			s.complain(err)
			return []string{"bestmove " + noMove}
		}
	}
	if slices.Equal(choice.Line, latest.Line) && choice.Estimate == latest.Estimate {
		return []string{bestMoveLine(choice)}
	}
	return []string{infoLine(choice, time.Since(started)), bestMoveLine(choice)}
}

// hold keeps back the answer of a search that was to go on until it was told.
func (s *search) hold(ctx context.Context) {
	switch {
	case s.infinite:
		<-ctx.Done()
	case s.ponder:
		select {
		case <-ctx.Done():
		case <-s.pondered:
		}
	}
}

// timeFromHit starts the clock only when the opponent has moved.
func (s *search) timeFromHit(ctx context.Context, allowed time.Duration) {
	select {
	case <-ctx.Done():
		return
	case <-s.pondered:
	}
	select {
	case <-ctx.Done():
	case <-time.After(allowed):
		s.stop()
	}
}
