package app_test

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
)

func computer(level string) model.Seat { return model.Seat{Player: level} }

func (l device) rating(id string) library.Rating {
	l.t.Helper()
	rating, err := l.Library.Rating(l.t.Context(), owner, "oware", id)
	check(l.t, err)
	return rating
}

// againstBot plays Oware against a bot, with some changes after a move by each side.
func (l device) againstBot(bot, changes string) string {
	l.t.Helper()
	return l.update(l.create("oware", "Ff", person, computer(bot)), changes).ID
}

func TestARatingFollowsTheResultsAndOffersABot(t *testing.T) {
	l := open(t)
	if r := l.rating(""); r.Rating != 600 || r.Games != 0 || r.Opponent != "bot1" || !r.Provisional || r.Change != nil {
		t.Fatalf("a newcomer has %+v", r)
	}
	// By Glicko-2, an even game against a deviation of 50 is worth 234 at a deviation of 500.
	first := l.againstBot("bot1", "resign:north")
	if r := l.rating(first); r.Rating != 600+*r.Change || *r.Change < 230 || *r.Change > 240 || r.Opponent != "bot2" {
		t.Fatalf("after a win: %+v", r)
	}
	for range 8 {
		l.againstBot(l.rating("").Opponent, "resign:north")
	}
	if r := l.rating(""); r.Opponent != "bot10" || r.Games != 9 {
		t.Errorf("after nine wins: %+v", r)
	}
	for range 40 {
		l.againstBot("bot1", "resign:south")
	}
	if r := l.rating(""); r.Opponent != "bot1" || r.Provisional {
		t.Errorf("after many losses: %+v", r)
	}
	if other, err := l.Library.Rating(t.Context(), owner, "kalah", ""); other.Games != 0 || err != nil {
		t.Errorf("in Kalah: %+v (%v)", other, err)
	}
}

func TestHelpNeverRaisesARating(t *testing.T) {
	for changes, sign := range map[string]int{
		"resign:north":                           +1,
		"resign:north undo":                      +1, // the first result stands
		"undo redo resign:north":                 0,
		"undo redo resign:south":                 -1,
		"resign:south undo resign:north":         -1,
		"north:bot9 move move resign:north":      0,
		"north:bot9 resign:north":                0,
		"north:0 move move resign:north":         0,
		"south:12 move south:human resign:north": 0,
		"move":                                   0,
	} {
		l := open(t)
		l.againstBot("bot1", changes)
		other := open(t)
		other.importText(l.archive())
		for _, r := range []library.Rating{l.rating(""), other.rating("")} {
			if min(max(r.Rating-600, -1), 1) != sign || r.Games != sign*sign {
				t.Errorf("%s: got %+v", changes, r)
			}
		}
	}
}

func TestAHintMakesAWinUnratedAndKeepsTheRevision(t *testing.T) {
	l := open(t)
	g := l.create("oware", "Ff", person, computer("bot1"))
	check(t, errorOf(l.Study.Subject(t.Context(), owner, study.Request{Game: g.ID})))
	if r := l.rating(l.update(g, "resign:north").ID); r.Games != 0 || r.Change != nil || l.results("") != "[{bot1 1 0 0}]" {
		t.Errorf("got %+v and %s", r, l.results(""))
	}
	reviewed := l.againstBot("bot1", "resign:north")
	if check(t, errorOf(l.Study.Subject(t.Context(), owner, study.Request{Game: reviewed}))); l.rating("").Games != 1 {
		t.Error("a review after the game took it out of the rating")
	}
}

func TestOnlyTheUsualGameAgainstABotIsRated(t *testing.T) {
	l := open(t)
	for _, request := range []play.StartRequest{
		{Rules: "oware:seeds=3", North: computer("bot1")},
		{Rules: "oware", Position: "4-4-4-4-4-4-4-4-4-1-1-1-9-0-S", North: computer("bot1")},
		{Rules: "oware", North: computer("4")},
		{Rules: "oware", North: easy},
		{Rules: "oware", South: computer("bot2"), North: computer("bot1")},
	} {
		g, err := l.Play.Start(t.Context(), owner, request)
		check(t, err)
		if l.update(g, "move move resign:north"); l.rating("").Games != 0 {
			t.Fatalf("%+v was rated", request)
		}
	}
}

func TestARatingSurvivesArchivesAndCountsEachGameOnce(t *testing.T) {
	laptop, phone, coach := open(t), open(t), open(t)
	laptop.againstBot("bot1", "resign:north")
	lost := phone.againstBot("bot3", "resign:south")
	laptop.againstBot("bot2", "resign:north")
	for range 2 {
		phone.importText(laptop.export())
		phone.importText(laptop.archive())
		laptop.importText(phone.archive())
	}
	if a, b := laptop.rating(""), phone.rating(""); a.Games != 3 || asJSON(t, a) != asJSON(t, b) {
		t.Errorf("the laptop has %+v, and the phone %+v", a, b)
	}
	if coach.importText(laptop.export()); coach.rating("").Games != 0 {
		t.Error("someone else's games were rated")
	}
	if check(t, laptop.Library.Delete(t.Context(), owner, laptop.get(lost).Ref())); laptop.rating("").Games != 2 {
		t.Error("a deleted game is still rated")
	}
}

func TestHelpOnOneDeviceReachesTheOther(t *testing.T) {
	laptop, phone := open(t), open(t)
	id := laptop.againstBot("bot1", "")
	phone.importText(laptop.archive())
	check(t, phone.Library.NoteHelp(t.Context(), owner, id))
	if !strings.Contains(phone.export(), `[RatedAs "assisted"]`) {
		t.Errorf("the export is %s", phone.export())
	}
	laptop.importText(phone.export())
	if laptop.update(laptop.get(id), "resign:north"); laptop.rating("").Games != 0 {
		t.Error("the win was rated")
	}
}

func TestTheOpponentIsTheWeakestLevelThatMoved(t *testing.T) {
	for _, c := range [][3]string{{"2", "8", "2"}, {"bot7", "bot2", "bot2"}, {"bot2", "expert", "bot2"}, {"bot2", "8", "mixed"}} {
		l := open(t)
		if g := l.get(l.againstBot(c[0], "north:"+c[1]+" move move resign:north")); g.Opponent != c[2] {
			t.Errorf("%s and then %s gave %q", c[0], c[1], g.Opponent)
		}
	}
}
