package pairing

// This file follows FIDE's Tie-Break Regulations (C.07) as in force from March 2026. Its sums are
// in half points. A pending game counts as one that was played and has given no points yet.

// scoreRows returns a row for each player, with all but the rank and the direct encounter.
func scoreRows(t *Tournament, rounds int) []Standing {
	adjusted := make([]int, len(t.Players))
	for i, player := range t.Players {
		adjusted[i] = adjustedScore(t.System, player, rounds)
	}
	rows := make([]Standing, len(t.Players))
	for i, player := range t.Players {
		rows[i] = scoreRow(t.System, player, rounds, adjusted)
		rows[i].Number = i + 1
	}
	return rows
}

// isVoluntaryUnplayed reports whether the player chose not to play.
func isVoluntaryUnplayed(o Outcome) bool { return o == ForfeitLoss || o == HalfBye || o == Absent }

// adjustedScore is what a player adds to their opponents' tie-breaks. The byes that they asked for
// after the last round in which they were ready to play are draws in a Swiss, and nothing in a
// round robin.
func adjustedScore(system System, player Player, rounds int) (score int) {
	withdrawn := true
	for round := rounds; round > 0; round-- {
		result := player.ResultIn(round)
		withdrawn = withdrawn && isVoluntaryUnplayed(result.Outcome)
		switch {
		case !withdrawn || result.Opponent != 0:
			score += result.Outcome.HalfPoints()
		case system != RoundRobin:
			score += Draw.HalfPoints()
		}
	}
	return score
}

func scoreRow(system System, player Player, rounds int, adjusted []int) Standing {
	row := Standing{Name: player.Name}
	own := 0
	for round := 1; round <= rounds; round++ {
		points := player.ResultIn(round).Outcome.HalfPoints()
		own += points
		if points == Win.HalfPoints() {
			row.Wins++
		}
	}
	var buchholz, sonnebornBerger, cut int
	var hasCut, cutIsVoluntary bool
	for round := 1; round <= rounds; round++ {
		result := player.ResultIn(round)
		score, counts := opponentScore(system, result, own, rounds, adjusted)
		if !counts {
			continue
		}
		buchholz += score
		sonnebornBerger += score * result.Outcome.HalfPoints()
		// A round that the player chose not to play is cut before any other, however much it adds.
		voluntary := system != RoundRobin && isVoluntaryUnplayed(result.Outcome)
		if !hasCut || voluntary && !cutIsVoluntary || voluntary == cutIsVoluntary && score < cut {
			cut, hasCut, cutIsVoluntary = score, true, voluntary
		}
	}
	row.Points = float64(own) / 2
	row.Buchholz = float64(buchholz) / 2
	row.BuchholzCut1 = float64(buchholz-cut) / 2
	row.SonnebornBerger = float64(sonnebornBerger) / 4
	return row
}

// opponentScore is what one round adds to Buchholz. An unplayed round of a Swiss is a game against
// a dummy with the player's own score, but no more than the opponent's, or than a draw in every
// round if there was no opponent. In a round robin a forfeit is a game, and a bye does not count.
func opponentScore(system System, result Result, own, rounds int, adjusted []int) (score int, counts bool) {
	switch {
	case result.Opponent == 0:
		return min(own, rounds*Draw.HalfPoints()), system != RoundRobin
	case system == RoundRobin || result.Outcome.IsPlayed() || result.Outcome == Pending:
		return adjusted[result.Opponent-1], true
	}
	return min(own, adjusted[result.Opponent-1]), true
}
