package events_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
)

var owner = model.Caller{Role: model.Owner, Lang: i18n.English}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code || strings.ContainsAny(err.Error(), "{}") || strings.Contains(err.Error(), "advice.") {
		t.Fatalf("got the error %v, want %s", err, code)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// desk is an arbiter with one event, as it was last answered.
type desk struct {
	events.View
	t       testing.TB
	service *events.Service
	caller  model.Caller
}

// numbered is a list of players whose names, IDs and starting numbers agree.
func numbered(players int) string {
	list := "Name,Rating\n"
	for i := 1; i <= players; i++ {
		list += fmt.Sprintf("P%d,%d\n", i, 3000-i)
	}
	return list
}

func newDesk(t testing.TB, setup events.Setup, players string) *desk {
	t.Helper()
	d := &desk{t: t, service: events.New(memory.New()), caller: owner}
	d.create(events.CreateRequest{Setup: setup, Players: players})
	return d
}

func (d *desk) create(request events.CreateRequest) {
	d.t.Helper()
	request.Setup.Name, request.Setup.First = "Cup", "south"
	check(d.t, d.show(d.service.Create(d.t.Context(), d.caller, request)))
}

func (d *desk) show(view events.View, err error) error {
	if err == nil {
		d.View = view
	}
	return err
}

func (d *desk) look() *desk {
	d.t.Helper()
	check(d.t, d.show(d.service.Get(d.t.Context(), d.caller, d.ID)))
	return d
}

func (d *desk) ask(request events.StepRequest) error {
	request.ID = d.ID
	return d.show(d.service.Take(d.t.Context(), d.caller, request))
}

func (d *desk) try(kind events.Kind, target events.Target) error {
	return d.ask(events.StepRequest{Kind: kind, Target: target})
}

func (d *desk) take(kind events.Kind, target events.Target) {
	d.t.Helper()
	check(d.t, d.try(kind, target))
}

func (d *desk) pair() { d.t.Helper(); d.take(events.Pair, events.Target{Round: d.Paired + 1}) }

func (d *desk) record(round, board, game int, result events.Result) {
	d.t.Helper()
	b := d.Rounds[round-1].Boards[board-1]
	d.take(events.Record, events.Target{Round: round, Player: b.South, Opponent: b.North, Game: game, Result: result})
}

// favouritesWin gives each open board of the last round to the player with the lower ID.
func (d *desk) favouritesWin() {
	d.t.Helper()
	for i, b := range d.Rounds[d.Paired-1].Boards {
		if b.Result == "" {
			d.record(d.Paired, i+1, 0, map[bool]events.Result{true: events.SouthWins, false: events.NorthWins}[b.South < b.North])
		}
	}
}

func (d *desk) undo() {
	d.t.Helper()
	check(d.t, d.show(d.service.Undo(d.t.Context(), d.caller, events.UndoRequest{ID: d.ID, Step: d.Undo.Key})))
}

func (d *desk) redo() {
	d.t.Helper()
	check(d.t, d.show(d.service.Redo(d.t.Context(), d.caller, events.UndoRequest{ID: d.ID, Step: d.Redo.Key})))
}

// round writes one as "1-4 5-2=north 3:bye".
func (d *desk) round(number int) string {
	var parts []string
	for _, b := range d.Rounds[number-1].Boards {
		parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%d-%d=%s", b.South, b.North, b.Result), "="))
	}
	for _, bye := range d.Rounds[number-1].Byes {
		parts = append(parts, fmt.Sprintf("%d:%s", bye.Player, bye.Outcome))
	}
	return strings.Join(parts, " ")
}

// table writes the standings as "1:2 3:1.5".
func (d *desk) table() string {
	var rows []string
	for _, row := range d.Standings {
		rows = append(rows, fmt.Sprintf("%d:%g", row.Player, row.Points))
	}
	return strings.Join(rows, " ")
}

func (d *desk) export(format string) string {
	d.t.Helper()
	file, err := d.service.Export(d.t.Context(), d.caller, d.ID, format)
	check(d.t, err)
	var text strings.Builder
	check(d.t, file.Write(&text))
	return text.String()
}

func (d *desk) load(file string) error {
	return d.show(d.service.Import(d.t.Context(), d.caller, events.ImportRequest{File: strings.NewReader(file)}))
}
