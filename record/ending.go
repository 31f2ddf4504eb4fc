package record

import (
	"regexp"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	lossText   = regexp.MustCompile(`^(south|north|white|black) (?:(resign|forfeit)(?:s|ed)?|ran out of time)$`)
	agreedText = regexp.MustCompile(`^(?:by )?agree(?:ment|d)$`)
)

const drawAgreed = "Draw agreed"

// terminationOf returns the Termination of a game that its players ended, or else "".
func terminationOf(game *mancala.Game) string {
	loser := "South"
	if game.Winner() == mancala.SouthWins {
		loser = "North"
	}
	return map[mancala.Ending]string{
		mancala.Resignation: loser + " resigned",
		mancala.Forfeit:     loser + " forfeited",
		mancala.Timeout:     loser + " ran out of time",
		mancala.Agreement:   "Agreement",
		mancala.DrawAgreed:  drawAgreed,
	}[game.Ending()]
}

// endingForTermination returns a function that ends a game as a Termination tag says. It returns
// nil for other programs' values, such as "normal".
func endingForTermination(text string) func(*mancala.Game) error {
	text = strings.ToLower(oneLine(text))
	match := lossText.FindStringSubmatch(text)
	switch {
	case agreedText.MatchString(text):
		return (*mancala.Game).Agree
	case strings.EqualFold(text, drawAgreed):
		return (*mancala.Game).AgreeDraw
	case match == nil:
		return nil
	}
	loser := mancala.South
	if match[1] == mancala.North.String() || match[1] == "black" {
		loser = mancala.North
	}
	lose := map[string]func(*mancala.Game, mancala.Side) error{
		"resign": (*mancala.Game).Resign, "forfeit": (*mancala.Game).Forfeit, "": (*mancala.Game).LoseOnTime,
	}[match[2]]
	return func(game *mancala.Game) error { return lose(game, loser) }
}

// chooseEnding sets the record's game to the candidate that ends as the file's tags and result
// say.
func (p *parser) chooseEnding(rules mancala.Rules) {
	candidates, termination := p.candidateGames(rules), p.record.tags[tagTermination]
	p.record.game = candidates[0]
	if end := endingForTermination(termination); end != nil {
		for _, game := range candidates {
			if end(game) == nil {
				p.record.game = game
				return
			}
		}
		if restates(end, candidates[0]) {
			return
		}
		p.contradiction(isExportOrder(p.header.order), p.header.lines[tagTermination], i18n.NewError("record-termination", i18n.Values{"text": i18n.Quote(termination)}))
		return
	}
	result, said := p.statedResult(), readVerdict(termination, p.record.tags)
	if result == "" && said.unfinished {
		result = unfinished
	} else if winner := said.winner(); winner != "" && (result == "" || result != unfinished && result == scoreText(p.record.game) && !p.record.game.Over()) {
		result = winnerResults[winner]
	}
	// Other programs ignore some repetitions, so a result may overrule one.
	if resumed := candidates[0].Clone(); result != "" && !resultMatches(result, resumed) && resumed.Resume() {
		if p.endFromResult(resumed, rules, result, said); resultMatches(result, resumed) {
			p.record.game = resumed
		}
	} else {
		p.endFromResult(p.record.game, rules, result, said)
	}
	p.checkTermination(result, said)
}

// checkTermination holds a Termination in another program's words against the game as it ended.
func (p *parser) checkTermination(result string, said verdict) {
	game, text := p.record.game, p.record.tags[tagTermination]
	isExport, line := isExportOrder(p.header.order), p.header.lines[tagTermination]
	switch {
	case text == "":
	case result == "" && !game.Over():
		p.contradiction(false, line, i18n.NewError("record-unknown-termination", i18n.Values{"text": i18n.Quote(text)}))
	case !said.allows(game.Winner()), said.cause == resignWord && !game.Over():
		p.contradiction(isExport, line, p.resultsDiffer(text))
	case said.cause == unknownWord && !said.understood && game.Ending() == mancala.Forfeit:
		p.contradiction(beginsWith(p.header.order, requiredTags), line, i18n.NewError("record-unknown-cause", i18n.Values{"text": i18n.Quote(text)}))
	}
}

// restates reports whether an ending by the players names the winner of a game that its moves
// have ended, as when a player resigns at the last move.
func restates(end func(*mancala.Game) error, game *mancala.Game) bool {
	fresh := mancala.NewGame(game.Rules())
	return end(fresh) == nil && fresh.Ending() != mancala.Agreement && fresh.Winner() == game.Winner()
}

// candidateGames returns the games that the moves may stand for: first the game under the
// record's rules, if they allow the moves, and then games that continued past a majority or a
// repetition.
func (p *parser) candidateGames(rules mancala.Rules) (games []*mancala.Game) {
	games = []*mancala.Game{p.game}
	if p.game.Rules() != rules {
		if strict, err := replay(mancala.NewGameFrom, rules, p.game); err == nil {
			games = []*mancala.Game{strict, p.game}
		}
	} else if p.game.Ending() == mancala.Majority && p.record.tags[tagTermination] != "" {
		if open, err := replay(newGameWithoutMajority, rules, p.game); err == nil {
			games = append(games, open)
		}
	}
	if games[0].Ending() == mancala.Repetition {
		resumed := games[0].Clone()
		resumed.Resume()
		games = append(games, resumed)
	}
	return games
}

// endFromResult ends a game that is not over after its last move, in the way that its result or
// its stores imply: by a majority, agreement, resignation, timeout or forfeit.
func (p *parser) endFromResult(game *mancala.Game, rules mancala.Rules, result string, said verdict) {
	if game.Over() {
		return
	}
	// An ending is undone unless it matches the result.
	matchesResult := func(ended bool) bool { return ended && (resultMatches(result, game) || !game.Undo()) }
	winner, cause := winnerIn(result), p.record.tags[tagTermination]
	normal := cause == "" || strings.EqualFold(cause, "normal")
	loser := mancala.South
	if winner == mancala.SouthWins {
		loser = mancala.North
	}
	// None of these can fail, since the game is not over.
	switch {
	case result == "" || result == unfinished:
		// A bare list of moves, or one marked unfinished, is a game to be played on.
		if rules.Options().Majority || result == "" && len(p.header.lines) > 0 {
			game.ClaimMajority()
		}
	case said.cause == unknownWord && matchesResult(game.ClaimMajority()):
	case winner == "":
		matchesResult(game.Agree() == nil)
	case winner == mancala.Draw && p.text.squares && matchesResult(game.Agree() == nil): // PlayStrategy's draw shares out the rows
	case winner == mancala.Draw:
		_ = game.AgreeDraw()
		if !normal && p.record.tags[tagReason] == "" { // the Termination is about to be replaced
			p.record.tags[tagReason] = cause
		}
	case said.cause == timeWord:
		_ = game.LoseOnTime(loser)
	case said.cause == forfeitWord, said.cause == unknownWord && !said.understood: // see checkTermination
		_ = game.Forfeit(loser)
		p.record.tags[tagReason] = cause
	default:
		_ = game.Resign(loser)
	}
}
