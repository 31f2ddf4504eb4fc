package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// checkOutcomes reads each file, under named rules unless they are "". It wants the game's rules,
// moves, ending and winner with no warning, or after a "!" a part of the error.
func checkOutcomes(t *testing.T, rules string, cases map[string]string) {
	t.Helper()
	for file, want := range cases {
		reader := record.NewReader(strings.NewReader(file))
		if rules != "" {
			reader.SetDefaultRules(testkit.Rules(t, rules))
		}
		r, err := reader.Read()
		if part, refused := strings.CutPrefix(want, "!"); refused || err != nil {
			if !refused || err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%q: got the error %v, want %s", file, err, want)
			}
			continue
		}
		for _, r := range []*record.Record{r, read(t, written(t, r))} {
			game := r.Game()
			got := strings.TrimSpace(fmt.Sprint(game.Rules(), " ", mancala.FormatMoves(game.Moves()), " ", game.Ending(), " ", game.Winner()))
			if got != want || len(r.Warnings()) > 0 {
				t.Errorf("%q: got %s %v, want %s", file, got, r.Warnings(), want)
			}
		}
	}
}

func TestATitleThatGivesTheRulesOrTheStartIsUsedOrRefused(t *testing.T) {
	const game, oware = "\n[South \"a\"]\n1. A a", "\n[Variant \"oware\"]\n1. A a"
	checkOutcomes(t, "", map[string]string{
		"Mangala" + game:                       "mangala Aa",
		"Rules: Kalah" + game:                  "kalah Aa",
		"Правила: Калах" + game:                "kalah Aa",
		"Variant: kalah:seeds=5" + game:        "kalah:seeds=5 Aa",
		"Oware club night" + game:              "oware Aa",
		"Mangala" + oware:                      "oware Aa",
		"Won by 6 seeds" + oware:               "oware Aa",
		"Black's first win" + oware:            "oware Aa",
		"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S" + game: "oware Aa",
		"Bestemshe\n[White \"a\"]\n1. 21(6)":   "bestemshe B",
		"Mangala final" + game:                 `!"Mangala final" may mean other rules than oware`,
		"Awale" + game:                         `!"Awale" may mean other rules`,
		"Oware, 6 seeds" + game:                `!"seeds: 6" may mean other rules`,
		"Seeds: 6" + oware:                     `!"Seeds: 6" may mean other rules`,
		`[Event "Тогуз коргоол 2024"] A a`:     "!may mean other rules",
		"North to move" + game:                 `!"North to move" may mean another start`,
		"1-2-3-4-5-6-7-0-2-1-3-0-9-5-S" + game: "!may mean another start",
		"1 2 3 4 5 6 7 0 2 1 3 0 9 5 S" + game: "!may mean another start",
		"From 1-2-3-4-5-6-7-0-2-1-3-0" + oware: "!may mean another start",
	})
	checkOutcomes(t, "kalah:seeds=5", map[string]string{
		"Kalah" + game:        "kalah:seeds=5 Aa",
		"Mangala club" + game: "kalah:seeds=5 Aa",
		"Mangala" + game:      `!"Mangala" may mean other rules than kalah:seeds=5`,
	})
}

func TestOtherTagsMustAgreeWithTheGame(t *testing.T) {
	cases := map[string]string{}
	for _, tag := range []string{
		`Seeds "6"`, `Stones "six"`, `Seeds_Per_Pit "3"`, `Pits "7"`, `Houses "4"`, `Камни "6"`, `Rules "Kalah"`, `Rules "no grand slam"`,
		`Game "Mangala final"`, `Capture "1-2"`, `Majority "no"`, `Store "sown"`, `Handicap "2"`, `Turn "N"`, `ToMove "North"`, `First "Kofi"`,
		`Start "Black"`, `Turn "2"`, `Winner "North"`, `Winner "Kofi"`, `Winner "draw"`, `Loser "White"`, `Score "0-1"`, `Результат "Чёрные победили"`,
	} {
		name, value, _ := strings.Cut(strings.ReplaceAll(tag, `"`, ""), " ")
		cases[`[Variant "oware"] [North "Kofi"] [`+tag+`] 1. a b 1-0`] = `!"` + name + ": " + value + `"`
	}
	for _, tag := range []string{
		`Seeds "4"`, `Stones "48"`, `Pits "12"`, `Size "2x6"`, `Rules "Abapa"`, `Rules "Standard"`, `Game "Mancala"`, `Game "3"`, `Origin "Ghana"`,
		`End "15:30"`, `Start "14:30"`, `Handicap "0"`, `Turn "S"`, `First "White"`, `Winner "South"`, `Winner "Ama"`, `Loser "Kofi"`, `Score "1:0"`,
	} {
		cases[`[Variant "oware"] [North "Kofi"] [`+tag+`] 1. a b 1-0`] = "oware Ab resignation south"
	}
	cases[`[Varient "kalah"] A a`] = `!"Varient: kalah" may mean other rules`
	cases[`[Winner "North"] A a *`] = `!"Winner: North" disagrees with the result "*"`
	cases[`[SetUp "1"] A a`] = "!no FEN tag gives it"
	checkOutcomes(t, "", cases)
}

