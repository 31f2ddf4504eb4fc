package events_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/sower/sower/internal/app/events" //nolint:revive // its constants fill every line
	"github.com/sower/sower/internal/pairing"
)

func TestPairingsByHandLeaveNobodyOut(t *testing.T) {
	for _, c := range []struct {
		name   string
		change func(*desk)
		want   string
	}{
		{"none", func(*desk) {}, "1-4 5-2 3-6 7:bye"},
		{"sides exchanged", func(d *desk) { d.take(Seat, Target{Round: 1, Player: 2, Opponent: 5}) }, "1-4 2-5 3-6 7:bye"},
		{"two boards", func(d *desk) { d.take(Seat, Target{Round: 1, Player: 1, Opponent: 6}) }, "1-6 5-2 3-4 7:bye"},
		{"the bye plays", func(d *desk) { d.take(Seat, Target{Round: 1, Player: 7, Opponent: 2}) }, "1-4 7-2 3-6 5:bye"},
		{"one is excused", func(d *desk) { d.take(GiveBye, Target{Round: 1, Player: 5, Bye: pairing.HalfBye}) }, "1-4 7-2 3-6 5:half-bye"},
		{"two are excused", func(d *desk) {
			d.take(GiveBye, Target{Round: 1, Player: 5, Bye: pairing.Absent})
			d.take(GiveBye, Target{Round: 1, Player: 1, Bye: pairing.Absent})
		}, "7-2 3-6 1:absent 4:bye 5:absent"},
		{"two without an opponent meet", func(d *desk) {
			d.record(1, 1, 0, NorthAbsent)
			d.record(1, 3, 0, SouthAbsent)
			d.take(Seat, Target{Round: 1, Player: 1, Opponent: 6})
		}, "1-6 5-2 3:absent 4:absent 7:bye"},
		{"a late entrant", func(d *desk) {
			check(t, d.ask(StepRequest{Kind: Add, Entrant: &pairing.Entrant{Name: "Late"}}))
			d.take(Seat, Target{Round: 1, Player: 8, Opponent: 7})
		}, "1-4 5-2 3-6 8-7"},
	} {
		d := newDesk(t, Setup{}, numbered(7))
		d.pair()
		c.change(d)
		equal(t, c.name, d.round(1), c.want)
	}
}

func TestLateEntriesWithdrawalsByesAndACorrection(t *testing.T) {
	d := newDesk(t, Setup{Rounds: 3}, numbered(6))
	d.pair()
	wantCode(t, d.try(Pair, Target{Round: 2}), "round-unfinished")
	d.favouritesWin()
	wantCode(t, d.try(Seat, Target{Round: 1, Player: 1, Opponent: 2}), "board-has-result")
	wantCode(t, d.try(Remove, Target{Player: 1}), "player-has-played")
	wantCode(t, d.try(Record, Target{Round: 1, Player: 1, Opponent: 2, Result: Draw}), "pair-changed")
	wantCode(t, d.ask(StepRequest{Kind: Add, Entrant: &pairing.Entrant{Name: " p1 ", Rating: 2999}}), "player-entered")
	wantCode(t, d.ask(StepRequest{Kind: SetUp, Setup: &Setup{Name: "Cup", System: pairing.RoundRobin}}), "event-begun")

	check(t, d.ask(StepRequest{Kind: Add, Players: "Name;Rating\nStrong;3500"}))
	equal(t, "the late entrant's number", d.Players[0].ID, 7)
	d.take(Withdraw, Target{Player: 6})
	d.take(GiveBye, Target{Round: 2, Player: 3, Bye: pairing.HalfBye})
	d.pair()
	equal(t, "round 2", d.round(2), "2-1 4-7 3:half-bye 5:bye 6:absent")
	d.record(1, 1, 0, NorthWins)
	equal(t, "round 2 after a correction", d.round(2), "2-1 4-7 3:half-bye 5:bye 6:absent")
	d.favouritesWin()
	equal(t, "the standings", d.Standings[0].Player, 4)
	d.take(Reenter, Target{Player: 6})
	d.pair()
	d.favouritesWin()
	wantCode(t, d.try(Pair, Target{Round: 4}), "no-rounds-left")
	equal(t, "finished", d.Finished, true)
	wantCode(t, d.ask(StepRequest{Kind: SetUp, Setup: &Setup{Name: "Cup", Rounds: 2}}), "event-number")
}

