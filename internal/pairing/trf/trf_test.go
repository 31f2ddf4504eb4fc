package trf_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const sample = `012 Spring Cup
032 GHA
042 2027/05/03
XXR 4
001    1 wWFM Mensah, Ama                       1800 GHA    12345678 2001/02/03  1.5    1     2 b 1  0000 - H
001    2 m    Сейітов Ерлан                     1700 KAZ                         0.0    3     1 w 0     3 b -
001    3      José                                                               2.0    2  0000 - U     2 w +
`

func game(opponent int, side mancala.Side, outcome pairing.Outcome) pairing.Result {
	return pairing.Result{Opponent: opponent, Side: side, Outcome: outcome}
}

func sampleEvent() *pairing.Tournament {
	return &pairing.Tournament{Name: "Spring Cup", Date: "2027-05-03", System: pairing.Swiss, Rounds: 4, FirstSide: mancala.North, Players: []pairing.Player{
		{Entrant: pairing.Entrant{Name: "Mensah, Ama", Rating: 1800, Sex: "f"}, Results: []pairing.Result{game(2, mancala.North, pairing.Win), {Outcome: pairing.HalfBye}}},
		{Entrant: pairing.Entrant{Name: "Сейітов Ерлан", Rating: 1700, Sex: "m"}, Results: []pairing.Result{game(1, mancala.South, pairing.Loss), game(3, mancala.North, pairing.ForfeitLoss)}},
		{Entrant: pairing.Entrant{Name: "José"}, Results: []pairing.Result{{Outcome: pairing.Bye}, game(2, mancala.South, pairing.ForfeitWin)}},
	}}
}

func edited(changes ...string) string { return strings.NewReplacer(changes...).Replace(sample) }

func parse(t *testing.T, text string) *trf.File {
	t.Helper()
	file, err := trf.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file
}

