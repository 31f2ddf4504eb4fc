package trf

import (
	"strings"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// checkGames checks that the two lines of each game agree. A game that was not played may lack
// its sides, and is then given them.
func (r *reader) checkGames() error {
	for _, player := range r.players {
		for i := range player.cells {
			own := &player.cells[i]
			if own.Opponent == 0 {
				continue
			}
			refuse := func(code string) error {
				return i18n.NewError(code, i18n.Values{"line": player.at, "round": i + 1, "player": player.number, "opponent": own.Opponent})
			}
			if own.Opponent == player.number || own.Opponent > len(r.players) || r.players[own.Opponent-1].cell(i+1).Opponent != player.number {
				return refuse("trf-opponent")
			}
			other := &r.players[own.Opponent-1].cells[i]
			if !outcomesFit(own.Outcome, other.Outcome) && !outcomesFit(other.Outcome, own.Outcome) {
				return refuse("trf-results-differ")
			}
			if !own.hasSide && !own.Outcome.IsPlayed() {
				if own.hasSide = true; other.hasSide {
					own.Side = other.Side.Other()
				}
			}
			if !own.hasSide || other.hasSide && own.Side == other.Side {
				return refuse("trf-sides")
			}
		}
	}
	return nil
}

func outcomesFit(a, b pairing.Outcome) bool {
	switch a {
	case pairing.Win:
		return b == pairing.Loss
	case pairing.ForfeitWin:
		return b == pairing.ForfeitLoss
	}
	return a == b && a != pairing.Loss
}

// readResults gives each player a result for every round that has been paired, and leaves the byes
// for the other rounds in LaterByes.
func (r *reader) readResults() error {
	paired := 0
	for _, player := range r.players {
		for i, c := range player.cells {
			if c.Opponent != 0 || c.Outcome == pairing.Bye {
				paired = max(paired, i+1)
			}
		}
	}
	absent := map[int]int{}
	for _, player := range r.players {
		for round := paired + 1; round <= len(player.cells); round++ {
			if player.cell(round).Outcome == pairing.Absent {
				absent[round]++
			}
		}
	}
	for i, player := range r.players {
		var results []pairing.Result
		for round := 1; round <= max(paired, len(player.cells)); round++ {
			switch result := player.cell(round).Result; {
			case round <= paired && result.Outcome == "":
				results = append(results, pairing.Result{Outcome: pairing.Absent})
			case round <= paired:
				results = append(results, result)
			case result.Outcome != "" && absent[round] < len(r.players): // a round that all miss only fills the columns
				r.LaterByes[Slot{player.number, round}] = result.Outcome
			}
		}
		r.Tournament.Players[i].Results = results
	}
	return nil
}

// readByes reads the lines "240 H 003 12 15", for one round, and "XXZ 12 15", for the next.
func (r *reader) readByes() error {
	paired := r.Tournament.PairedRounds()
	for _, l := range r.byes {
		outcome, round, list := pairing.Absent, paired+1, l.value()
		if l.code() == "240" {
			if kind, rest, _ := strings.Cut(strings.ToUpper(list), " "); kind == "F" || kind == "H" || kind == "Z" {
				outcome, list = byeOutcome(kind[0]), rest
			}
			var number string
			var ok bool
			number, list, _ = strings.Cut(list, " ")
			if round, ok = parseNumber(number, 1, pairing.MaxRounds); !ok {
				return badValue(l.at, l.text)
			}
		}
		numbers, err := r.playerNumbers(l, list)
		if err != nil {
			return err
		}
		for _, number := range numbers {
			player, slot := r.players[number-1], Slot{number, round}
			known := player.cell(round).Outcome
			switch later := r.LaterByes[slot]; {
			case l.code() == "XXZ" && later != "": // the bye says what the absence scores
			case known != "" && known != outcome, later != "" && later != outcome:
				return errConflict(l.at, player.at)
			case round <= paired:
				r.Tournament.Players[number-1].Results[round-1].Outcome = outcome
			default:
				r.LaterByes[slot] = outcome
			}
		}
	}
	return r.checkPoints(paired)
}

// checkPoints compares the points in the file with the results, which is how a point system that the
// file does not state is noticed. Programs differ on whether byes in rounds to come count yet.
func (r *reader) checkPoints(paired int) error {
	for i, player := range r.players {
		if player.points == "" {
			continue
		}
		stated, ok := parsePoints(player.points)
		scored := halfPoints(r.Tournament.Players[i].Results)
		fits := 2*stated == float64(scored)
		for round, sum := paired+1, scored; round <= pairing.MaxRounds && !fits; round++ {
			sum += r.LaterByes[Slot{player.number, round}].HalfPoints()
			fits = 2*stated == float64(sum)
		}
		if !ok || !fits {
			return i18n.NewError("trf-points", i18n.Values{"line": player.at, "text": i18n.Quote(player.points), "points": float64(scored) / 2})
		}
	}
	return nil
}

func halfPoints(results []pairing.Result) (sum int) {
	for _, result := range results {
		sum += result.Outcome.HalfPoints()
	}
	return sum
}

// settleRounds decides how many rounds are planned, and gives the next round's byes to the players.
func (r *reader) settleRounds() error {
	t := r.Tournament
	paired := t.PairedRounds()
	switch cycle := pairing.CycleRounds(len(t.Players)); {
	case r.roundsLine != 0 && t.Rounds < paired:
		return i18n.NewError("trf-rounds", i18n.Values{"line": r.roundsLine, "round": paired})
	case r.roundsLine != 0:
		r.RoundsStated = true
	case r.datedRounds > paired:
		t.Rounds, r.RoundsStated = r.datedRounds, true
	case t.System == pairing.RoundRobin && cycle > 0:
		t.Rounds = min(pairing.MaxRounds, cycle*max(1, r.cycles, (paired+cycle-1)/cycle))
	default:
		t.Rounds = paired
	}
	r.advanceByes()
	return nil
}

// inferFirstSide finds the side that was drawn for the top seed. In the first round of a Swiss,
// the sides alternate down the list of those who were paired.
func inferFirstSide(t *pairing.Tournament) mancala.Side {
	exchanged := false
	for _, player := range t.Players {
		switch result := player.ResultIn(1); {
		case result.Opponent != 0 && exchanged:
			return result.Side.Other()
		case result.Opponent != 0:
			return result.Side
		case result.Outcome == pairing.Bye && t.System == pairing.Swiss:
			exchanged = !exchanged
		}
	}
	return mancala.South
}
