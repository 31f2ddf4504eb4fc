package kgp

import (
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// rulesOption is Sower's extension, since the protocol assumes Kalah.
const rulesOption = "sower:rules"

// ErrClosedPits is the error of asking an agent about a position that the protocol cannot hold.
var ErrClosedPits error = i18n.NewError("kgp-closed", nil)

// CheckRules refuses rules whose positions a board of the protocol cannot hold.
func CheckRules(rules mancala.Rules) error {
	if rules.FourRows() {
		return i18n.NewError("kgp-four-rows", i18n.Values{"rules": rules})
	}
	if rules.Options().Claims {
		return i18n.NewError("kgp-claims", i18n.Values{"rules": rules})
	}
	return nil
}

// IsKalah reports whether the rules are those that agents assume, on a board of any size.
func IsKalah(rules mancala.Rules) bool {
	kalah, _ := mancala.ParseRules("kalah") // a named game
	options, wanted := rules.Options(), kalah.Options()
	options.Pits, options.Seeds, options.Majority = wanted.Pits, wanted.Seeds, wanted.Majority
	return options == wanted
}

// formatBoard writes a position in the protocol's notation, in which the side to move is always South.
func formatBoard(position mancala.Position) string {
	sides := [...]mancala.Side{position.Turn(), position.Turn().Other()}
	numbers := []string{strconv.Itoa(position.Pits()), strconv.Itoa(position.Store(sides[0])), strconv.Itoa(position.Store(sides[1]))}
	for _, side := range sides {
		for pit := range position.Pits() {
			numbers = append(numbers, strconv.Itoa(position.Seeds(side, pit)))
		}
	}
	return "<" + strings.Join(numbers, ",") + ">"
}

// parseBoard starts a game from a board, under the rules for its size. Whether a majority
// ends the game is for the server to say.
func parseBoard(rules mancala.Rules, text string) (*mancala.Game, error) {
	size, _, _ := strings.Cut(text, ",")
	size, isBoard := strings.CutPrefix(size, "<")
	if !isBoard {
		return nil, i18n.NewError("kgp-board", i18n.Values{"text": i18n.Quote(text)})
	}
	rules, err := rules.With("pits", strings.TrimSpace(size))
	if err != nil {
		return nil, err
	}
	position, err := rules.ParsePosition(text)
	if err != nil {
		return nil, err
	}
	// The expert picks its weights by the seeds at the start.
	seeds := min(max(position.Total()/(2*position.Pits()), 1), mancala.MaxSeeds)
	rules, _ = rules.With("seeds", strconv.Itoa(seeds)) // any rules allow these two
	rules, _ = rules.With("majority", "no")
	return mancala.NewGameFrom(rules, position)
}

func formatMove(move mancala.Move) string { return strconv.Itoa(move.Pit() + 1) }

// parseMove reads a pit number. Its error shows the board and the legal moves in the protocol's
// notation.
func parseMove(game *mancala.Game, text string) (mancala.Move, error) {
	pit, err := strconv.Atoi(text)
	var legal []string
	for _, move := range game.Legal() {
		if err == nil && move.Pit()+1 == pit {
			return move, nil
		}
		legal = append(legal, formatMove(move))
	}
	return mancala.Move{}, i18n.NewError("engine-illegal", i18n.Values{
		"text": i18n.Quote(text), "position": formatBoard(game.Position()), "legal": strings.Join(legal, " "),
	})
}
