package uci

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// lag is kept back from a clock, for the answer to travel.
	lag = 50 * time.Millisecond
	// leastMove is kept back too for each move to come, since none is free.
	leastMove = 5 * time.Millisecond
	// movesToCome is the fewest moves that a clock must last if the board does not say.
	movesToCome = 30
	// hardMove is how many usual moves' time the expert may spend on one.
	hardMove = 4
	// forever is a time that no search reaches, and that sums of times cannot overflow.
	forever = 10 * 365 * 24 * time.Hour
)

// request is a go command.
type request struct {
	Limits
	usual            time.Duration // of an expert on a clock
	infinite, ponder bool
}

// parseGo reads the words after "go". What it cannot read is left out and reported.
func parseGo(words []string, position mancala.Position, level engine.Level) (r request, fault error) {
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
			} else if fault == nil {
				fault = i18n.NewError("uci-go-number", i18n.Values{"option": word, "text": i18n.Quote(value)})
			}
		default:
			if fault == nil {
				fault = i18n.NewError("uci-go", i18n.Values{"text": i18n.Quote(word)})
			}
		}
	}
	expert := level == engine.Expert()
	r.Limits, r.usual = limitsOf(numbers, position, expert)
	if r.Limits == (Limits{}) && !r.infinite {
		if r.Time = engine.DefaultTime; expert {
			r.Time = engine.ExpertTime
		}
	}
	return r, fault
}

func limitsOf(numbers map[string]int64, position mancala.Position, expert bool) (l Limits, usual time.Duration) {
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
	limit := func(allowed time.Duration) {
		if allowed = max(allowed, time.Microsecond); l.Time == 0 || allowed < l.Time {
			l.Time = allowed
		}
	}
	if allowed, ok := duration("movetime"); ok {
		limit(allowed - min(allowed/5, lag/2))
	}
	colour := [...]string{mancala.South: "w", mancala.North: "b"}[position.Turn()]
	if left, ok := duration(colour + "time"); ok {
		increment, _ := duration(colour + "inc")
		// Extra moves can number as many as the seeds.
		moves := max(movesToCome, int64(position.Row(mancala.South)+position.Row(mancala.North)))
		allowed, most := share(left, increment, min(cmp.Or(numbers["movestogo"], moves), mancala.MaxMoves))
		switch {
		case allowed <= 0:
			limit(allowed)
			l.Nodes = 1 // even the wait for the search to look at the clock is too long
		case expert:
			limit(most)
			usual = min(allowed, l.Time)
		default:
			limit(allowed)
		}
	}
	return l, usual
}

// share is the time to spend on a usual move, and on a hard one. Neither takes more than
// half of the clock, since an extra move may follow on the same one.
func share(left, increment time.Duration, moves int64) (usual, most time.Duration) {
	left -= lag + time.Duration(moves)*max(leastMove-increment, 0)
	usual = min(left/time.Duration(moves)+increment*3/4, left/2)
	return usual, min(hardMove*usual, left/2)
}
