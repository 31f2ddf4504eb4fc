package events

import (
	"cmp"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// Tables are the standings, and what follows from them.
type Tables struct {
	Standings  []Standing `json:"standings"`
	Categories []Category `json:"categories"`
	Teams      []Team     `json:"teams"`
}

// Standing is a row of the standings.
type Standing struct {
	Player int `json:"player"`
	pairing.Standing
	GamePoints float64 `json:"gamePoints"` // from the games of matches
}

// Category is the players of one age group, one sex or both, in the order of the standings.
type Category struct {
	Group  string  `json:"group"`
	Sex    string  `json:"sex" enum:"f,m,"`
	Places []Place `json:"places"`
}

// Place is a player's rank in a category.
type Place struct {
	Player int `json:"player"`
	Rank   int `json:"rank"`
}

// Team is a club's best players. Teams go by their points, and then by the sum of their ranks.
type Team struct {
	Rank    int     `json:"rank"`
	Name    string  `json:"name"`
	Points  float64 `json:"points"`
	RankSum int     `json:"rankSum"` // in which a missing player comes after the last
	Players []int   `json:"players"`
}

func (s *state) tables() Tables {
	gamePoints := make([]float64, len(s.players)+1)
	for _, r := range s.rounds {
		for _, b := range r.boards {
			score := b.view().Score
			gamePoints[b.south], gamePoints[b.north] = gamePoints[b.south]+score[0], gamePoints[b.north]+score[1]
		}
	}
	standings, ids := []Standing{}, s.seeding()
	for _, row := range pairing.Standings(s.tournament(), s.setup.TieBreaks) {
		standings = append(standings, Standing{ids[row.Number-1], row, gamePoints[ids[row.Number-1]]})
	}
	return Tables{standings, s.categories(standings), s.teams(standings)}
}

// sharedRank returns the rank at a place, from 1, given whether it is level with the one before and that one's rank.
func sharedRank(place int, isLevel bool, before int) int {
	if isLevel {
		return before
	}
	return place
}

// categories leaves out any that has all the players of a wider one.
func (s *state) categories(standings []Standing) []Category {
	type key struct{ group, sex string }
	found, lastRank := map[key]*Category{}, map[key]int{}
	for _, row := range standings {
		p := s.players[row.Player-1]
		for _, c := range []Category{{}, {Sex: p.Sex}, {Group: p.Group}, {Group: p.Group, Sex: p.Sex}} {
			k := key{i18n.Fold(c.Group), c.Sex}
			if found[k] == nil {
				found[k] = &c
			}
			places := found[k].Places
			if n := len(places); n == 0 {
				found[k].Places = []Place{{row.Player, 1}}
			} else if places[n-1].Player != row.Player {
				found[k].Places = append(found[k].Places, Place{row.Player, sharedRank(n+1, lastRank[k] == row.Rank, places[n-1].Rank)})
			}
			lastRank[k] = row.Rank
		}
	}
	categories := []Category{}
	for k, c := range found {
		isAllOf := func(wider key) bool { return wider != k && len(found[wider].Places) == len(c.Places) }
		if k != (key{}) && !isAllOf(key{}) && !isAllOf(key{group: k.group}) && !isAllOf(key{sex: k.sex}) {
			categories = append(categories, *c)
		}
	}
	order.Sort(categories, func(a, b Category) int { // the shorter name first, so that U8 comes before U10
		return cmp.Or(len(a.Group)-len(b.Group), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Sex, b.Sex))
	})
	return categories
}

func (s *state) teams(standings []Standing) []Team {
	teams, places, size, last := []Team{}, map[string]int{}, s.setup.TeamSize, len(standings)+1
	for _, row := range standings {
		club := s.players[row.Player-1].Club
		if club == "" {
			continue
		}
		place, known := places[i18n.Fold(club)]
		if !known {
			place, places[i18n.Fold(club)] = len(teams), len(teams)
			teams = append(teams, Team{Name: club, RankSum: size * last})
		}
		if team := &teams[place]; len(team.Players) < size {
			team.Players, team.Points, team.RankSum = append(team.Players, row.Player), team.Points+row.Points, team.RankSum-last+row.Rank
		}
	}
	compare := func(a, b Team) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.RankSum-b.RankSum) }
	order.Stable(teams, compare)
	for i := range teams {
		before := teams[max(i-1, 0)]
		teams[i].Rank = sharedRank(i+1, i > 0 && compare(before, teams[i]) == 0, before.Rank)
	}
	return teams
}
