package analysis

import "github.com/sower/sower/mancala"

// Threat is a pit of the side to move that the opponent could capture.
type Threat struct {
	Pit   string `json:"pit"`
	Seeds int    `json:"seeds"` // the most that a capture would take from this pit
}

// threatsIn returns, in sowing order, the pits of the side to move that the opponent
// could capture with one move if it were their turn.
func threatsIn(game *mancala.Game) []Threat {
	threats := []Threat{}
	position := game.Position()
	defender := position.Turn()
	passed, err := mancala.NewGameFrom(game.Rules(), position.WithTurn(defender.Other()))
	if err != nil || game.Over() {
		return threats
	}
	var worst [mancala.MaxPits]Threat
	for pit := range position.Pits() {
		e, err := moveEffectOf(passed, mancala.NewMove(defender.Other(), pit))
		if err != nil {
			continue // an illegal move threatens nothing
		}
		for _, capture := range e.captures {
			if capture.Side == defender && capture.Seeds > worst[capture.Pit].Seeds {
				worst[capture.Pit] = Threat{Pit: locationName(capture), Seeds: capture.Seeds}
			}
		}
	}
	for _, threat := range worst {
		if threat.Seeds > 0 {
			threats = append(threats, threat)
		}
	}
	return threats
}

// largestCapture returns the most that the side to move can capture with one move.
func largestCapture(rules mancala.Rules, position mancala.Position) (seeds int) {
	game, err := mancala.NewGameFrom(rules, position)
	if err != nil {
		return 0
	}
	for _, move := range game.Legal() {
		e, _ := moveEffectOf(game, move) // it is legal
		seeds = max(seeds, e.capturedSeeds())
	}
	return seeds
}
