package pairing_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// crossTable makes a tournament from a row of results for each player: w, d or l for a game, + or -
// for a forfeit and ? for a pending game, each with the opponent; or U, F, H or Z for a bye.
func crossTable(system pairing.System, rows ...string) *pairing.Tournament {
	outcomes := map[byte]pairing.Outcome{
		'w': pairing.Win, 'd': pairing.Draw, 'l': pairing.Loss, '+': pairing.ForfeitWin, '-': pairing.ForfeitLoss, '?': pairing.Pending,
		'U': pairing.Bye, 'F': pairing.FullBye, 'H': pairing.HalfBye, 'Z': pairing.Absent,
	}
	t := &pairing.Tournament{System: system, Rounds: 9, Players: make([]pairing.Player, len(rows))}
	for i, row := range rows {
		for cell := range strings.FieldsSeq(row) {
			result := pairing.Result{Outcome: outcomes[cell[0]]}
			if result.Opponent, _ = strconv.Atoi(cell[1:]); result.Opponent != 0 && result.Opponent <= i {
				result.Side = mancala.North
			}
			t.Players[i].Results = append(t.Players[i].Results, result)
		}
	}
	return t
}

func TestStandingsOfWorkedExamples(t *testing.T) {
	for name, c := range map[string]struct {
		event *pairing.Tournament
		want  [][8]float64 // rank, number, points, cut 1, Buchholz, Sonneborn-Berger, direct encounter, wins
	}{
		// As opponents, the players count 2.5, 1.5, 1, 1 and 2.5, since player 5's last round is a draw.
		// The dummy is worth 1 on both sides of the forfeit and for player 4, and 1.5 for player 5.
		"unplayed rounds": {crossTable(pairing.Swiss, "w3 d2 w4", "w4 d1 -3", "l1 l5 +2", "l2 U l1", "U w3 Z"), [][8]float64{
			{1, 1, 2.5, 2.5, 3.5, 2.75, 0, 2},
			{2, 5, 2, 2.5, 4, 2.5, 0, 2},
			{3, 2, 1.5, 3.5, 4.5, 2.25, 0, 1},
			{4, 3, 1, 5, 6, 1, 0, 1},
			{5, 4, 1, 4, 5, 1, 0, 1},
		}},
		"a pending game, and a bye for the next round": {crossTable(pairing.Swiss, "w3 ?2", "w4 ?1", "l1 w4 F", "l2 l3"), [][8]float64{
			{1, 1, 1, 1, 2, 1, 0, 1},
			{2, 2, 1, 1, 1, 0, 0, 1},
			{2, 3, 1, 1, 1, 0, 0, 1},
			{4, 4, 0, 1, 2, 0, 0, 0},
		}},
		"a forfeit is a game in a round robin": {crossTable(pairing.RoundRobin, "w4 -2 w3", "l3 +1 w4", "w2 l4 l1", "l1 w3 l2"), [][8]float64{
			{1, 2, 2, 3, 4, 3, 1, 2},
			{2, 1, 2, 3, 4, 2, 2, 2},
			{3, 4, 1, 4, 5, 1, 1, 1},
			{4, 3, 1, 4, 5, 2, 2, 1},
		}},
		"a round robin's bye is no game": {crossTable(pairing.RoundRobin, "Z w2 l3", "w3 l1 Z", "l2 Z w1"), [][8]float64{
			{1, 1, 1, 1, 2, 1, 0, 1},
			{1, 2, 1, 1, 2, 1, 0, 1},
			{1, 3, 1, 1, 2, 1, 0, 1},
		}},
		"before the first round": {crossTable(pairing.Swiss, "H", ""), [][8]float64{{1, 1}, {1, 2}}},
		"nobody":                 {crossTable(pairing.Swiss), nil},
	} {
		var got [][8]float64
		for _, s := range pairing.Standings(c.event, pairing.DefaultTieBreaks(c.event.System)) {
			got = append(got, [8]float64{float64(s.Rank), float64(s.Number), s.Points, s.BuchholzCut1, s.Buchholz, s.SonnebornBerger, float64(s.DirectEncounter), float64(s.Wins)})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestDirectEncounterInASwiss(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		want []int // by starting number
	}{
		"one beat both others, who have not met": {[]string{"l3 F F", "F l3 F", "w1 w2 Z"}, []int{2, 2, 1}},
		"the missing game could change it":       {[]string{"l3 F F", "F d3 H", "w1 d2 H"}, []int{0, 0, 0}},
		"a forfeit does not count":               {[]string{"+2 Z", "-1 F"}, []int{0, 0}},
		"two games are averaged":                 {[]string{"d2 l2 F", "d1 w1 Z"}, []int{2, 1}},
		"applied again to those still tied":      {[]string{"w4 l2 w3 Z", "l3 w1 w4 Z", "w2 l4 l1 F", "l1 w3 l2 F"}, []int{2, 1, 4, 3}},
	} {
		// The last player's byes make every round count as paired.
		rows := slices.Concat(c.rows, []string{strings.Repeat("U ", len(strings.Fields(c.rows[0])))})
		for _, order := range [][]pairing.TieBreak{{pairing.DirectEncounter}, nil} {
			got := make([]int, len(rows))
			for _, s := range pairing.Standings(crossTable(pairing.Swiss, rows...), order) {
				got[s.Number-1] = s.DirectEncounter
			}
			if !slices.Equal(got[:len(c.want)], c.want) {
				t.Errorf("%s, by %v: got %v, want %v", name, order, got, c.want)
			}
		}
	}
}

// playAtRandom plays an event with forfeits and byes, and shows each round once it is recorded.
func playAtRandom(t *testing.T, random *rand.Rand, system pairing.System, paired func(*pairing.Tournament, pairing.Round)) *pairing.Tournament {
	event := &pairing.Tournament{System: system, Rounds: 5, Players: make([]pairing.Player, 10+random.IntN(20))}
	results := [][2]pairing.Outcome{{pairing.Win, pairing.Loss}, {pairing.Loss, pairing.Win}, {pairing.Draw, pairing.Draw}, {pairing.ForfeitWin, pairing.ForfeitLoss}}
	add := func(number int, result pairing.Result) {
		event.Players[number-1].Results = append(event.Players[number-1].Results, result)
	}
	for range event.Rounds {
		if system == pairing.Swiss {
			add(1+random.IntN(len(event.Players)), pairing.Result{Outcome: []pairing.Outcome{pairing.Absent, pairing.HalfBye}[random.IntN(2)]})
		}
		round, err := event.Pair()
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range round.Pairs {
			result := results[random.IntN(len(results))]
			add(pair.South, pairing.Result{Opponent: pair.North, Side: mancala.South, Outcome: result[0]})
			add(pair.North, pairing.Result{Opponent: pair.South, Side: mancala.North, Outcome: result[1]})
		}
		if round.Bye != 0 {
			add(round.Bye, pairing.Result{Outcome: map[pairing.System]pairing.Outcome{pairing.Swiss: pairing.Bye, pairing.RoundRobin: pairing.Absent}[system]})
		}
		paired(event, round)
	}
	return event
}

func TestBoardsAreInTheOrderOfThePairing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40 {
		playAtRandom(t, random, []pairing.System{pairing.Swiss, pairing.RoundRobin}[i%2], func(event *pairing.Tournament, want pairing.Round) {
			if got := event.Boards(want.Number); !slices.Equal(got.Pairs, want.Pairs) || got.Bye != want.Bye {
				t.Fatalf("event %d: got %v, want %v", i, got, want)
			}
		})
	}
}

func TestStandingsDoNotDependOnStartingNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 40 {
		event := playAtRandom(t, random, []pairing.System{pairing.Swiss, pairing.RoundRobin}[i%2], func(*pairing.Tournament, pairing.Round) {})
		order := pairing.DefaultTieBreaks(pairing.Swiss)
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
		want := pairing.Standings(event, order)
		mirror := len(event.Players) + 1
		slices.Reverse(event.Players)
		for _, player := range event.Players {
			for round, result := range player.Results {
				player.Results[round].Opponent = (mirror - result.Opponent) % mirror
			}
		}
		for place, row := range pairing.Standings(event, order) {
			if row.Number = mirror - row.Number; !slices.Contains(want, row) || row.Rank > place+1 || place > 0 && row.Points > want[place-1].Points {
				t.Fatalf("event %d: %+v is not in its place in %+v", i, row, want)
			}
		}
	}
}
