package pairing

// HalfPoints is twice what an outcome scores.
func (o Outcome) HalfPoints() int {
	switch o {
	case Win, ForfeitWin, Bye, FullBye:
		return 2
	case Draw, HalfBye:
		return 1
	}
	return 0
}

// IsPlayed reports whether a game was played to its end at the board.
func (o Outcome) IsPlayed() bool { return o == Win || o == Draw || o == Loss }

// PairedRounds is the number of the last round that has been paired. A bye that a player has been
// given for the next round does not make it one.
func (t *Tournament) PairedRounds() int {
	paired := 0
	for _, player := range t.Players {
		for round := len(player.Results); round > paired; round-- {
			if result := player.Results[round-1]; result.Opponent != 0 || result.Outcome == Bye {
				paired = round
			}
		}
	}
	return paired
}

// ResultIn returns a player's result in a round, which counts from 1. With none, they were absent.
func (p Player) ResultIn(round int) Result {
	if round > len(p.Results) {
		return Result{Outcome: Absent}
	}
	return p.Results[round-1]
}
