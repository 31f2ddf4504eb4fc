package pairing

// encounterUnit is a half point. Every number of games up to 16 divides it, so that the average of
// two players' games is exact.
const encounterUnit = 720720

// encounterScore is what a player scored against the others of a tied group.
type encounterScore struct {
	number int
	scored int64
	unmet  int // how many of the others they have not played
}

// fillDirectEncounter sets the direct encounter of rows that are tied.
func fillDirectEncounter(t *Tournament, rounds int, tied []Standing) {
	group := make([]encounterScore, len(tied))
	for i, row := range tied {
		group[i].number = row.Number
	}
	places, place := map[int]int{}, 1
	if parts := separateByEncounters(t, rounds, group); len(parts) > 1 {
		for _, part := range parts {
			for _, member := range part {
				places[member.number] = place
			}
			place += len(part)
		}
	}
	for i := range tied {
		tied[i].DirectEncounter = places[tied[i].Number]
	}
}

// separateByEncounters splits a tied group by the games within it, best first, and then splits each
// part by the games within that. In a Swiss where some have not met, a player goes ahead only if
// no results of the missing games could have let another catch up.
func separateByEncounters(t *Tournament, rounds int, group []encounterScore) (parts [][]encounterScore) {
	if len(group) == 1 {
		return [][]encounterScore{group}
	}
	allMet := scoreEncounters(t, rounds, group)
	split := splitRows(group, func(member encounterScore) int64 { return member.scored })
	if !allMet && t.System != RoundRobin {
		split = splitCertainLeaders(group)
	}
	if len(split) == 1 {
		return split
	}
	for _, part := range split {
		parts = append(parts, separateByEncounters(t, rounds, part)...)
	}
	return parts
}

// scoreEncounters scores the games within a group, with the average for players who met more than
// once. Forfeits count only in a round robin.
func scoreEncounters(t *Tournament, rounds int, group []encounterScore) (allMet bool) {
	inGroup := make(map[int]bool, len(group))
	for _, member := range group {
		inGroup[member.number] = true
	}
	type total struct{ halfPoints, games int }
	against := map[int]total{}
	allMet = true
	for i := range group {
		member := &group[i]
		clear(against)
		for round := 1; round <= rounds; round++ {
			result := t.Players[member.number-1].ResultIn(round)
			if inGroup[result.Opponent] && (result.Outcome.IsPlayed() || t.System == RoundRobin && result.Outcome != Pending) {
				sum := against[result.Opponent]
				against[result.Opponent] = total{sum.halfPoints + result.Outcome.HalfPoints(), sum.games + 1}
			}
		}
		member.scored, member.unmet = 0, len(group)-1-len(against)
		for _, sum := range against {
			member.scored += int64(sum.halfPoints) * encounterUnit / int64(sum.games)
		}
		allMet = allMet && member.unmet == 0
	}
	return allMet
}

// splitCertainLeaders takes from a sorted group, one by one, the players whom none of the rest
// could catch. The rest are the last part.
func splitCertainLeaders(group []encounterScore) (parts [][]encounterScore) {
	for ; len(group) > 1; group = group[1:] {
		for _, rival := range group[1:] {
			if rival.scored+int64(rival.unmet*Win.HalfPoints())*encounterUnit >= group[0].scored {
				return append(parts, group)
			}
		}
		parts = append(parts, group[:1])
	}
	return append(parts, group)
}
