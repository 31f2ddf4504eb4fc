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
	s.Resources.Warn = s.complain
	s.workspace = engine.NewWorkspace(s.Resources)
	s.newGame()

	lines := make(chan outside.Line)
	go outside.ReadLines(in, MaxLine, lines, running.Done())
	for going := true; going; {
		select {
		case next, ok := <-lines:
			going = ok && s.obey(running, next)
		case <-running.Done():
			going = false
		}
	}
	// A script that has sent its last line still wants its answers.
	s.releaseSearches()
	<-s.idle
	s.workspace.Close()
	return context.Cause(running)
}

type server struct {
	Settings
	options []serverOption

	game       *mancala.Game // nil after a position that was refused
	rulesFault error         // of the last attempt to set them
	searches   []*search     // that may not have answered, in order

	idle      chan struct{}     // closed once all that has been queued is done
	workspace *engine.Workspace // belongs to whatever is at the head of the queue

	mutex sync.Mutex // of out
	out   io.Writer
	fail  context.CancelCauseFunc
}

// obey carries out one line, and reports whether to go on.
func (s *server) obey(ctx context.Context, next outside.Line) bool {
	if next.TooLong {
		s.game = nil // it may have been a position
		s.complain(i18n.NewError("uci-line", i18n.Values{"max": MaxLine >> 20}))
		return true
	}
	words := strings.Fields(next.Text)
	if len(words) == 0 {
		return true
	}
	switch command, words := words[0], words[1:]; command {
	case "uci":
		s.introduce()
	case "isready":
		s.say("readyok")
	case "setoption":
		s.complain(s.setOption(words))
	case "ucinewgame":
		s.newGame()
		game, level := s.game, s.Level
		s.betweenSearches(func() { s.prepare(ctx, game, level) })
	case "position":
		s.complain(s.setPosition(words))
	case "go":
		s.begin(ctx, words)
	case "ponderhit":
		for _, search := range s.searches {
			search.hit()
		}
	case "stop", "quit":
		for _, search := range s.searches {
			search.stop()
		}
		return command == "stop"
	case "debug", "register":
	default:
		s.complain(i18n.NewError("uci-command", i18n.Values{"text": i18n.Quote(command)}))
	}
	return true
}

func (s *server) introduce() {
	lines := []string{strings.TrimSpace("id name Sower " + s.Version), "id author the Sower project"}
	for _, option := range s.options {
		lines = append(lines, "option name "+option.name+" type "+option.kind)
	}
	s.say(append(lines, "uciok")...)
}

func (s *server) newGame() {
	if s.game = nil; s.rulesFault == nil {
		s.game = mancala.NewGame(s.Rules)
	}
}

func (s *server) setPosition(words []string) (err error) {
	if s.rulesFault != nil {
		return s.rulesFault
	}
	s.game, err = parsePosition(s.Rules, words, s.game)
	return err
}

func (s *server) say(lines ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := fmt.Fprintln(s.out, strings.Join(lines, "\n")); err != nil {
		s.fail(err)
	}
}

// complain is in English, like the rest of the protocol.
func (s *server) complain(err error) {
	if err != nil {
		s.say("info string " + describe.Error(i18n.English, err))
	}
}
