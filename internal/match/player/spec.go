// Package player turns a text such as "8,time=1s", "uci:COMMAND" or "kgp:COMMAND" into
// something that chooses moves.
package player

import (
	"cmp"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Outside is the kind of a player that is another program, whatever it speaks.
const Outside = "uci"

// The protocols, as a player's text names them.
const (
	uciProtocol = "uci"
	kgpProtocol = "kgp"
)

// Spec is a player with its settings.
type Spec struct {
	Limits  uci.Limits
	Program uci.Program // of an outside engine; a KGP agent has no options
	Threads int         // of an expert, if it has a number of its own
	Data    string      // of an expert, if it has a data folder of its own

	text       string // as typed
	protocol   string
	webSocket  bool // of a KGP agent
	level      engine.Level
	evaluation lookahead.Evaluation // of a numbered level, if it was named
	name       string               // that the user gave it
	settings   []string             // the others, as typed
}

// Of returns a level with no settings.
func Of(level engine.Level) Spec { return Spec{level: level} }

// Kinds returns the names that a player's text can start with.
func Kinds() []string {
	var names []string
	for _, level := range append(engine.Levels(), engine.Bots()...) {
		names = append(names, level.String())
	}
	return append(names, uciProtocol+":COMMAND", kgpProtocol+":COMMAND")
}

// Parse reads a level or a protocol, then any settings after commas, and for a protocol a
// colon and the command. Quotation marks protect commas, colons and spaces.
func Parse(text string) (Spec, error) {
	head, command := cutUnquoted(text, ':')
	parts, err := split(head, isComma)
	if err != nil {
		return Spec{}, err
	}
	spec := Spec{text: text}
	switch {
	case len(parts) > 0 && slices.Contains([]string{uciProtocol, kgpProtocol}, strings.ToLower(parts[0])):
		spec.protocol = strings.ToLower(parts[0])
		if spec.Program.Command, err = split(command, unicode.IsSpace); err != nil {
			return Spec{}, err
		} else if len(spec.Program.Command) == 0 {
			return Spec{}, i18n.NewError("player-command", nil)
		}
	default: // a colon means nothing here, and may be in a path
		if parts, err = split(text, isComma); err != nil || len(parts) == 0 {
			return Spec{}, cmp.Or(err, unknown(text))
		}
		if spec.level, err = engine.ParseLevel(parts[0]); err != nil {
			return Spec{}, unknown(parts[0])
		}
	}
	for _, setting := range parts[1:] {
		if err := spec.set(setting); err != nil {
			return Spec{}, err
		}
	}
	return spec, nil
}

func isComma(c rune) bool { return c == ',' }

func unknown(text string) error {
	return i18n.NewError("unknown-player", i18n.Values{"text": i18n.Quote(text), "players": strings.Join(Kinds(), ", ")})
}

func (s *Spec) set(setting string) (err error) {
	key, value, _ := strings.Cut(setting, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	speaksUCI, readable := s.protocol == uciProtocol, !strings.ContainsFunc(setting, func(c rune) bool { return !unicode.IsGraphic(c) })
	switch name := strings.ToLower(key); {
	case name == "name" && readable:
		s.name = value
		return nil
	case name == "time":
		s.Limits.Time, err = ParseDuration(name, value)
	case name == "nodes" && !s.SpeaksKGP():
		s.Limits.Nodes, err = ParseCount(name, value, math.MaxInt64)
	case name == "depth" && (speaksUCI || s.IsExpert()):
		var depth uint64
		depth, err = ParseCount(name, value, mancala.MaxMoves)
		s.Limits.Depth = int(depth)
	case name == "eval" && s.turns() > 0:
		s.evaluation, err = parseEvaluation(value)
	case name == "threads" && s.IsExpert():
		var threads uint64
		threads, err = ParseCount(name, value, uci.MaxThreads)
		s.Threads = int(threads)
	case name == "data" && s.IsExpert() && readable:
		if info, statErr := os.Stat(value); statErr != nil || !info.IsDir() {
			err = i18n.NewError("player-data", i18n.Values{"text": i18n.Quote(value)})
		}
		s.Data = value
	case name == "margin" && s.Kind() == Outside:
		s.Program.Margin, err = ParseMargin(name, value)
		return err
	case name == "transport" && s.SpeaksKGP():
		if s.webSocket = strings.EqualFold(value, "websocket"); !s.webSocket && !strings.EqualFold(value, "tcp") {
			return i18n.NewError("option-value", i18n.Values{"option": name, "text": i18n.Quote(value), "values": "tcp, websocket"})
		}
		return nil
	case strings.HasPrefix(name, "option.") && speaksUCI && readable:
		s.Program.Options = append(s.Program.Options, uci.Option{Name: key[strings.Index(key, ".")+1:], Value: value})
	default:
		err = i18n.NewError("player-setting", i18n.Values{"text": i18n.Quote(setting), "settings": s.settingNames()})
	}
	s.settings = append(s.settings, key+"="+value)
	return err
}

func (s Spec) settingNames() string {
	switch {
	case s.SpeaksKGP():
		return "time, margin, name, transport"
	case s.Kind() == Outside:
		return "time, nodes, depth, margin, name, option.NAME"
	case s.IsExpert():
		return "time, nodes, depth, threads, data, name"
	case s.turns() > 0:
		return "time, nodes, eval, name"
	}
	return "time, nodes, name"
}

// Kind returns [Outside] or the name of the level.
func (s Spec) Kind() string {
	if len(s.Program.Command) > 0 {
		return Outside
	}
	return s.level.String()
}

// String returns the text that the player was parsed from.
func (s Spec) String() string { return s.text }

// SpeaksKGP reports whether the player is an agent of the Kalah Game Protocol.
func (s Spec) SpeaksKGP() bool { return s.protocol == kgpProtocol }

// IsExpert reports whether the player is Sower's expert.
func (s Spec) IsExpert() bool { return s.level == engine.Expert() }

// Within returns the player with a command's limits, unless it has any of its own.
func (s Spec) Within(limits uci.Limits) Spec {
	s.Limits = cmp.Or(s.Limits, limits)
	return s
}

// ParseDuration reads the time that an option or a setting is given.
func ParseDuration(option, text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, i18n.NewError("flag-duration", i18n.Values{"option": option, "text": i18n.Quote(text)})
	}
	return duration, nil
}

// ParseMargin reads how late a program may answer. It is capped at a day, so that multiples of it
// cannot overflow.
func ParseMargin(option, text string) (time.Duration, error) {
	margin, err := ParseDuration(option, text)
	return min(margin, 24*time.Hour), err
}

// ParseCount reads the number, from 1 up, that an option or a setting is given.
func ParseCount(option, text string, limit uint64) (uint64, error) {
	count, err := strconv.ParseUint(text, 10, 64)
	if err != nil || count < 1 || count > limit {
		return 0, i18n.NewError("flag-range", i18n.Values{"option": option, "text": i18n.Quote(text), "min": 1, "max": limit})
	}
	return count, nil
}
