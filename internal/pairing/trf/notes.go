package trf

import (
	"fmt"
	"strings"

	"github.com/sower/sower/internal/pairing"
)

// A note is a comment in which Sower keeps what TRF has no place for: the mark, the version of
// notes, a kind, a starting number and a value. Clubs are not 013 lines, with which bbpPairings
// refuses a file and FIDE's checker ranks teams.
const (
	noteMark   = "### Sower/"
	notePrefix = noteMark + "1 "
)

func (r *reader) readNotes() error {
	for _, l := range r.notes {
		note, known := strings.CutPrefix(pairing.CleanText(l.text), notePrefix)
		if !known {
			return l.refuse("trf-newer")
		}
		kind, rest, _ := strings.Cut(note, " ")
		text, value, _ := strings.Cut(rest, " ")
		number, ok := parseNumber(text, 1, len(r.players))
		if !ok {
			return badValue(l.at, l.text)
		}
		switch player := &r.Tournament.Players[number-1]; kind {
		case "name":
			if shortName(value) == player.Name { // or else the column has been edited since
				player.Name = value
			}
		case "club":
			player.Club = value
		case "group":
			player.Group = value
		case "pending":
			round, ok := parseNumber(value, 1, pairing.MaxRounds)
			if !ok {
				return badValue(l.at, l.text)
			}
			r.markPending(number, round)
		default:
			return badValue(l.at, l.text)
		}
	}
	return nil
}

// markPending makes a game pending, unless a result has been typed into its columns since.
func (r *reader) markPending(number, round int) {
	own := r.players[number-1].cell(round)
	if own.Outcome == pairing.ForfeitLoss && own.Opponent <= len(r.players) && r.players[own.Opponent-1].cell(round).Outcome == pairing.ForfeitLoss {
		r.players[number-1].cells[round-1].Outcome = pairing.Pending
		r.players[own.Opponent-1].cells[round-1].Outcome = pairing.Pending
	}
}

func noteLines(t *pairing.Tournament) (lines []string) {
	for i, player := range t.Players {
		add := func(kind, value string) {
			if value = pairing.CleanText(value); value != "" {
				lines = append(lines, fmt.Sprintf("%s%s %d %s", notePrefix, kind, i+1, value))
			}
		}
		if shortName(player.Name) != pairing.CleanText(player.Name) {
			add("name", player.Name)
		}
		add("club", player.Club)
		add("group", player.Group)
		for round, result := range player.Results {
			if result.Outcome == pairing.Pending && result.Opponent > i+1 {
				add("pending", fmt.Sprint(round+1))
			}
		}
	}
	return lines
}
