package uci

import (
	"errors"
	"strconv"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// forever is a time that no search reaches, and that sums of times cannot overflow.
const forever = 10 * 365 * 24 * time.Hour

// request is a go command.
type request struct {
	Limits
	usualTime        time.Duration // of an expert on a clock
	infinite, ponder bool
}

// parseGo reads the words after "go". What it cannot read is left out and reported.
func parseGo(words []string, position mancala.Position, level engine.Level) (r request, firstError error) {
	numbers := map[string]int64{}
	for i := 0; i < len(words); i++ {
		switch word := words[i]; word {
		case "infinite":
			r.infinite = true
		case "ponder":
			r.ponder = true
		case "depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo":
			value := ""
			if i+1 < len(words) {
				value = words[i+1]
			}
			if number, err := strconv.ParseInt(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
				numbers[word] = max(number, 0)
				i++
			} else if firstError == nil {
				firstError = i18n.NewError("uci-go-number", i18n.Values{"option": word, "text": i18n.Quote(value)})
			}
		default:
			if firstError == nil {
				firstError = i18n.NewError("uci-go", i18n.Values{"text": i18n.Quote(word)})
			}
		}
	}
	r.Limits, r.usualTime = limitsOf(numbers, position, level)
	if r.Limits == (Limits{}) && !r.infinite {
		if r.Time = engine.DefaultTime; level == engine.Expert() {
			r.Time = engine.ExpertTime
		}
	}
	return r, firstError
}

func limitsOf(numbers map[string]int64, position mancala.Position, level engine.Level) (l Limits, usualTime time.Duration) {
	duration := func(name string) (time.Duration, bool) {
		milliseconds, ok := numbers[name]
		return time.Duration(min(milliseconds, forever.Milliseconds())) * time.Millisecond, ok
	}
	if depth, ok := numbers["depth"]; ok {
		l.Depth = int(min(max(depth, 1), mancala.MaxMoves))
	}
	if nodes, ok := numbers["nodes"]; ok {
		l.Nodes = uint64(max(nodes, 1))
	}
	if allowed, ok := duration("movetime"); ok {
		l.Time = max(allowed-min(allowed/5, clock.Lag/2), time.Microsecond)
	}
	colour := [...]string{mancala.South: "w", mancala.North: "b"}[position.Turn()]
	left, ok := duration(colour + "time")
	if !ok {
		return l, 0
	}
	var clocks clock.Clocks
	clocks.Left[position.Turn()] = left
	clocks.Increment, _ = duration(colour + "inc")
	options := engine.Options{Time: l.Time, Nodes: l.Nodes}
	clocks.Plan(position, int(min(numbers["movestogo"], mancala.MaxMoves))).ApplyTo(&options, level)
	return Limits{options.Time, options.Nodes, l.Depth}, options.UsualTime
}
