package record

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// A game that contradicts itself is refused, because the reader cannot know which part is right.
// There is one exception. Earlier releases saved such games with a warning, and wrote their tags
// and titles out again unchanged. Whatever a release wrote must stay readable, so those
// contradictions are still warnings in a game that is laid out as Sower writes it.

// playOKTags are the first tags that [WritePlayOK] writes, in order.
var playOKTags = []string{"Event", "Site", "Date", "Round", "White", "Black", tagResult}

func beginsWith(names, first []string) bool {
	return len(names) >= len(first) && slices.Equal(names[:len(first)], first)
}

// isExportOrder reports whether a game's tags begin as in one of Sower's exports.
func isExportOrder(names []string) bool {
	return beginsWith(names, requiredTags) || beginsWith(names, playOKTags)
}

// contradiction refuses the game, or only warns if a release may have written it so.
func (p *parser) contradiction(mayBeExport bool, line int, cause i18n.Coded) {
	if mayBeExport {
		p.warn(line, cause)
	} else if p.refusal == nil {
		p.refusal = &Error{line, cause}
	}
}

// warn keeps the first warning of each kind only, since the rest tend to follow from it.
func (p *parser) warn(line int, cause i18n.Coded) {
	if !slices.Contains(p.warned, cause.Code()) {
		p.warned = append(p.warned, cause.Code())
		p.record.warnings = append(p.record.warnings, &Error{line, cause})
	}
}

// statedGain is a "+n" after a move of the main line: the seeds that the file says it gained.
type statedGain struct {
	token
	move int
}

func (p *parser) checkGains() {
	main := p.record.main
	var history []mancala.Position
	for _, stated := range p.statedGains {
		gain, _ := strconv.Atoi(stated.text) // an overflow gives the largest int
		if gain == main.gains[stated.move] {
			continue
		}
		if history == nil {
			history = p.record.game.History()
		}
		if move := main.moves[stated.move]; !isPartialGain(gain, p.record.game.Rules(), history[stated.move], move) {
			// The last move's gain depends on the ending, which a release may have read otherwise.
			p.contradiction(isExportOrder(p.header.order) && stated.move == len(main.moves)-1, stated.line, i18n.NewError("record-gain", i18n.Values{
				"number": stated.move + 1, "move": move, "claimed": gain, "gain": main.gains[stated.move], "rules": p.record.game.Rules(),
			}))
		}
	}
}

// isPartialGain reports whether a number is what other programs count as a move's gain: its
// captures alone, or everything but the seeds that are shared out at the end.
func isPartialGain(gain int, rules mancala.Rules, before mancala.Position, move mancala.Move) bool {
	game, err := newGameWithoutMajority(rules, before)
	if err != nil {
		return false
	}
	events, _ := game.Events(move) // it has been played
	captured, sown := 0, 0
	for _, event := range events {
		switch {
		case (event.Kind == mancala.Capture || event.Kind == mancala.Four) && event.To == move.Side():
			captured += event.Seeds
		case event.Kind == mancala.Drop && event.Pit == mancala.StorePit && event.Side == move.Side():
			sown++
		}
	}
	return gain > 0 && (gain == captured || gain == captured+sown)
}

// statedResult returns the Result tag or, if that names no outcome, the result after the moves.
func (p *parser) statedResult() string {
	tagged := normalizeResult(p.record.tags[tagResult])
	if tagged == unfinished {
		return cmp.Or(p.text.result, tagged)
	}
	return cmp.Or(tagged, p.text.result)
}

// checkResult holds the Result tag and the result after the moves against the game, and sets the tag.
func (p *parser) checkResult(rules mancala.Rules) {
	game, given := p.record.game, p.statedResult()
	fits := func(result string) bool {
		return result == "" || result == unfinished || resultMatches(result, game) || game.Over() && result == scoreWithRows(game)
	}
	check := func(line int, result, other string) {
		if fits(result) {
			return
		}
		mismatch := i18n.NewError("record-result", i18n.Values{"text": i18n.Quote(result), "result": resultOf(game), "rules": game.Rules()})
		if other != "" && other != unfinished && fits(other) {
			mismatch = i18n.NewError("record-results-differ", i18n.Values{"text": i18n.Quote(result), "result": i18n.Quote(other)})
		}
		switch {
		case result != scoreText(game):
			p.contradiction(beginsWith(p.header.order, requiredTags), line, mismatch)
		case game.Rules() == rules: // a game played on past a majority may stop anywhere
			p.warn(line, i18n.NewError("record-no-winner", i18n.Values{"text": i18n.Quote(result)}))
		}
	}
	tagged := normalizeResult(p.record.tags[tagResult])
	check(p.header.lines[tagResult], tagged, p.text.result)
	check(p.text.resultLine, p.text.result, tagged)
	if resultMatches(given, game) || given == unfinished {
		given = resultOf(game)
	}
	p.record.tags[tagResult] = given
}

// scoreWithRows returns the score with each row's seeds added to its store, as many programs
// write it for a game that stopped at a majority.
func scoreWithRows(game *mancala.Game) string {
	if game.Ending() != mancala.Majority {
		return scoreText(game)
	}
	played, err := newGameWithoutMajority(game.Rules(), game.Position())
	if err != nil || !played.Over() && played.Agree() != nil || played.Winner() != game.Winner() {
		return scoreText(game)
	}
	return scoreText(played)
}
