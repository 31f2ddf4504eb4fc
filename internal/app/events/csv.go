package events

import (
	"fmt"
	"strings"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// resultMarks are as a wall chart has them. They have no hyphen, which a spreadsheet would read as a date.
var resultMarks = map[pairing.Outcome]string{
	pairing.Win: "1", pairing.Draw: "½", pairing.Loss: "0", pairing.ForfeitWin: "+", pairing.ForfeitLoss: "−", pairing.Pending: "?",
	pairing.Bye: "1", pairing.FullBye: "1", pairing.HalfBye: "½", pairing.Absent: "0",
}

func headings(lang i18n.Language, columns string) (row []any) {
	for column := range strings.FieldsSeq(columns) {
		row = append(row, lang.Text("event.column."+column))
	}
	return row
}

// standingRows is the crosstable. A round's cell has the opponent's rank, the side and the result.
func (s *state) standingRows(lang i18n.Language) [][]any {
	t, standings := s.tournament(), s.tables().Standings
	ranks := make([]int, len(standings)+1)
	for i, row := range standings {
		ranks[row.Number] = i + 1
	}
	header := headings(lang, "place rank name rating club group sex points")
	for _, tieBreak := range s.setup.TieBreaks {
		header = append(header, lang.Text("event.column."+string(tieBreak)))
	}
	for i := range s.rounds {
		header = append(header, lang.Text("event.round", i18n.Values{"round": i + 1}))
	}
	rows := [][]any{header}
	for i, standing := range standings {
		p := t.Players[standing.Number-1]
		row := []any{i + 1, standing.Rank, p.Name, p.Rating, p.Club, p.Group, p.Sex, standing.Points}
		for _, tieBreak := range s.setup.TieBreaks {
			row = append(row, standing.Value(tieBreak))
		}
		for _, result := range p.Results[:len(s.rounds)] {
			cell := lang.Text("event.bye") + " " + resultMarks[result.Outcome]
			if result.Opponent != 0 {
				cell = fmt.Sprint(ranks[result.Opponent], " ", lang.Text("event.initial."+result.Side.String()), " ", resultMarks[result.Outcome])
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *state) pairingRows(lang i18n.Language) [][]any {
	rows := [][]any{headings(lang, "round board south north southPoints northPoints forfeit")}
	points := func(outcome pairing.Outcome) any {
		if outcome == pairing.Pending {
			return ""
		}
		return float64(outcome.HalfPoints()) / 2
	}
	for i, r := range s.roundViews() {
		for at, b := range r.Boards {
			outcomes, mark := b.Result.outcomes(), ""
			if b.Result.isForfeit() {
				mark = "×"
			}
			rows = append(rows, []any{i + 1, at + 1, s.nameOf(b.South), s.nameOf(b.North), points(outcomes[0]), points(outcomes[1]), mark})
		}
		for _, bye := range r.Byes {
			rows = append(rows, []any{i + 1, "", s.nameOf(bye.Player), "", points(bye.Outcome), "", ""})
		}
	}
	return rows
}

func (s *state) teamRows(lang i18n.Language) [][]any {
	rows := [][]any{headings(lang, "rank club points rankSum name")}
	for _, team := range s.tables().Teams {
		row := []any{team.Rank, team.Name, team.Points, team.RankSum}
		for _, id := range team.Players {
			row = append(row, s.nameOf(id))
		}
		rows = append(rows, row)
	}
	return rows
}
