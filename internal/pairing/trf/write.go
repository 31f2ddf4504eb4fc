package trf

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sower/sower/internal/pairing"
)

// Write writes the file with its tournament as it is now, in UTF-8. The points and the ranks are
// worked out again, the ranks by [pairing.DefaultTieBreaks].
func (f *File) Write(w io.Writer) error {
	t := f.Tournament
	if !isWritable(t) {
		return errLimits()
	}
	before, after := f.otherLines()
	byes := map[Slot]pairing.Outcome{}
	maps.Copy(byes, f.LaterByes)
	players := f.playerLines(byes)
	for _, text := range slices.Concat(before, players, byeLines(byes), noteLines(t), after) {
		if _, err := io.WriteString(w, text+"\r\n"); err != nil {
			return err
		}
	}
	return nil
}

func isWritable(t *pairing.Tournament) bool {
	unwritable := func(player pairing.Player) bool {
		return player.Rating < 0 || player.Rating > maxRating || len(player.Results) > pairing.MaxRounds
	}
	return len(t.Players) <= pairing.MaxPlayers && t.Rounds <= pairing.MaxRounds && !slices.ContainsFunc(t.Players, unwritable)
}

// otherLines returns the lines before and after the players. Those that were read stay as they
// are, unless the tournament has changed in what they say.
func (f *File) otherLines() (before, after []string) {
	values := headerLines(f.Tournament)
	changed := map[string]bool{}
	for code, value := range values {
		changed[code] = value != f.headerAsRead[code]
	}
	for i, text := range f.lines {
		code := line{text: text}.code()
		if same := cmp.Or(sameAs[code], code); changed[same] {
			if same != code || values[code] == "" {
				continue
			}
			text, values[code] = code+" "+pairing.CleanText(values[code]), ""
		}
		if i < f.playersAt {
			before = append(before, text)
		} else {
			after = append(after, text)
		}
	}
	for _, code := range headerCodes {
		if value := pairing.CleanText(values[code]); changed[code] && value != "" {
			before = append(before, code+" "+value)
		}
	}
	return before, after
}

// playerLines writes the 001 lines. The next round's byes are in them, as JaVaFo expects, unless
// every player has one: that would look like a round that is over, so they are added to byes.
func (f *File) playerLines(byes map[Slot]pairing.Outcome) []string {
	t := f.Tournament
	paired := t.PairedRounds()
	allMissNext := !slices.ContainsFunc(t.Players, func(player pairing.Player) bool { return len(player.Results) <= paired })
	lines := make([]string, len(t.Players))
	for _, row := range pairing.Standings(t, pairing.DefaultTieBreaks(t.System)) {
		player, read := t.Players[row.Number-1], playerLine{}
		if row.Number <= len(f.players) {
			read = f.players[row.Number-1]
		}
		results := make([]pairing.Result, 0, paired+1)
		for round := 1; round <= max(paired, len(player.Results)); round++ {
			if result := player.ResultIn(round); round <= paired || round == paired+1 && !allMissNext {
				results = append(results, result)
			} else {
				byes[Slot{row.Number, round}] = result.Outcome
			}
		}
		var text strings.Builder
		fmt.Fprintf(&text, "%s%4.1f %4d", read.detailsOf(row.Number, player.Entrant), float64(halfPoints(results))/2, row.Rank)
		for i, result := range results {
			text.WriteString("  " + read.cell(i+1).format(result))
		}
		lines[row.Number-1] = text.String()
	}
	return lines
}

// byeLines writes a 240 line for each round and kind of bye.
func byeLines(byes map[Slot]pairing.Outcome) (lines []string) {
	players := map[string][]int{}
	for slot, outcome := range byes {
		start := fmt.Sprintf("240 %c %03d", codes[outcome], slot.Round)
		players[start] = append(players[start], slot.Player)
	}
	for _, start := range slices.Sorted(maps.Keys(players)) {
		text := []byte(start)
		for _, number := range slices.Sorted(slices.Values(players[start])) {
			text = fmt.Appendf(text, " %4d", number)
		}
		lines = append(lines, string(text))
	}
	return lines
}
