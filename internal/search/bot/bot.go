// Package bot is the ladder of opponents that err as people do. One number, a bot's skill, sets
// how far it looks, how well it judges a position, how much it overrates a capture and how often it
// miscounts a long sowing. It keeps nothing between moves and reads no clock, so it is equally
// strong on every machine.
package bot

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Count is how many bots the ladder has.
const Count = 10

// Bot is a way of playing.
type Bot struct {
	Skill float64 // from 0 to 1
	Trait Trait
}

// Trait is the kind of move that a bot prefers among those that seem about equally good.
type Trait uint8

// The traits.
const (
	NoTrait      Trait = iota
	ShortSowings       // from the pits with the fewest seeds
	LongSowings        // from the fullest pits
	FrontPits          // from the end of the row that is sown last
	Captures           // that take the most
	Hoarding           // that leave the most seeds in its own row
	Caution            // that leave the opponent the least to take at once
)

// traits go with the bots' descriptions in the locale files.
var traits = [Count]Trait{LongSowings, ShortSowings, FrontPits, Captures, Hoarding, Caution}

// WithSkill returns a rung of the ladder, from 1 to [Count], with any skill.
func WithSkill(rung int, skill float64) Bot { return Bot{skill, traits[rung-1]} }

// skillTable has a line for each named game: its name, and the skill of each rung.
// internal/dev/ladder writes it.
//
//go:embed skills.txt
var skillTable string

// For returns a rung of the ladder for some rules. Rules with options have the skills of the named
// game that is most like them.
func For(rules mancala.Rules, rung int) Bot {
	if rules != rules.Base() {
		rules = rules.Simplified()
	}
	for line := range strings.Lines(skillTable) {
		if skills, found := strings.CutPrefix(line, rules.Name()+" "); found {
			skill, _ := strconv.ParseFloat(strings.Fields(skills)[rung-1], 64) // a test reads them all
			return WithSkill(rung, skill)
		}
	}
	return WithSkill(rung, float64(rung-1)/(Count-1)) // a new game, until it is calibrated
}

// Request has the source of a bot's errors, and may lower its own limits.
type Request struct {
	Random *rand.Rand
	Nodes  uint64 // 0 for the bot's own
	Turns  int    // likewise
}

// Result is a bot's move, and what it expects of it.
type Result struct {
	Move     mancala.Move
	Estimate float64 // of the mover's lead in seeds
	Turns    int     // of the deepest iteration that was finished
	Nodes    uint64  // moves made
}

// Choose picks a move in a game that is not over. Its only error is the context's.
func (b Bot) Choose(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	if game.Rules().FourRows() {
		return b.chooseOnFourRows(ctx, game, request)
	}
	var result Result
	switch rules := game.Rules(); packed.KindFor(rules, game.Position()) {
	case packed.NarrowKind:
		result = choose(ctx, b, packed.NewNarrow(rules), game, request)
	case packed.ToguzKind:
		result = choose(ctx, b, packed.NewToguz(rules), game, request)
	case packed.WideKind:
		result = choose(ctx, b, packed.NewWide(rules), game, request)
	}
	return result, control.Err(ctx)
}

func choose[P comparable](ctx context.Context, b Bot, board packed.Board[P], game *mancala.Game, request Request) Result {
	style, turns := b.limitsFor(request)
	s := newSearch(ctx, board, game, style)
	return s.deepen(s.perceive(game, style, b.Trait, request.Random), turns)
}

// limitsFor returns a bot's style, and draws how far it looks for one move.
func (b Bot) limitsFor(request Request) (style, int) {
	style := styleAt(b.Skill)
	turns := int(style.turns + request.Random.Float64())
	if request.Turns > 0 {
		turns = min(turns, request.Turns)
	}
	if request.Nodes > 0 {
		style.nodes = min(style.nodes, float64(request.Nodes))
	}
	return style, turns
}
