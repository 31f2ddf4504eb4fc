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
	worst := make([]Threat, position.Pits())
	for _, move := range passed.Legal() {
		e, _ := moveEffectOf(passed, move) // it is legal
		for _, taken := range e.events {
			isLoss := taken.Kind == mancala.Four && taken.To != defender ||
				taken.Kind == mancala.Capture || taken.Kind == mancala.Claim || taken.Kind == mancala.CaptureToHand
			if isLoss && taken.Side == defender && taken.Seeds > worst[taken.Pit].Seeds {
				worst[taken.Pit] = Threat{Pit: e.placeOf(taken), Seeds: taken.Seeds}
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
