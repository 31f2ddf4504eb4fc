package uci

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Settings are what an engine starts with. Setoption changes all but the first two.
type Settings struct {
	Version   string
	Random    *rand.Rand
	Rules     mancala.Rules
	Level     engine.Level
	Resources engine.Resources
}

// Serve plays as an engine until it is told to quit, its input ends or the context does.
func Serve(ctx context.Context, settings Settings, in io.Reader, out io.Writer) error {
	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s := &server{Settings: settings, options: optionsOf(settings), out: out, fail: fail, idle: make(chan struct{})}
	close(s.idle)
	s.Resources.Warn = s.reportError
	s.workspace = engine.NewWorkspace(s.Resources)
	s.newGame()

	lines := make(chan outside.Line)
	go outside.ReadLines(in, MaxLine, lines, running.Done())
	for going := true; going; {
		select {
		case next, ok := <-lines:
			going = ok && s.handleCommand(running, next)
		case <-running.Done():
			going = false
		}
	}
	// A script that has sent its last line still wants its answers.
	s.stopEndlessSearches()
	<-s.idle
	s.workspace.Close()
	return context.Cause(running)
}

type server struct {
	Settings
	options []serverOption

	game       *mancala.Game // nil after an invalid position
	rulesError error         // of the last attempt to set them
	searches   []*search     // those that may still be running, in order

	idle      chan struct{}     // closed once all that has been queued is done
	workspace *engine.Workspace // only the task at the head of the queue may use it

	mutex sync.Mutex // of out
	out   io.Writer
	fail  context.CancelCauseFunc
}

// handleCommand carries out one line, and reports whether to go on.
func (s *server) handleCommand(ctx context.Context, next outside.Line) bool {
	if next.TooLong {
		s.game = nil // it may have been a position
		s.reportError(i18n.NewError("uci-line", i18n.Values{"max": MaxLine >> 20}))
		return true
	}
	words := strings.Fields(next.Text)
	if len(words) == 0 {
		return true
	}
	switch command, words := words[0], words[1:]; command {
	case "uci":
		s.sendIdentity()
	case "isready":
		s.writeLines("readyok")
	case "setoption":
		s.reportError(s.setOption(words))
	case "ucinewgame":
		s.newGame()
		game, level := s.game, s.Level
		s.betweenSearches(func() { s.prepare(ctx, game, level) })
	case "position":
		s.reportError(s.setPosition(words))
	case "go":
		s.startSearch(ctx, words)
	case "ponderhit":
		for _, search := range s.searches {
			search.ponderHit()
		}
	case "stop", "quit":
		for _, search := range s.searches {
			search.stop()
		}
		return command == "stop"
	case "debug", "register":
	default:
		s.reportError(i18n.NewError("uci-command", i18n.Values{"text": i18n.Quote(command)}))
	}
	return true
}

func (s *server) sendIdentity() {
	lines := []string{strings.TrimSpace("id name Sower " + s.Version), "id author the Sower project"}
	for _, option := range s.options {
		lines = append(lines, "option name "+option.name+" type "+option.kind)
	}
	s.writeLines(append(lines, "uciok")...)
}

func (s *server) newGame() {
	if s.game = nil; s.rulesError == nil {
		s.game = mancala.NewGame(s.Rules)
	}
}

func (s *server) setPosition(words []string) (err error) {
	if s.rulesError != nil {
		return s.rulesError
	}
	s.game, err = parsePosition(s.Rules, words, s.game)
	return err
}

func (s *server) writeLines(lines ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := fmt.Fprintln(s.out, strings.Join(lines, "\n")); err != nil {
		s.fail(err)
	}
}

// reportError sends an error as "info string". It is in English, like the rest of the protocol.
func (s *server) reportError(err error) {
	if err != nil {
		s.writeLines("info string " + describe.Error(i18n.English, err))
	}
}
