package events

import (
	"cmp"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// Summary is what a list shows of an event.
type Summary struct {
	ID       string `json:"id"`
	Revision int64  `json:"revision"`
	Setup    Setup  `json:"setup"`
	Club     string `json:"club"`
	Entered  int    `json:"entered"` // players
	Planned  int    `json:"planned"` // rounds
	Paired   int    `json:"paired"`
	Finished bool   `json:"finished"`
	Deleted  bool   `json:"deleted"`
	Arbiter  bool   `json:"arbiter"` // the caller may change it
	You      int    `json:"you"`     // the caller's ID as a player, or 0
	Updated  int64  `json:"updated"` // in Unix milliseconds
}

// View is an event as a caller sees it. Players are named by their IDs, which never change.
type View struct {
	Summary
	Players []Player `json:"players"` // by starting number
	Rounds  []Round  `json:"rounds"`  // those that have been paired
	Tables
	// SafeRounds is the most that a Swiss of the present players is likely to last without a rematch.
	SafeRounds int `json:"safeRounds"`
	// StartsIn is the milliseconds until the next round starts by itself, or 0.
	StartsIn int64 `json:"startsIn"`
	// Undo and Redo are the steps that those would act on. Only an arbiter gets them.
	Undo *Change `json:"undo"`
	Redo *Change `json:"redo"`
	// KeptNewer says, in the answer to an import, that the file was an older copy and changed nothing.
	KeptNewer bool `json:"keptNewer,omitzero"`
}

// Player is one player of a view.
type Player struct {
	ID     int `json:"id"`
	Number int `json:"number"`
	pairing.Entrant
	Withdrawn bool `json:"withdrawn"`
	// Joined says that they have an account to play with, which only an online event needs.
	Joined bool `json:"joined"`
	// Byes are those that they have asked for in rounds that are still to be paired.
	Byes []Bye `json:"byes"`
}

// Bye is a player's having no board in a round.
type Bye struct {
	Round   int             `json:"round"`
	Player  int             `json:"player"`
	Outcome pairing.Outcome `json:"outcome"`
	Reason  Reason          `json:"reason,omitzero"`
}

// Reason is why a player who was given no bye or absence has no board.
type Reason string

// The reasons.
const (
	Resting   Reason = "resting" // left over in a round robin
	Withdrawn Reason = "withdrawn"
	NotYetIn  Reason = "not-yet-in" // entered later, or had not joined an online event
)

// Round is one round of a view.
type Round struct {
	Boards   []BoardView    `json:"boards"`
	Byes     []Bye          `json:"byes"`
	Relaxed  []pairing.Rule `json:"relaxed"`
	Started  bool           `json:"started"` // its online games have
	Finished bool           `json:"finished"`
}

// BoardView is one board of a round.
type BoardView struct {
	South  int    `json:"south"`
	North  int    `json:"north"`
	Result Result `json:"result" enum:""`
	// Entered is what an arbiter has entered: the result of the whole board, and then that of each game.
	Entered []Result `json:"entered" enum:""`
	// Games has the result of each game of a match, and Score the points from them.
	Games   []Result   `json:"games" enum:""`
	Score   [2]float64 `json:"score"`
	Rematch bool       `json:"rematch"` // the two have played before, in a Swiss
	Online  []string   `json:"online"`  // the IDs of its games on the host
}

// Change is a step in words.
type Change struct {
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
}

func (e *Event) summary(caller model.Caller, arbiter bool) Summary {
	paired, planned := len(e.rounds), e.plannedRounds()
	return Summary{
		ID: e.ID, Revision: e.revision, Setup: e.setup, Club: e.Club, Entered: e.entered(), Planned: planned, Paired: paired,
		Finished: paired > 0 && paired == planned && e.rounds[paired-1].isFinished(), Deleted: e.deleted,
		Arbiter: arbiter, You: e.playerOf(caller.Person()), Updated: e.Updated,
	}
}

func (e *Event) view(caller model.Caller, arbiter bool) View {
	v := View{Summary: e.summary(caller, arbiter), Players: []Player{}, Rounds: e.roundViews(), Tables: e.tables()}
	active := 0
	for i, id := range e.seeding() {
		p := e.players[id-1]
		shown := Player{id, i + 1, p.Entrant, p.withdrawn, p.Person != "", []Bye{}}
		for number := len(e.rounds) + 1; number <= v.Planned; number++ {
			if bye := e.byes[slot{number, id}]; bye != "" {
				shown.Byes = append(shown.Byes, Bye{number, id, bye, ""})
			}
		}
		if v.Players = append(v.Players, shown); !p.withdrawn {
			active++
		}
	}
	if v.SafeRounds = pairing.SafeRounds(active); e.Due != 0 {
		v.StartsIn = max(e.Due-time.Now().UnixMilli(), 1)
	}
	if arbiter && len(e.Steps) > 1 {
		v.Undo = e.describe(caller.Lang, e.Steps[len(e.Steps)-1])
	}
	if arbiter && len(e.Undone) > 0 {
		v.Redo = e.describe(caller.Lang, e.Undone[len(e.Undone)-1])
	}
	return v
}

func (s *state) roundViews() []Round {
	views, met, ids := []Round{}, map[[2]int]bool{}, s.seeding()
	for i, r := range s.rounds {
		v := Round{[]BoardView{}, []Bye{}, append([]pairing.Rule{}, r.relaxed...), r.start != "", r.isFinished()}
		seated := make([]bool, len(s.players)+1)
		for _, b := range r.boards {
			pair, shown := [2]int{min(b.south, b.north), max(b.south, b.north)}, b.view()
			shown.Rematch = met[pair] && s.setup.System == pairing.Swiss
			met[pair], seated[b.south], seated[b.north] = met[pair] || shown.Result.isPlayed(), true, true
			v.Boards = append(v.Boards, shown)
		}
		for _, id := range ids {
			if !seated[id] {
				v.Byes = append(v.Byes, Bye{i + 1, id, s.byeOf(i+1, id), s.reasonOf(i+1, id)})
			}
		}
		views = append(views, v)
	}
	return views
}

func (b *board) view() BoardView {
	v := BoardView{South: b.south, North: b.north, Result: b.result(), Entered: b.entered, Games: []Result{}, Online: []string{}}
	if len(b.entered) > 2 {
		halves, _ := b.score()
		v.Score = [2]float64{float64(halves[0]) / 2, float64(halves[1]) / 2}
		for number := 1; number < len(b.entered); number++ {
			v.Games = append(v.Games, b.game(number))
		}
	}
	for _, g := range b.online {
		if g.ID != "" && !g.Result.isForfeit() {
			v.Online = append(v.Online, g.ID)
		}
	}
	return v
}

func (s *state) describe(lang i18n.Language, step Step) *Change {
	values := i18n.Values{"round": step.Round, "name": cmp.Or(s.nameOf(step.Player), "…"), "opponent": s.nameOf(step.Opponent), "number": len(step.Entries)}
	return &Change{step.Key, step.Kind, lang.Text("event.step."+string(step.Kind), values)}
}
