package tournament

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Results are a tournament so far.
type Results struct {
	Version   int        `json:"version"`
	Title     string     `json:"title,omitempty"`
	Rules     string     `json:"rules"`
	Clock     string     `json:"clock,omitempty"`
	Seed      uint64     `json:"randomSeed,string"`
	Games     int        `json:"games"`
	Scheduled int        `json:"scheduled"`
	Standings []Standing `json:"standings"` // best first
	Folder    string     `json:"folder,omitempty"`
}

// Standing is one player's results.
type Standing struct {
	Rank     int     `json:"rank"` // shared by those with equal points
	Name     string  `json:"name"`
	Games    int     `json:"games"`
	Points   float64 `json:"points"`
	Wins     int     `json:"wins"`
	Draws    int     `json:"draws"`
	Losses   int     `json:"losses"`
	Forfeits int     `json:"forfeits"`
	Elo      float64 `json:"elo"`
	Error    float64 `json:"error"`
	// Against has its points against each player, in the order of the standings, or nil for no games.
	Against []*float64 `json:"against"`

	player       int
	gamesAgainst []int // the number of games against each player, in the same order
	faults       []forfeits
}

// Results rates the games that have ended. There must be one.
func (t *Tournament) Results() Results {
	count := len(t.Players)
	elo, margins := rate(count, t.tally.pairs, t.tally.matches)
	standings := make([]Standing, count)
	for i := range standings {
		s := Standing{
			Name: t.header.Names[i], Elo: tenths(elo[i]), Error: tenths(margins[i]), Against: make([]*float64, count), player: i, gamesAgainst: make([]int, count),
			faults: slices.SortedFunc(maps.Values(t.tally.forfeits[i]), func(a, b forfeits) int { return a.game - b.game }),
		}
		for _, kind := range s.faults {
			s.Forfeits += kind.count
		}
		standings[i] = s
	}
	for i, pair := range t.tally.pairs {
		match := t.tally.matches[i]
		standings[pair[0]].add(pair[1], match.Wins, match.Draws, match.Losses)
		standings[pair[1]].add(pair[0], match.Losses, match.Draws, match.Wins)
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Elo, a.Elo)) })
	for i := range standings {
		s := &standings[i]
		if s.Rank = i + 1; i > 0 && s.Points == standings[i-1].Points {
			s.Rank = standings[i-1].Rank
		}
		against, gamesAgainst := slices.Clone(s.Against), slices.Clone(s.gamesAgainst)
		for place, other := range standings {
			s.Against[place], s.gamesAgainst[place] = against[other.player], gamesAgainst[other.player]
		}
	}
	return Results{
		Version: version, Title: t.Title, Rules: t.Rules.String(), Clock: t.Clock.String(), Seed: t.header.Seed,
		Games: t.Played(), Scheduled: t.Total(), Standings: standings,
	}
}

func (s *Standing) add(opponent, wins, draws, losses int) {
	games, points := wins+draws+losses, float64(wins)+float64(draws)/2
	s.Games, s.Points, s.Wins, s.Draws, s.Losses = s.Games+games, s.Points+points, s.Wins+wins, s.Draws+draws, s.Losses+losses
	if s.gamesAgainst[opponent] = games; games > 0 {
		s.Against[opponent] = &points
	}
}

// tenths rounds. Adding zero turns a negative zero into a plain one.
func tenths(x float64) float64 { return math.Round(10*x)/10 + 0 }
