package tui

import (
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// hintLine is a hint, and how much of its line the board shows.
type hintLine struct {
	analysis.Hint
	moves []mancala.Move
	shown int
}

// askForHint finds a hint or, if there is one, shows the next move of its line. After the last
// move, the board shows the game again.
func (s *session) askForHint() error {
	if !s.personToMove() {
		return nil
	}
	if s.hint != nil {
		s.hint.shown = (s.hint.shown + 1) % (len(s.hint.moves) + 1)
		return nil
	}
	subject, err := s.App.Study.Subject(s.ctx, s.caller(), study.Request{Game: s.saved.ID})
	if err != nil {
		return err
	}
	hint, err := s.App.Study.Hint(s.ctx, s.caller(), subject)
	if err != nil {
		return err
	}
	moves, err := mancala.ParseMoves(hint.Reason.Line)
	s.hint = &hintLine{Hint: hint, moves: moves}
	return err
}

// showsHintLine reports whether the board shows a position of a hint's line, and not the game's.
func (s *session) showsHintLine() bool { return s.hint != nil && s.hint.shown > 0 }

// shownGame returns the game that the board shows.
func (s *session) shownGame() *mancala.Game {
	if !s.showsHintLine() {
		return s.game
	}
	shown := s.game.Clone()
	for _, move := range s.hint.moves[:s.hint.shown] {
		_ = shown.Play(move) // a reason's line is legal
	}
	return shown
}

// hintText returns the hint's reason, and where the board stands in its line.
func (s *session) hintText() string {
	reason := s.hint.Reason.WithLabels(s.labels().label)
	if !s.showsHintLine() {
		return reason + " " + s.hint.Outlook + " " + s.say("terminal.hint.more")
	}
	line, written := s.game.Clone(), []string{}
	for _, move := range s.hint.moves[:s.hint.shown] {
		written = append(written, s.labels().written(line, move))
		_ = line.Play(move) // likewise
	}
	return reason + " " + s.say("terminal.hint.line", i18n.Values{"moves": strings.Join(written, " "), "shown": s.hint.shown, "all": len(s.hint.moves)})
}