func TestAMatchIsDecidedOnceItsOpenGamesCannotChangeIt(t *testing.T) {
	for games, want := range map[string]Result{
		"south south": "", "south south south": SouthWins, "draw north north draw": NorthWins, "south draw south": "",
		"south north draw north south": Draw, "north-absent": NorthAbsent, "south south south-absent": NorthWins, "south both-absent": SouthWins,
	} {
		d := newDesk(t, Setup{Games: 5}, numbered(2))
		d.pair()
		for i, result := range strings.Fields(games) {
			d.record(1, 1, i+1, Result(result))
		}
		equal(t, games, d.Rounds[0].Boards[0].Result, want)
		d.record(1, 1, 0, Draw)
		equal(t, games+", and then a draw for the match", fmt.Sprint(d.table(), d.Rounds[0].Boards[0].Score), "1:0.5 2:0.5[0 0]")
	}
}

func TestAResultDoesNotReplaceOneThatItsArbiterHasNotSeen(t *testing.T) {
	d := newDesk(t, Setup{Games: 3}, numbered(4))
	d.pair()
	tap := func(game int, was, result Result) error {
		return d.ask(StepRequest{Kind: Record, Was: &was, Target: Target{Round: 1, Player: 4, Opponent: 2, Game: game, Result: result}})
	}
	d.record(1, 2, 0, Draw)
	err := tap(0, "", SouthWins)
	wantCode(t, err, "result-changed")
	equal(t, "the board is named", strings.Contains(err.Error(), "board 2 of round 1, P4 – P2"), true)
	wantCode(t, tap(0, SouthWins, NorthWins), "result-changed")
	wantCode(t, tap(1, "", Draw), "result-changed")
	equal(t, "after the refusals", d.look().round(1), "1-3 4-2=draw")

	check(t, tap(1, Draw, SouthWins))
	wantCode(t, tap(1, "", NorthWins), "result-changed")
	check(t, tap(2, "", SouthWins))
	check(t, tap(0, "", SouthWins))
	equal(t, "the same result keeps the games", fmt.Sprint(d.Rounds[0].Boards[1].Games), "[south south ]")
	check(t, tap(0, SouthWins, ""))

	d.take(Seat, Target{Round: 1, Player: 4, Opponent: 1})
	err = tap(0, "", Draw)
	wantCode(t, err, "pair-changed")
	equal(t, "the players are named", strings.Contains(err.Error(), "P4 – P2"), true)
}

func TestARoundRobinHasEveryPairOnceAndForfeitsForWhoeverLeaves(t *testing.T) {
	d := newDesk(t, Setup{System: pairing.RoundRobin}, numbered(5))
	d.pair()
	d.favouritesWin()
	wantCode(t, d.ask(StepRequest{Kind: Add, Players: "Ama\nKofi"}), "round-robin-begun")
	check(t, d.ask(StepRequest{Kind: Add, Players: "Ama"}))
	d.take(Seat, Target{Round: 1, Player: 1, Opponent: 6})
	d.favouritesWin()
	d.take(Withdraw, Target{Player: 2})
	met := map[[2]int]bool{}
	for !d.Finished {
		d.pair()
		d.favouritesWin()
	}
	for _, round := range d.Rounds {
		for _, b := range round.Boards {
			met[[2]int{min(b.South, b.North), max(b.South, b.North)}] = true
		}
	}
	equal(t, "pairs", len(met), 15)
	equal(t, "the standings", d.table(), "1:5 3:4 4:3 2:1 5:1 6:1")
}

