// Package tournament plays a round robin that survives a kill, rates its players by the
// Bradley-Terry model, and writes the results for people and for programs.
package tournament

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/mancala"
)

// The limits of a tournament.
const (
	MaxPlayers = 256
	MaxGames   = 100_000 // a pair
)

// Plan is what is to be played.
type Plan struct {
	Title   string
	Rules   mancala.Rules
	Players []player.Spec
	Games   int // a pair
	Clock   clock.Control
	Limits  uci.Limits // for a move, of the players that have none of their own
	// Openings yields games that are not over, without end.
	Openings func(*rand.Rand) iter.Seq[*mancala.Game]
	// SameOpenings gives every pair the same ones. Otherwise each takes its own, so that no
	// one opening sways all the results.
	SameOpenings bool
	Seed         uint64
	SeedGiven    bool // if false, a resumed tournament keeps its stored seed
	// AllowEdits resumes a tournament even if a player's program has changed since it began.
	AllowEdits bool
}

// Total returns the number of games.
func (p Plan) Total() int { return len(p.Players) * (len(p.Players) - 1) / 2 * p.Games }

// settings returns what must stay the same for a tournament to be resumed, keyed by command-line flag.
func (p Plan) settings() map[string]string {
	var players []string
	for _, spec := range p.Players {
		players = append(players, spec.String())
	}
	// Hash the first openings of a fixed seed, to detect a change in where the openings come from.
	openings, left := sha256.New(), min(p.Games, 1000)
	for opening := range p.Openings(rand.New(rand.NewPCG(0, 0))) {
		fmt.Fprintln(openings, opening.Start(), opening.Moves())
		if left -= 2; left <= 0 {
			break
		}
	}
	return map[string]string{
		"RULES": p.Rules.String(), "--player": strings.Join(players, "\n"), "--games": strconv.Itoa(p.Games),
		"--clock": p.Clock.String(), "--time": p.Limits.Time.String(), "--nodes": strconv.FormatUint(p.Limits.Nodes, 10),
		openingsSetting: fmt.Sprintf("%x", openings.Sum(nil)[:8]),
	}
}

const openingsSetting = "--openings, --opening-moves"

// Key is a short text that is the same for the same plan, run from the same folder.
func (p Plan) Key(workingDir string) string {
	if !p.SeedGiven {
		p.Seed = 0
	}
	digest := sha256.Sum256(fmt.Append(nil, p.settings(), p.SeedGiven, p.Seed, workingDir))
	return fmt.Sprintf("%x", digest[:4])
}

// schedule numbers the games. Every pair plays its first opening from both sides, then every
// pair its second, so that a tournament that is cut short has been fair.
type schedule struct {
	pairs [][2]int // of players; the first has South in an opening's first game
	games int      // a pair
}

// newSchedule orders the pairs by the circle method, in which all have played before any plays again.
func newSchedule(players, games int) schedule {
	s, circle := schedule{games: games}, players-1+players%2
	for turn := range circle {
		for step := range (circle + 1) / 2 {
			a, b := (turn+step)%circle, (turn+circle-step)%circle
			if step == 0 {
				b = circle // the player in the middle, if there is one
			}
			if a, b = min(a, b), max(a, b); (a+b)%2 == 0 { // so that an odd game gives each about as many starts
				a, b = b, a
			}
			if max(a, b) < players {
				s.pairs = append(s.pairs, [2]int{a, b})
			}
		}
	}
	return s
}

// slot is a game's place in the schedule.
type slot struct {
	opening, pair int
	first         mancala.Side // of the pair's first player
}

func (s schedule) slotOf(number int) slot {
	opening, within := (number-1)/(2*len(s.pairs)), (number-1)%(2*len(s.pairs))
	if 2*opening+1 == s.games { // the odd game
		return slot{opening, within, mancala.South}
	}
	return slot{opening, within / 2, mancala.Side(within % 2)}
}

// playersOf returns who has South and who North.
func (s schedule) playersOf(number int) [2]int {
	at := s.slotOf(number)
	return [2]int{s.pairs[at.pair][at.first], s.pairs[at.pair][at.first.Other()]}
}