func TestATerminationIsReadInSixLanguages(t *testing.T) {
	const players = `[South "Ama Owusu"] [North "Kofi"] `
	cases := map[string]string{}
	for ending, phrases := range map[string]string{
		"resignation": `ama won by resignation|Ama Owusu wins|Kofi resigned|Black gave up|White by resignation|Resignation by Black|` +
			`Won by resignation of North|Black resigned, White wins|Las negras abandonan|Blancas ganan por abandono|Les noirs abandonnent|` +
			`Чёрные сдались|Победа белых|Қара берілді|Siyah terk etti`,
		"timeout": `South won on time|Black lost on time|Black forfeits on time|Negras pierden por tiempo|Les blancs gagnent au temps|` +
			`Чёрные просрочили время|Белые выиграли по времени|Қара уақыт бойынша жеңілді|Ақ уақыт бойынша жеңді|Beyaz zamandan kazandı`,
		"forfeit": `White won by forfeit|Неявка чёрных|Beyaz hükmen kazandı`,
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			tags := players + `[Termination "` + phrase + `"] `
			cases[tags+"F 1-0"], cases[tags+"F"] = "oware F "+ending+" south", "oware F "+ending+" south"
			for _, result := range []string{"0-1", "1/2-1/2", "*"} {
				cases[tags+"F "+result] = `!"` + phrase + `" disagrees with the result "` + result
			}
		}
	}
	for ending, phrases := range map[string]string{
		"resignation": "Resignation|resigned|Abandono|Abandon|Сдача|Берілді|Terk|Normal",
		"timeout":     "timeout|Time forfeit|Out of time|Tiempo|Temps écoulé|Время|Уақыт бітті|Süre bitti",
		"forfeit":     "Forfeit|Abandoned|Rules infraction|Forfait",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			cases[`[Termination "`+phrase+`"] F 0-1`] = "oware F " + ending + " north"
		}
	}
	cases[`[Termination "Storm"] F 1-0`] = `!the Termination "Storm" is not understood`
	cases[`[Termination "White never resigned"] F`] = "!is not understood"
	cases[`[Termination "Resignation"] F 1/2-1/2`] = "!disagrees"
	cases[`[Termination "Adjourned"] F`] = "oware F"
	cases[`[Termination "Партия отложена"] F`] = "oware F"
	checkOutcomes(t, "", cases)
}

// The release read these games without looking at such tags and titles, and wrote them out again.
func TestAnExportOpensWhateverItsTitleAndOtherTagsSay(t *testing.T) {
	const file = "%s\n\n[Variant \"Oware Abapa\"]\n[Event \"Kalah cup\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n[South \"?\"]\n[North \"?\"]\n" +
		"[Result \"*\"]\n[%s]\n\n1. A a *\n\n"
	for _, title := range []string{"Mangala", "1-2-3-4-5-6-7-0-2-1-3-0-9-5-S", "North to move"} {
		for _, tag := range []string{`Seeds "6"`, `Turn "N"`, `Winner "North"`, `Termination "Чёрные сдались"`} {
			want := fmt.Sprintf(file, title, tag)
			if r := read(t, want); written(t, r) != want || len(r.Warnings()) != 1 || r.Game().Over() {
				t.Errorf("got %v and\n%s", r.Warnings(), written(t, r))
			}
		}
	}
}