func TestARoundSaysWhyAPlayerHasNoBoard(t *testing.T) {
	d := newDesk(t, Setup{}, numbered(4))
	d.take(Withdraw, Target{Player: 3})
	d.take(GiveBye, Target{Round: 1, Player: 4, Bye: pairing.Absent})
	d.pair()
	d.take(Reenter, Target{Player: 3})
	d.take(Withdraw, Target{Player: 4})
	check(t, d.ask(StepRequest{Kind: Add, Players: "Ama"}))
	equal(t, "a Swiss", fmt.Sprint(d.Rounds[0].Byes), "[{1 3 absent withdrawn} {1 4 absent } {1 5 absent not-yet-in}]")

	d = newDesk(t, Setup{System: pairing.RoundRobin}, numbered(3))
	d.pair()
	equal(t, "a round robin", fmt.Sprint(d.Rounds[0].Byes), "[{1 1 absent resting}]")
	d.take(Seat, Target{Round: 1, Player: 1, Opponent: 2})
	equal(t, "after a pairing by hand", fmt.Sprint(d.Rounds[0].Byes), "[{1 3 absent resting}]")
}

func TestTablesByCategoryAndTeam(t *testing.T) {
	d := newDesk(t, Setup{System: pairing.RoundRobin, TeamSize: 2}, `Name,Rating,Club,Group,Sex
A,6,Red,U12,m
B,5,Blue,U8,f
C,4,blue,u12,f
D,3,Blue,U8,f
E,2,Red,U12,m
F,1,,,`)
	for !d.Finished {
		d.pair()
		d.favouritesWin()
	}
	equal(t, "categories", fmt.Sprint(d.Categories), "[{ f [{2 1} {3 2} {4 3}]} { m [{1 1} {5 2}]} {U8  [{2 1} {4 2}]} {U12  [{1 1} {3 2} {5 3}]} {u12 f [{3 1}]}]")
	equal(t, "teams", fmt.Sprint(d.Teams), "[{1 Blue 7 5 [2 3]} {2 Red 6 6 [1 5]}]")
}

// randomStep may be refused.
func (d *desk) randomStep(random *rand.Rand) error {
	player := func() int { return d.Players[random.IntN(len(d.Players))].ID }
	round := 1 + random.IntN(d.Paired+1)
	switch choice := random.IntN(12); {
	case choice == 0:
		return d.ask(StepRequest{Kind: Add, Entrant: &pairing.Entrant{Name: fmt.Sprint("Late ", random.Int()), Rating: 2990 + random.IntN(10)}})
	case choice == 1 && len(d.Players) > 3:
		return d.try([]Kind{Withdraw, Reenter, Remove}[random.IntN(3)], Target{Player: player()})
	case choice == 2:
		return d.try(GiveBye, Target{Round: round, Player: player(), Bye: []pairing.Outcome{pairing.HalfBye, pairing.Absent, pairing.Bye, ""}[random.IntN(4)]})
	case choice <= 4:
		return d.try(Seat, Target{Round: d.Paired, Player: player(), Opponent: player()})
	case choice <= 6 && round <= d.Paired && len(d.Rounds[round-1].Boards) > 0:
		b := d.Rounds[round-1].Boards[random.IntN(len(d.Rounds[round-1].Boards))]
		return d.try(Record, Target{Round: round, Player: b.South, Opponent: b.North, Result: []Result{Draw, NorthWins, SouthAbsent, NeitherThere}[random.IntN(4)]})
	}
	open := slices.IndexFunc(d.Rounds, func(r Round) bool { return !r.Finished })
	if open < 0 {
		return d.try(Pair, Target{Round: d.Paired + 1})
	}
	d.record(open+1, 1+slices.IndexFunc(d.Rounds[open].Boards, func(b BoardView) bool { return b.Result == "" }), 0, SouthWins)
	return nil
}