func written(t *testing.T, file *trf.File) string {
	t.Helper()
	var text strings.Builder
	if err := file.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestOtherProgramsFormsAreRead(t *testing.T) {
	for name, text := range map[string]string{
		"plain":                sample,
		"bare CR":              edited("\n", "\r"),
		"Windows":              "\ufeff" + edited("\n", "   \r\n\r\n") + "\x1a",
		"unrated, lower case":  edited("2 b 1", "2 B w", "1 w 0", "1 w l", "- H", "- h", "- U", "- u"),
		"Lichess":              edited("0000 -", "      ", "2027/05/03", "May 3, 2027") + "092 Individual: Swiss-System\nXXC black1",
		"TRF25":                edited("XXR", "142", "  0000 - H", "") + "152 B\n192 FIDE_DUTCH_2025\n162  W 1.0    D 0.5    L 0.0\n240 H 002    1",
		"usual points":         sample + "XXS WW=1 BD=0.5\nBBU  1.0\nXXA    1  0.0  0.0",
		"padded in bytes":      edited("Ерлан"+strings.Repeat(" ", 12), "Ерлан", "José ", "José"),
		"accents apart":        edited("é", "e\u0301", "й", "и\u0306"),
		"non-breaking spaces":  edited("  ", " \u00a0"),
		"no points":            edited(" 1.5 ", "     "),
		"decimal comma":        edited("1.5", "1,5"),
		"forfeit with no side": edited("3 b -", "3 - -"),
		"filled to the end":    edited("- H\n", "- H  0000 - Z\n", "b -\n", "b -  0000 - Z\n", "w +\n", "w +  0000 - Z\n"),
		"rounds by dates":      edited("XXR 4", "132"+strings.Repeat(" ", 86)+strings.Repeat("  27/05/03", 4)),
	} {
		if got, err := trf.Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, sampleEvent()) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAGameWithNoResultIsPending(t *testing.T) {
	for _, mark := range []string{"", " *", " Z"} {
		players := parse(t, edited("b -\n", "b"+mark+"\n", "w +", "w"+mark, "2.0", "1.0")).Tournament.Players
		if players[1].Results[1] != game(3, mancala.North, pairing.Pending) || players[2].Results[1] != game(2, mancala.South, pairing.Pending) {
			t.Errorf("%q: got %+v", mark, players)
		}
	}
}

func TestByesToCome(t *testing.T) {
	file := parse(t, edited("- H\n", "- H  0000 - F\n")+"XXZ 2\n240 H 004    3")
	players := file.Tournament.Players
	if players[0].Results[2].Outcome != pairing.FullBye || players[1].Results[2].Outcome != pairing.Absent || len(players[2].Results) != 2 ||
		!reflect.DeepEqual(file.LaterByes, map[trf.Slot]pairing.Outcome{{Player: 3, Round: 4}: pairing.HalfBye}) {
		t.Errorf("got %+v and %v", players, file.LaterByes)
	}
	if again := parse(t, written(t, file)); !reflect.DeepEqual(again.Tournament, file.Tournament) || !reflect.DeepEqual(again.LaterByes, file.LaterByes) {
		t.Errorf("saving gave %+v and %v", again.Tournament, again.LaterByes)
	}
}

func TestTeamsOfAnIndividualEventAreClubs(t *testing.T) {
	players := parse(t, sample+fmt.Sprintf("092 Individual: Swiss-System\n013 %-32s   1    3", "Accra")).Tournament.Players
	if players[0].Club != "Accra" || players[1].Club != "" || players[2].Club != "Accra" {
		t.Errorf("got %+v", players)
	}
}

func TestFaultsAreRefused(t *testing.T) {
	for _, c := range []struct{ text, code, line string }{
		{"Name,Rating\nAma,1500", "trf-no-players", ""},
		{strings.Repeat("x", 70_000), "trf-limits", ""},
		{strings.Repeat("\n", 100_001), "trf-limits", ""},
		{strings.Repeat("001    1\n", 10_001), "trf-limits", ""},
		{edited("Ama ", "Ama"), "trf-columns", "5"},
		{edited("Ama ", "Ama\t"), "trf-columns", "5"},
		{"001    1      Ama          1500", "trf-columns", "1"},
		{edited("1700", "17o0"), "trf-value", "6"},
		{edited("XXR 4", "XXR 100"), "trf-value", "4"},
		{sample + "XXZ 4", "trf-value", "8"},
		{edited("2 b 1", "2 b 7"), "trf-result", "5"},
		{edited("001    3", "001    2"), "trf-number-twice", "7"},
		{edited("001    3", "001    4"), "trf-number-missing", ""},
		{edited("2 b 1", "3 b 1"), "trf-opponent", "5"},
		{edited("2 b 1", "9 b 1"), "trf-opponent", "5"},
		{edited("2 b 1", "1 b 1"), "trf-opponent", "5"},
		{edited("2 b 1", "2 w 1"), "trf-sides", "5"},
		{edited("1 w 0", "1 w 1"), "trf-results-differ", "5"},
		{edited("2.0", "6.0"), "trf-points", "7"},
		{edited("XXR 4", "XXR 1"), "trf-rounds", "4"},
		{sample + "142 5", "trf-conflict", "8"},
		{sample + "240 Z 001    1", "trf-conflict", "8"},
		{sample + "162  W 3.0    D 1.0", "trf-point-system", "8"},
		{sample + "BBU  0.5", "trf-point-system", "8"},
		{sample + "XXS PAB=0", "trf-point-system", "8"},
		{sample + "XXA    1  1.0", "trf-acceleration", "8"},
		{sample + "192 FIDE_DUTCH_2025_BAKU", "trf-acceleration", "8"},
		{sample + "XXP 1 3", "trf-forbidden-pairs", "8"},
		{sample + "013 Accra", "trf-teams", "8"},
		{sample + "092 Team: Swiss-System", "trf-teams", "8"},
		{sample + "192 FIDE_DUBOV", "trf-system", "8"},
		{sample + "### Sower/2 club 1 Accra", "trf-newer", "8"},
	} {
		_, err := trf.Read(strings.NewReader(c.text))
		if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != c.code || coded.Values()["line"] != c.line || strings.Contains(err.Error(), "error.") {
			t.Errorf("got %v, want %s in line %q", err, c.code, c.line)
		}
	}
}

// fullEvent has everything that needs a note.
func fullEvent() *pairing.Tournament {
	event := sampleEvent()
	event.System, event.Place, event.Arbiter = pairing.RoundRobin, "Accra", "Efua Owusu"
	players := event.Players
	players[0].Name, players[0].Club, players[0].Group = "María de los Ángeles Fernández de Córdoba y Núñez", "Школа № 5", "U12"
	players[1].Results[1].Outcome, players[2].Results[1].Outcome = pairing.Pending, pairing.Pending
	players[2].Results = append(players[2].Results, pairing.Result{Outcome: pairing.Absent})
	return event
}

func TestATournamentSurvivesItsFile(t *testing.T) {
	allAbsent := sampleEvent()
	for i := range allAbsent.Players {
		allAbsent.Players[i].Results = append(allAbsent.Players[i].Results, pairing.Result{Outcome: pairing.Absent})
	}
	for _, event := range []*pairing.Tournament{sampleEvent(), fullEvent(), allAbsent} {
		if got := parse(t, written(t, &trf.File{Tournament: event})).Tournament; !reflect.DeepEqual(got, event) {
			t.Errorf("got %+v, want %+v", got, event)
		}
	}
}

func TestNotesOfVersion1AreRead(t *testing.T) {
	text := edited("Mensah, Ama"+strings.Repeat(" ", 22), "María de los Ángeles Fernández de", "w +", "w -", "2.0", "1.0") +
		"092 Individual: Round Robin\n022 Accra\n102 Efua Owusu\nXXZ 3\n### Sower/1 name 1 María de los Ángeles Fernández de Córdoba y Núñez\n" +
		"### Sower/1 club 1 Школа № 5\n### Sower/1 group 1 U12\n### Sower/1 pending 2 2\n"
	for _, space := range []string{" ", "\u00a0"} {
		if got := parse(t, strings.ReplaceAll(text, " ", space)).Tournament; !reflect.DeepEqual(got, fullEvent()) {
			t.Errorf("with %q: got %+v", space, got)
		}
	}
}

func TestEditedColumnsOutweighNotes(t *testing.T) {
	text := strings.NewReplacer("3 b -", "3 b 0", "2 w -", "2 w 1", " 1.0 ", " 2.0 ", "w    María", "w    Marta").Replace(written(t, &trf.File{Tournament: fullEvent()}))
	if players := parse(t, text).Tournament.Players; players[0].Name != "Marta de los Ángeles Fernández de" || players[2].Results[1].Outcome != pairing.Win {
		t.Errorf("got %+v", players)
	}
}

func TestOddTextsStayInTheirPlace(t *testing.T) {
	event := sampleEvent()
	event.Name, event.Players[0].Name, event.Players[0].Club = "Cup\nXXR 9", "Ama\r\n001\t\x1b\u202e\u2028B\xff", "A\n001"
	got := parse(t, written(t, &trf.File{Tournament: event})).Tournament
	if first := got.Players[0]; got.Name != "Cup XXR 9" || first.Name != "Ama 001 B\ufffd" || first.Club != "A 001" || first.Rating != 1800 {
		t.Errorf("got %+v", got)
	}
	event.Players[0].Rating = 10_000
	if err := trf.Write(&strings.Builder{}, event); err == nil {
		t.Error("a rating of five digits was written")
	}
}

func TestSavingKeepsWhatSowerDoesNotUse(t *testing.T) {
	text := edited("2 b 1", "2 b W", "1 w 0", "1 w L", "XXR 4", "142 4\n### a remark", "1.5    1", "1.5    2", "2.0    2", "2.0    1") + "GHA    1 national rating\n"
	file := parse(t, text)
	if got := strings.ReplaceAll(written(t, file), "\r", ""); got != text {
		t.Errorf("got\n%swant\n%s", got, text)
	}
	file.Tournament.Rounds, file.Tournament.Name, file.Tournament.Players[0].Rating = 5, "Autumn Cup", 950
	want := strings.NewReplacer("142 4\n### a remark", "### a remark\nXXR 5", "Spring", "Autumn", "1800", " 950").Replace(text)
	if got := strings.ReplaceAll(written(t, file), "\r", ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func FuzzRead(f *testing.F) {
	var text strings.Builder
	if err := trf.Write(&text, fullEvent()); err != nil {
		f.Fatal(err)
	}
	f.Add(text.String())
	f.Add(sample + "XXZ 1\n240 H 004    2\n152 W\n162  W 1.0")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := trf.Parse(strings.NewReader(text))
		if err != nil {
			if _, coded := errors.AsType[i18n.Coded](err); !coded {
				t.Fatal(err)
			}
			return
		}
		for _, saved := range []*trf.File{file, {Tournament: file.Tournament}} {
			if got := parse(t, written(t, saved)).Tournament; !reflect.DeepEqual(got, file.Tournament) {
				t.Fatalf("got %+v, want %+v", got, file.Tournament)
			}
		}
	})
}
