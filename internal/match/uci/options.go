package uci

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	rulesOption = "Rules"
	// MaxThreads is the most threads that any player may be given.
	MaxThreads = 1024
	maxHash    = 1 << 20 // MiB
)

type serverOption struct {
	name string
	kind string // what follows "type" when it is offered
	set  func(s *server, value string) error
}

func optionsOf(settings Settings) []serverOption {
	levels := "combo default " + settings.Level.String()
	for _, level := range append(engine.Levels(), engine.Bots()...) {
		levels += " var " + level.String()
	}
	return []serverOption{
		{rulesOption, "string default " + settings.Rules.String(), (*server).setRules},
		{"Level", levels, (*server).setLevel},
		spin("Threads", settings.Resources.Threads, MaxThreads, func(r *engine.Resources, n int) { r.Threads = n }),
		spin("Hash", int(settings.Resources.Memory>>20), maxHash, func(r *engine.Resources, n int) { r.Memory = int64(n) << 20 }),
		// Offering this option tells a GUI that it may send "go ponder".
		{"Ponder", "check default false", func(*server, string) error { return nil }},
	}
}

// spin returns a numeric option that sets one of the expert's resources.
func spin(name string, initial, most int, set func(*engine.Resources, int)) serverOption {
	return serverOption{name, fmt.Sprintf("spin default %d min 1 max %d", min(initial, most), most), func(s *server, value string) error {
		number, err := strconv.Atoi(value)
		if err != nil || number < 1 || number > most {
			return i18n.NewError("flag-range", i18n.Values{"option": name, "text": i18n.Quote(value), "min": 1, "max": most})
		}
		set(&s.Resources, number)
		resources := s.Resources
		s.betweenSearches(func() {
			s.workspace.Close()
			s.workspace = engine.NewWorkspace(resources)
		})
		return nil
	}}
}

// setRules clears the position if the rules are invalid, so that the next search is not played under
// the old rules.
func (s *server) setRules(value string) error {
	s.Rules, s.rulesError = mancala.ParseRules(value)
	s.newGame()
	return s.rulesError
}

func (s *server) setLevel(value string) error {
	level, err := engine.ParseLevel(value)
	if err == nil {
		s.Level = level
	}
	return err
}

// setOption reads the words after "setoption".
func (s *server) setOption(words []string) error {
	named, value := cutWords(words, "value")
	_, named = cutWords(named, "name")
	name := strings.Join(named, " ")
	if strings.EqualFold(name, "OwnBook") { // Aualé sets it even though it is not offered
		return nil
	}
	var names []string
	for _, option := range s.options {
		if strings.EqualFold(name, option.name) {
			return option.set(s, strings.Join(value, " "))
		}
		names = append(names, option.name)
	}
	return i18n.NewError("unknown-option", i18n.Values{"text": i18n.Quote(name), "options": strings.Join(names, ", ")})
}