func TestAnyStepsCanBeUndoneAndNoneLeavesTheEventStuck(t *testing.T) {
	content := func(d *desk) []any { return []any{d.Players, d.Rounds, d.Tables} }
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := newDesk(t, Setup{Rounds: 6, System: []pairing.System{pairing.Swiss, pairing.RoundRobin}[seed%2]}, numbered(3+random.IntN(6)))
		history := [][]any{content(d)}
		for len(history) < 60 {
			if d.randomStep(random) == nil {
				history = append(history, content(d))
			}
		}
		for i := len(history) - 2; i >= 0; i-- {
			if d.undo(); !reflect.DeepEqual(content(d), history[i]) {
				t.Fatalf("seed %d: undoing step %d gave %v, not %v", seed, i+1, content(d), history[i])
			}
		}
		for d.Redo != nil {
			d.redo()
		}
		equal(t, "redone", reflect.DeepEqual(content(d), history[len(history)-1]), true)

		check(t, newDesk(t, Setup{}, "").load(d.export("trf")))
		for _, p := range d.Players {
			d.take(Reenter, Target{Player: p.ID})
			for _, bye := range p.Byes {
				d.take(GiveBye, Target{Round: bye.Round, Player: p.ID})
			}
		}
		for d.Paired < d.Planned {
			if d.Paired > 0 {
				d.favouritesWin()
			}
			d.pair()
		}
		for number, round := range d.Rounds {
			equal(t, fmt.Sprint("seed ", seed, ": places in round ", number+1), 2*len(round.Boards)+len(round.Byes), len(d.Players))
		}
	}
}

func TestARepeatedRequestActsOnce(t *testing.T) {
	d := newDesk(t, Setup{}, numbered(4))
	late := StepRequest{Key: "late", Kind: Add, Players: "Ama"}
	check(t, d.ask(late))
	check(t, d.ask(late))
	undo := UndoRequest{ID: d.ID, Step: d.Undo.Key}
	for range 2 {
		check(t, d.show(d.service.Undo(t.Context(), owner, undo)))
		check(t, d.ask(late))
		equal(t, "players", d.Entered, 4)
	}
	d.pair()
	wantCode(t, d.try(Pair, Target{Round: 1}), "stale-event")
	wantCode(t, errorOf(d.service.Redo(t.Context(), owner, undo)), "stale-event")
	wantCode(t, d.service.Purge(t.Context(), owner, d.ID), "stale-event")
	d.take(Delete, Target{})
	check(t, d.service.Purge(t.Context(), owner, d.ID))
	for range 2 {
		d.create(CreateRequest{Key: "once"})
	}
	list, err := d.service.List(t.Context(), owner)
	check(t, err)
	equal(t, "events", len(list.Events), 1)
}

func TestBadSetupsAreRefusedWithTheirCause(t *testing.T) {
	d := newDesk(t, Setup{}, numbered(101))
	for code, setups := range map[string][]Setup{
		"name-needed":          {{Name: " \u200b"}},
		"text-too-long":        {{Name: strings.Repeat("é", 101)}},
		"event-number":         {{Name: "a", Rounds: 100}, {Name: "a", Games: -1}, {Name: "a", Cycles: 5}, {Name: "a", TeamSize: 21}},
		"bad-field":            {{Name: "a", Date: "1/2/2027"}, {Name: "a", TieBreaks: []pairing.TieBreak{pairing.Wins, pairing.Wins}}, {Name: "a", System: "cup"}},
		"round-robin-too-long": {{Name: "a", System: pairing.RoundRobin}},
		"event-needs-host":     {{Name: "a", Online: &Online{}}},
	} {
		for _, setup := range setups {
			wantCode(t, d.ask(StepRequest{Kind: SetUp, Setup: &setup}), code)
		}
	}
	wantCode(t, errorOf(d.service.Create(t.Context(), owner, CreateRequest{Setup: Setup{Name: "a"}, Players: numbered(MaxPlayers + 1)})), "event-full")
}

func TestAnEventGoesOnFromItsTRFAndItsNamesStayText(t *testing.T) {
	d := newDesk(t, Setup{}, "Name,Club\n=SUM(A1),@home\nӘсел,\n\"Doe, J\",\nKofi,\nYaw,")
	d.pair()
	d.record(1, 1, 0, NorthAbsent)
	d.record(1, 2, 0, Draw)
	d.take(GiveBye, Target{Round: 2, Player: 4, Bye: pairing.HalfBye})
	other := newDesk(t, Setup{}, "")
	check(t, other.load(d.export("trf")))
	d.pair()
	other.pair()
	for _, format := range []string{"standings", "pairings", "teams"} {
		if text := d.export(format); text != other.export(format) || !strings.Contains(text, "'=SUM(A1)") || strings.Contains(text, ",=") || strings.Contains(text, ",@") {
			t.Errorf("the %s are\n%s\nand after TRF\n%s", format, text, other.export(format))
		}
	}
}

