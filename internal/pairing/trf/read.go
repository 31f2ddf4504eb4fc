package trf

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// line is a line of a file.
type line struct {
	at   int
	text string
}

func (l line) code() string  { return strings.ToUpper(l.text[:min(3, len(l.text))]) }
func (l line) value() string { return pairing.CleanText(l.text[min(3, len(l.text)):]) }

// refuse returns an error that quotes the line.
func (l line) refuse(code string) error {
	return i18n.NewError(code, i18n.Values{"line": l.at, "text": i18n.Quote(l.text)})
}

func badValue(at int, text string) error { return line{at, text}.refuse("trf-value") }

func errLimits() error {
	return i18n.NewError("trf-limits", i18n.Values{"players": pairing.MaxPlayers, "rounds": pairing.MaxRounds, "size": MaxBytes >> 20, "lines": maxLines})
}

// reader holds what can be understood only once the whole file is known.
type reader struct {
	File
	header
	byes, notes, teams []line
}

// Parse reads a file, which is UTF-8 text. It refuses one that contradicts itself, or that asks for
// pairings or points that Sower does not give.
func Parse(text io.Reader) (*File, error) {
	r := &reader{File: File{Tournament: &pairing.Tournament{System: pairing.Swiss}, LaterByes: map[Slot]pairing.Outcome{}}}
	if err := r.scan(text); err != nil {
		return nil, err
	}
	for _, step := range []func() error{r.numberPlayers, r.readTeams, r.readNotes, r.checkGames, r.readResults, r.readByes, r.settleRounds} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if r.sideLine == 0 {
		r.Tournament.FirstSide = inferFirstSide(r.Tournament)
	}
	r.headerAsRead = headerLines(r.Tournament)
	return &r.File, nil
}

func (r *reader) scan(text io.Reader) error {
	limited := &io.LimitedReader{R: text, N: MaxBytes + 1}
	scanner := lines.NewScanner(limited, maxLineBytes)
	for at := 1; scanner.Scan(); at++ {
		if scanner.TooLong() || at > maxLines || limited.N == 0 || len(r.players) > pairing.MaxPlayers {
			return errLimits()
		}
		text := strings.TrimRightFunc(scanner.Text(), func(c rune) bool { return unicode.IsSpace(c) || c == endOfFileMark })
		text = strings.TrimLeftFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' })
		if err := r.readLine(line{at, text}); err != nil {
			return err
		}
	}
	return scanner.Err()
}

// endOfFileMark is the Ctrl-Z with which old Windows programs end a file.
const endOfFileMark = '\x1a'

func (r *reader) readLine(l line) error {
	switch code := l.code(); {
	case code == "001":
		player, err := parsePlayerLine(l.at, l.text)
		if len(r.players) == 0 {
			r.playersAt = len(r.lines)
		}
		r.players = append(r.players, player)
		return err
	case code == "240" || code == "XXZ":
		r.byes = append(r.byes, l)
	case code == "###" && strings.HasPrefix(pairing.CleanText(l.text), noteMark):
		r.notes = append(r.notes, l)
	case code == "013":
		r.teams, r.lines = append(r.teams, l), append(r.lines, l.text)
	default:
		r.lines = append(r.lines, l.text)
		return r.readHeader(l)
	}
	return nil
}

// numberPlayers puts the players in the order of their numbers, which must run from 1 with no gap.
func (r *reader) numberPlayers() error {
	if len(r.players) == 0 {
		return i18n.NewError("trf-no-players", nil)
	}
	byNumber := func(a, b playerLine) int { return a.number - b.number }
	if r.byRank.at != 0 && !slices.IsSortedFunc(r.players, byNumber) {
		return r.byRank.refuse("trf-system")
	}
	order.Stable(r.players, byNumber)
	for i, player := range r.players {
		if player.number <= i {
			return i18n.NewError("trf-number-twice", i18n.Values{"line": player.at, "player": player.number})
		}
		if player.number > i+1 {
			return i18n.NewError("trf-number-missing", i18n.Values{"player": i + 1})
		}
		r.Tournament.Players = append(r.Tournament.Players, pairing.Player{Entrant: player.entrant})
	}
	return nil
}

// playerNumbers reads a list of starting numbers that is part of a line.
func (r *reader) playerNumbers(l line, list string) (numbers []int, err error) {
	for _, field := range strings.FieldsFunc(list, func(c rune) bool { return unicode.IsSpace(c) || c == ',' }) {
		number, ok := parseNumber(field, 0, len(r.players))
		if !ok {
			return nil, badValue(l.at, field)
		}
		if number != 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers, nil
}

// readTeams takes the teams of an individual tournament for clubs. In any other, they play matches.
func (r *reader) readTeams() error {
	for _, l := range r.teams {
		if !r.individual {
			return l.refuse("trf-teams")
		}
		text := []rune(l.text)
		name := column{4, 36}
		members, err := r.playerNumbers(l, string(text[min(name.end, len(text)):]))
		if err != nil {
			return err
		}
		for _, number := range members {
			r.Tournament.Players[number-1].Club = pairing.CleanText(name.of(text))
		}
	}
	return nil
}
