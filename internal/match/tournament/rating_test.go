package tournament

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sower/sower/internal/match/arena"
)

func TestEveryPairPlaysEachOpeningFromBothSides(t *testing.T) {
	for players := 2; players <= 9; players++ {
		for games := 1; games <= 5; games++ {
			s, gamesAgainst, starts := newSchedule(players, games), map[[3]int]int{}, make([]int, players)
			for number := 1; number <= players*(players-1)/2*games; number++ {
				sides := s.playersOf(number)
				gamesAgainst[[3]int{sides[0], sides[1], s.slotOf(number).opening}]++
				starts[sides[0]]++
			}
			for a := range players {
				for b := range a {
					for opening := range (games + 1) / 2 {
						there, back := gamesAgainst[[3]int{a, b, opening}], gamesAgainst[[3]int{b, a, opening}]
						if there+back != min(2, games-2*opening) || max(there, back) > 1 {
							t.Fatalf("%d players, %d games: %d and %d play opening %d %d and %d times", players, games, a, b, opening, there, back)
						}
					}
				}
				if excess := 2*starts[a] - (players-1)*games; excess < -1 || excess > 1 {
					t.Errorf("%d players, %d games: they start %v", players, games, starts)
				}
			}
		}
	}
}

func TestTwoPlayersAreRatedAsInAMatch(t *testing.T) {
	match := arena.Standing{Wins: 1460, Draws: 30, Losses: 510, Pairs: [5]int{50, 10, 400, 20, 520}}
	want, low, high := match.Elo()
	elo, margins := rate(2, [][2]int{{0, 1}}, []arena.Standing{match})
	if math.Abs(elo[0]-want/2) > 0.2 || math.Abs(elo[0]+elo[1]) > 1e-6 || math.Abs(margins[0]-(high-low)/4) > 0.2 {
		t.Errorf("got %v ± %v, but the match has %v from %v to %v", elo, margins, want, low, high)
	}
}

func TestSweepsHaveFiniteRatings(t *testing.T) {
	const players = 30
	s := newSchedule(players, MaxGames)
	matches := make([]arena.Standing, len(s.pairs))
	for i, pair := range s.pairs {
		if matches[i] = (arena.Standing{Losses: MaxGames}); pair[0] < pair[1] {
			matches[i] = arena.Standing{Wins: MaxGames}
		}
	}
	elo, margins := rate(players, s.pairs, matches)
	for i := 1; i < players; i++ {
		if !(elo[i] < elo[i-1] && margins[i] > 0 && margins[i] < 1e4) {
			t.Fatalf("got %v ± %v", elo, margins)
		}
	}
}

// In the second kind of tournament, half of the openings decide both of their games for South.
func TestTheIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		players, games int
		spread, fixed  float64
	}{{30, 2, 600, 0}, {8, 10, 600, 0}, {8, 40, 0, 0.5}, {3, 10, 200, 0}} {
		s, held, trials := newSchedule(c.players, c.games), 0, 6000/c.players
		truth := func(player int) float64 { return c.spread * (float64(player)/float64(c.players-1) - 0.5) }
		for range trials {
			matches, unpaired := make([]arena.Standing, len(s.pairs)), arena.UnpairedGames{}
			for i, pair := range s.pairs {
				for range c.games / 2 {
					fixed := random.Float64() < c.fixed
					for game := range 2 {
						halfPoints := 0
						if fixed && game == 0 || !fixed && random.Float64() < 1/(1+math.Pow(10, (truth(pair[1])-truth(pair[0]))/400)) {
							halfPoints = 2
						}
						matches[i].Count(unpaired, 0, halfPoints)
					}
				}
			}
			elo, margins := rate(c.players, s.pairs, matches)
			for player := range elo {
				if math.Abs(elo[player]-truth(player)) <= margins[player] {
					held++
				}
			}
		}
		share := float64(held) / float64(trials*c.players)
		if t.Logf("%+v: %.3f", c, share); share < 0.93 || share > 0.98 {
			t.Fail()
		}
	}
}