func TestTheGamesInARoundCanChangeUntilOneIsEntered(t *testing.T) {
	d := newDesk(t, Setup{}, numbered(4))
	d.pair()
	d.favouritesWin()
	check(t, d.load(d.export("trf")))
	d.pair()
	check(t, d.ask(StepRequest{Kind: SetUp, Setup: &Setup{Name: "Cup", Games: 5}}))
	d.record(2, 1, 5, Draw)
	equal(t, "the results", fmt.Sprint(d.round(1), d.Rounds[1].Boards[0].Games), "1-3=south 4-2=north[    draw]")
	wantCode(t, d.ask(StepRequest{Kind: SetUp, Setup: &Setup{Name: "Cup", Games: 3}}), "event-begun")
}

func TestAFileMovesAnEventBetweenDevicesAndLosesNoStep(t *testing.T) {
	phone, laptop := newDesk(t, Setup{}, numbered(4)), newDesk(t, Setup{}, "")
	early := phone.export("event")
	check(t, laptop.load(early))
	laptop.pair()
	check(t, phone.load(laptop.export("event")))
	equal(t, "a later copy is taken", phone.KeptNewer, false)
	check(t, phone.load(early))
	equal(t, "an earlier one is not", phone.KeptNewer, true)
	equal(t, "the same event, gone further", fmt.Sprint(phone.ID, phone.Paired), fmt.Sprint(laptop.ID, 1))

	phone.record(1, 1, 0, Draw)
	laptop.record(1, 2, 0, Draw)
	for range 2 {
		check(t, phone.load(laptop.export("event")))
	}
	list, err := phone.service.List(t.Context(), owner)
	check(t, err)
	equal(t, "both ways are kept", fmt.Sprint(len(list.Events), ": ", phone.round(1)), "2: 1-3 4-2=draw")

	wantCode(t, phone.load(strings.Replace(early, `"version":1`, `"version":2`, 1)), "event-newer")
	wantCode(t, phone.load(early[:len(early)/2]), "event-damaged")
	wantCode(t, phone.load(strings.Replace(laptop.export("event"), `"south":1,`, `"south":4,`, 1)), "event-damaged")
}

func TestVersion1Opens(t *testing.T) {
	file, err := os.ReadFile("testdata/v1/event.json")
	check(t, err)
	d := newDesk(t, Setup{}, "")
	check(t, d.load(string(file)))
	equal(t, "the rounds", d.round(1)+" / "+d.round(2), "4-1=draw 5-2=south-absent 3:bye 7:absent / 1-3 7-4 2:half-bye 5:absent")
	equal(t, "the last steps", d.Undo.Text+" / "+d.Redo.Text, "bringing back Inés / the result of Ama – Kofi in round 2")
}

func FuzzImport(f *testing.F) {
	file, err := os.ReadFile("testdata/v1/event.json")
	check(f, err)
	f.Add(string(file))
	f.Fuzz(func(t *testing.T, file string) {
		if d := newDesk(t, Setup{}, ""); d.load(file) == nil {
			d.export("standings")
			_ = d.try(Pair, Target{Round: d.Paired + 1}) // it may be refused, but must not crash
		}
	})
}

// BenchmarkAResult is one tap in the last of nine rounds, with the answer.
func BenchmarkAResult(b *testing.B) {
	for _, players := range []int{24, 240, 1000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			d := newDesk(b, Setup{Rounds: 9}, numbered(players))
			for d.pair(); d.Paired < 9; d.pair() {
				d.favouritesWin()
			}
			for b.ReportAllocs(); b.Loop(); {
				d.record(9, 1, 0, Draw)
			}
			b.ReportMetric(float64(len(d.export("event"))), "bytes-stored")
		})
	}
}
