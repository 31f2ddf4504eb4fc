package app_test

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
)

// withOldGame returns a device with one game, as the migration of a database of version 4 leaves it.
func withOldGame(t *testing.T, moves string) device {
	made, l, id := open(t), open(t), model.NewShortID()
	g := made.create("kalah", moves, person, easy)
	l.importText(strings.ReplaceAll(made.archive(), g.ID, id))
	l.tamper(id, func(item *model.Item) { item.Entry.AssignedID = true })
	return l
}

func TestGamesPlayedOnTwoDevicesStayApartHoweverAlike(t *testing.T) {
	for _, moves := range []string{"C", "CF", "CFb"} {
		fresh := open(t)
		fresh.create("kalah", moves, person, easy)
		for _, file := range []string{fresh.export(), fresh.archive(), withOldGame(t, moves).archive()} {
			withOldGame(t, "CF").wantImport(file, library.ImportTotals{Imported: 1})
		}
	}
}

func TestAGameThatTravelledWithoutItsIDIsStillOneGame(t *testing.T) {
	first, second := withOldGame(t, "CF"), open(t)
	second.wantImport(withoutIDs(first.export()), library.ImportTotals{Imported: 1})
	first.play(first.listed(1)[0].ID, "b")
	first.wantImport(second.archive(), duplicate)
	second.wantImport(first.archive(), updated)

	fresh, third := open(t), open(t)
	fresh.create("kalah", "CF", person, easy)
	third.wantImport(withoutIDs(fresh.export()), library.ImportTotals{Imported: 1})
	third.wantImport(fresh.export(), duplicate)
}
