package trf

import (
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// header is what the lines about the whole tournament said, and where.
type header struct {
	roundsLine, sideLine int
	datedRounds          int  // how many the 132 line has a date for
	byRank               line // asks for pairing in the order of the lines, not of the numbers
	individual           bool
	systemIsCoded        bool // by a 192 line, which outweighs the free text of 092
	cycles               int  // of a round robin, if its type says
}

func (r *reader) readHeader(l line) error {
	t, value := r.Tournament, l.value()
	if value == "" {
		return nil
	}
	switch l.code() {
	case "012":
		t.Name = value
	case "022":
		t.Place = value
	case "102":
		t.Arbiter = value
	case "042":
		t.Date = parseDate(value)
	case "092":
		return r.readType(l)
	case "192":
		return r.readCodedType(l)
	case "132":
		for round, text := 1, []rune(l.text); round <= pairing.MaxRounds && strings.Trim(roundColumn(round).of(text), " /.") != ""; round++ {
			r.datedRounds = round
		}
	case "142", "XXR":
		rounds, ok := parseNumber(value, 1, pairing.MaxRounds)
		if !ok {
			return badValue(l.at, value)
		}
		if r.roundsLine != 0 && rounds != t.Rounds {
			return errConflict(l.at, r.roundsLine)
		}
		t.Rounds, r.roundsLine = rounds, l.at
	case "152", "XXC":
		return r.readOptions(l)
	case "162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU":
		if !hasUsualPoints(l) {
			return l.refuse("trf-point-system")
		}
	case "299":
		return l.refuse("trf-point-system")
	case "250":
		return l.refuse("trf-acceleration")
	case "XXA":
		if _, points, _ := strings.Cut(value, " "); strings.Trim(points, "0. ") != "" {
			return l.refuse("trf-acceleration")
		}
	case "260", "XXP":
		return l.refuse("trf-forbidden-pairs")
	case "300", "310", "320", "330", "352", "362":
		return l.refuse("trf-teams")
	}
	return nil
}

func errConflict(at, other int) error {
	return i18n.NewError("trf-conflict", i18n.Values{"line": at, "other": other})
}

// parseDate returns "" for a date that has two readings, such as 01/02/03.
func parseDate(text string) string {
	for _, layout := range []string{"2006/1/2", "2006-1-2", "2006.1.2", "2.1.2006", "2. 1. 2006", "Jan 2, 2006", "2 Jan 2006"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	return ""
}

// readType reads free text, such as "Individual: Swiss-System".
func (r *reader) readType(l line) error {
	text := strings.ToLower(l.value())
	has := func(words ...string) bool {
		for _, word := range words {
			if strings.Contains(text, word) {
				return true
			}
		}
		return false
	}
	r.individual = r.individual || has("individual")
	switch {
	case has("team") && !has("individual"):
		return l.refuse("trf-teams")
	case has("baku", "accelerat"):
		return l.refuse("trf-acceleration")
	case has("burstein", "dubov", "knock", "scheveningen", "schiller", "doubleswiss", "double swiss"):
		return l.refuse("trf-system")
	case has("robin", "berger") && !r.systemIsCoded:
		if r.Tournament.System = pairing.RoundRobin; has("double") {
			r.cycles = 2
		}
	}
	return nil
}

func (r *reader) readCodedType(l line) error {
	r.systemIsCoded, r.individual = true, true
	switch code := strings.ToUpper(l.value()); code {
	case "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026":
		r.Tournament.System = pairing.Swiss
	case "BERGER_ROUNDROBIN", "FIDE_ROUNDROBIN":
		r.Tournament.System = pairing.RoundRobin
	case "BERGER_DOUBLEROUNDROBIN":
		r.Tournament.System, r.cycles = pairing.RoundRobin, 2
	default:
		if err := r.readType(l); err != nil {
			return err
		}
		return l.refuse("trf-system")
	}
	return nil
}

// readOptions reads the side of the top seed in the first round, and JaVaFo's option "rank".
func (r *reader) readOptions(l line) error {
	for word := range strings.FieldsSeq(strings.ToLower(l.value())) {
		side := mancala.South
		switch word {
		case "rank":
			r.byRank = l
			continue
		case "b", "black1":
			side = mancala.North
		case "w", "white1":
		default:
			return badValue(l.at, word)
		}
		if r.sideLine != 0 && side != r.Tournament.FirstSide {
			return errConflict(l.at, r.sideLine)
		}
		r.Tournament.FirstSide, r.sideLine = side, l.at
	}
	return nil
}

// usualPoints has the names that the 162, XXS and BB lines give to results.
var usualPoints = map[string]float64{
	"W": 1, "D": 0.5, "L": 0, "A": 0, "Z": 0, "P": 1, "X": 0.5,
	"WW": 1, "BW": 1, "WD": 0.5, "BD": 0.5, "WL": 0, "BL": 0, "ZPB": 0, "HPB": 0.5, "FPB": 1, "PAB": 1, "FW": 1, "FL": 0,
	"BBW": 1, "BBD": 0.5, "BBL": 0, "BBZ": 0, "BBF": 0, "BBU": 1,
}

func hasUsualPoints(l line) bool {
	fields := strings.Fields(strings.ToUpper(strings.ReplaceAll(l.value(), "=", " ")))
	if strings.HasPrefix(l.code(), "BB") {
		fields = append([]string{l.code()}, fields...)
	}
	for ; len(fields) > 1; fields = fields[2:] {
		usual, known := usualPoints[fields[0]]
		if points, ok := parsePoints(fields[1]); !known || !ok || points != usual {
			return false
		}
	}
	return len(fields) == 0
}

// headerCodes are the lines that Sower writes about a tournament, in order.
var headerCodes = []string{"012", "022", "042", "062", "092", "102", "XXR", "XXC"}

// sameAs gives the line of headerCodes that says the same as one of TRF25.
var sameAs = map[string]string{"142": "XXR", "152": "XXC", "192": "092"}

// headerLines returns the value of each of headerCodes. The system is in 092 alone, since
// bbpPairings refuses a 192 line that names a round robin.
func headerLines(t *pairing.Tournament) map[string]string {
	values := map[string]string{
		"012": t.Name, "022": t.Place, "042": strings.ReplaceAll(t.Date, "-", "/"), "062": strconv.Itoa(len(t.Players)),
		"092": "Individual: Swiss-System", "102": t.Arbiter, "XXC": "white1",
	}
	if t.System == pairing.RoundRobin {
		values["092"] = "Individual: Round Robin"
	}
	if t.Rounds > 0 {
		values["XXR"] = strconv.Itoa(t.Rounds)
	}
	if t.FirstSide == mancala.North {
		values["XXC"] = "black1"
	}
	return values
}
