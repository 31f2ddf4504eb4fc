package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/clubs"
	"github.com/sower/sower/mancala"
)

// class is a club with a coach and three pupils, who are signed in.
type class struct {
	path   string
	coach  *site
	pupils []*site
	cards  []clubs.Card
}

func decoded[T any](r reply) (value T) {
	r.t.Helper()
	check(r.t, json.Unmarshal([]byte(r.ok("").body), &value))
	return value
}

// newClass has its coach at one site and its pupils at another.
func newClass(one, other *site, coach string) *class {
	c := &class{coach: one.browser()}
	c.coach.signUp(coach)
	c.path = "/api/clubs/" + c.coach.do("POST /api/clubs", `{"name": "Class 4"}`).text("id")
	c.cards = decoded[clubs.Cards](c.coach.do("POST "+c.path+"/pupils", `{"pupils": "Ama Mensah\nKofi\nӘсел"}`)).Cards
	for _, card := range c.cards {
		c.pupils = append(c.pupils, other.browser())
		c.pupils[len(c.pupils)-1].login(card.Code).ok("")
	}
	return c
}

// firstPupil returns their path as a member.
func (c *class) firstPupil() string { return "/api/members/" + c.cards[0].Member }

// admit gives a browser an account in the club, and returns its path as a member.
func (c *class) admit(browser *site, name string) string {
	browser.signUp(name)
	invitation := c.coach.do("GET "+c.path, "").text("invitation")
	return "/api/members/" + browser.do("POST "+c.path+"/join", `{"invitation": "`+invitation+`"}`).text("you")
}

func (c *class) set(fields string) (path string, report clubs.Report) {
	report = decoded[clubs.Report](c.coach.do("POST "+c.path+"/homework", `{"due": "2099-01-01", `+fields+`}`))
	return "/api/homework/" + report.ID, report
}

func (c *class) seating(south, north int) string {
	return fmt.Sprintf(`{"south": %q, "north": %q, "rules": "oware"`, c.cards[south].Member, c.cards[north].Member)
}

// playOut plays the first legal move for both sides of a game until it has some moves, and resigns it.
func (s *site) playOut(game string, moves int) {
	for g := s.do("GET "+game, "").ok("").game(); len(g.Moves) < moves && g.View.Ending == ""; {
		g = s.move(game, g.View.Legal[:1]).ok("").game()
	}
	s.act(game, "resign", `, "side": "south"`)
}

func TestAPupilIsPrivateAndPlaysOnlyInTheClubUntilTheCoachAllowsMore(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		c, stranger := newClass(one, other, "Coach"), one.browser()
		ama, kofi := c.pupils[0], c.pupils[1]
		stranger.signUp("Ama Mensah")
		account := ama.do("GET /api/catalogue", "").ok(`{"pupil": {"name": "Ama Mensah", "outside": false}}`).text("account")

		rated := "/api/games/" + c.coach.do("POST "+c.path+"/games", c.seating(0, 1)+`, "rated": true}`).ok(`{"south": {"name": "Ama Mensah"}}`).text("id")
		kofi.act(rated, "resign", "").ok("")
		c.pupils[2].do("GET "+rated, "").ok("")
		c.coach.do("GET "+c.firstPupil(), "").ok(`{"ratings": [{"game": "oware", "people": {"rating": 1662}}], "games": [{"winner": "south"}]}`)
		for _, path := range []string{rated, rated + "/events", rated + "/export", "/api/users/" + account} {
			stranger.do("GET "+path, "").is(http.StatusNotFound, "")
		}
		stranger.do("GET /api/leaderboard?game=oware", "").ok(`{"players": []}`)
		stranger.do("POST /api/seeks", `{"opponent": "`+account+`"}`).refused(http.StatusNotFound, "no-such-user")

		seek := stranger.seek(`{"clock": {"days": 1}}`)
		invited, joining := stranger.invite("")
		own, joiningOwn := ama.invite("")
		open := "/api/events/" + stranger.do("POST /api/events", `{"setup": {"name": "Open", "online": {"open": true}}}`).text("id")
		ama.do("POST /api/seeks", "{}").refused(http.StatusForbidden, "pupil-account")
		ama.do("POST "+seek+"/accept", "").refused(http.StatusForbidden, "player-unavailable")
		ama.do("POST "+invited+"/join", joining).refused(http.StatusForbidden, "player-unavailable")
		stranger.do("POST "+own+"/join", joiningOwn).refused(http.StatusForbidden, "player-unavailable")
		ama.do("POST "+open+"/join", "").refused(http.StatusForbidden, "pupil-account")
		kofi.do("POST "+own+"/join", joiningOwn).ok("")

		c.coach.do("PATCH "+c.firstPupil(), `{"outside": true}`).ok("")
		for _, answer := range []reply{ama.do("POST "+seek+"/accept", ""), ama.do("POST "+invited+"/join", joining), ama.do("POST "+open+"/join", "")} {
			if !strings.Contains(answer.ok("").body, account) {
				t.Errorf("outside the club she is not %s in %s", account, answer.body)
			}
		}
		c.coach.do("GET "+c.firstPupil(), "").ok(`{"games": [{}]}`)
	})
}

func TestCardsAreReplacedAndPupilsGoWithTheirClub(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, one, other *site) {
		c := newClass(one, other, "Coach")
		code := c.coach.do("POST "+c.firstPupil()+"/card", "").text("code")
		c.pupils[0].do("GET /api/homework", "").refused(http.StatusForbidden, "account-needed")
		c.pupils[0].login(c.cards[0].Code).refused(http.StatusForbidden, "bad-recovery-code")
		c.pupils[0].playedGame()
		c.pupils[0].login(code).ok("")
		c.pupils[0].do("GET /api/games", "").ok(`{"total": 0}`)

		c.coach.do("POST "+c.path+"/pupils", `{"pupils": "Yaw\nkofi"}`).refused(http.StatusBadRequest, "member-name-taken")
		for range 2 {
			code = decoded[clubs.Cards](c.coach.do("POST "+c.path+"/pupils", `{"pupils": "Yaw", "key": "again"}`)).Cards[0].Code
		}
		other.browser().login(code).ok("")
		c.coach.do("GET "+c.path, "").ok(`{"members": [{}, {}, {}, {"name": "Yaw", "signedIn": true}, {}]}`)

		c.coach.do("DELETE /api/account", "").refused(http.StatusConflict, "last-coach")
		second := one.browser()
		c.coach.do("PATCH "+c.admit(second, "Second"), `{"role": "coach"}`).ok("")
		event := c.coach.do("POST /api/events", `{"setup": {"name": "Cup"}, "club": "`+strings.TrimPrefix(c.path, "/api/clubs/")+`"}`).text("id")
		c.coach.do("POST /api/events", `{"setup": {"name": "Not the club's"}}`).ok("")
		c.coach.do("DELETE /api/account", "").is(http.StatusNoContent, "")
		second.do("GET /api/events", "").ok(`{"events": [{"id": "` + event + `", "arbiter": true}]}`)
		second.do("PATCH /api/members/"+second.do("GET "+c.path, "").text("you"), `{"role": "member"}`).refused(http.StatusConflict, "last-coach")
		second.do("DELETE "+c.path, "").is(http.StatusNoContent, "")
		other.browser().login(code).refused(http.StatusForbidden, "bad-recovery-code")
	})
}

func TestHomeworkHasNoAnswersAndKeepsTheFirstTry(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		c := newClass(one, other, "Coach")
		ama, kofi := c.pupils[0], c.pupils[1]
		path, report := c.set(`"kind": "puzzles", "rules": "kalah", "count": 3, "difficulty": "hard"`)
		task := report.Tasks[1]
		spec := fmt.Sprintf(`{"rules": "kalah", "position": %q}`, task.Position)
		if sheet := ama.do("GET "+path, "").ok(`{"done": 0, "total": 3}`).body; strings.Contains(sheet, "answer") || strings.Contains(sheet, "line") {
			t.Errorf("a pupil is sent %s", sheet)
		}
		for _, route := range []string{"POST /api/puzzle", "POST /api/hint", "POST /api/engine/check", "POST /api/explore"} {
			ama.do(route, spec).refused(http.StatusForbidden, "position-is-homework")
		}
		for _, query := range []string{"", "&positions=" + task.Position.String()} {
			if strings.Contains(ama.do("GET /api/puzzles?rules=kalah"+query, "").body, task.Position.String()) {
				t.Errorf("the puzzles%s have her homework", query)
			}
		}

		try := func(pupil *site, moves string) clubs.Outcome {
			return decoded[clubs.Outcome](pupil.do("POST "+path+"/tries", fmt.Sprintf(`{"task": 1, "moves": %q}`, moves)))
		}
		wrong := strings.Replace(ama.do("POST /api/view", spec).text("legal"), task.Answer[:1], "", 1)[:1]
		for _, pupil := range []*site{ama, ama, kofi} {
			if outcome := try(pupil, wrong); outcome.Verdict != clubs.Wrong || outcome.Moves != wrong || outcome.Text == "" {
				t.Errorf("a wrong move gets %+v", outcome)
			}
		}
		for _, pupil := range []*site{ama, c.pupils[2]} {
			for outcome := (clubs.Outcome{}); outcome.Verdict != clubs.Solved; {
				outcome = try(pupil, task.Answer[:len(outcome.Moves)+1])
			}
		}
		try(c.pupils[2], wrong)
		ama.do("POST /api/engine/check", spec).ok("")
		c.coach.do("GET "+path+"/report", "").ok(fmt.Sprintf(`{"hardest": [1], "tasks": [{"tried": 0}, {"tried": 3, "missed": 2, "common": %[1]q, "times": 2}, {}], "members": [
			{"done": 1, "tries": [{}, {"solved": true, "wrong": [%[1]q]}, {}]}, {"done": 0}, {"tries": [{}, {"solved": true, "wrong": []}, {}]}]}`, wrong))
	})
}

func TestEveryLessonCanBeDoneAsHomework(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	c := newClass(s, s, "Coach")
	for _, lesson := range decoded[struct{ Lessons []struct{ Game, Name string } }](s.do("GET /api/courses", "")).Lessons {
		path, report := c.set(fmt.Sprintf(`"kind": "lesson", "rules": %q, "lesson": %q`, lesson.Game, lesson.Name))
		pupil := s.browser()
		pupil.login(c.coach.do("POST "+c.firstPupil()+"/card", "").text("code")).ok("")
		for i, task := range report.Tasks {
			for outcome := (clubs.Outcome{}); outcome.Verdict != clubs.Solved; {
				tried := mancala.JoinMoves(mancala.SplitMoves(task.Answer)[:len(mancala.SplitMoves(outcome.Moves))+1]...)
				if outcome = decoded[clubs.Outcome](pupil.do("POST "+path+"/tries", fmt.Sprintf(`{"task": %d, "moves": %q}`, i, tried))); outcome.Verdict == clubs.Wrong {
					t.Fatalf("step %d of %v refuses its own answer", i, lesson)
				}
			}
		}
		pupil.do("GET "+path, "").ok(fmt.Sprintf(`{"done": %d}`, len(report.Tasks)))
		c.coach.do("DELETE "+path, "").is(http.StatusNoContent, "")
		c.pupils[0] = pupil
	}
	if solved := c.pupils[0].do("GET /api/settings", "").text("solved"); !strings.Contains(solved, "toguz.") {
		t.Errorf("her courses have only %q", solved)
	}
}

func TestACoachSeesHomeworkGamesAndWhatIsSharedAndMakesHomeworkOfTheErrors(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		c := newClass(one, other, "Coach")
		ama := c.pupils[0]
		path, _ := c.set(`"kind": "games", "rules": "kalah", "level": "4", "count": 2`)
		ama.playedGame()
		begin := func() string { return "/api/games/" + ama.do("POST "+path+"/game", "").text("id") }
		first := begin()
		if again := begin(); again != first {
			t.Errorf("asking again gave %s for %s", again, first)
		}
		ama.playOut(first, 12)
		easier := begin()
		ama.act(easier, "players", `, "north": {"player": "0"}`).ok("")
		ama.playOut(easier, 4)
		c.coach.do("GET "+path+"/report", "").ok(`{"members": [{"done": 1, "finished": 0, "games": [{"counts": true}, {"counts": false}]}, {}, {}]}`)
		c.coach.do("GET "+first, "").refused(http.StatusNotFound, "no-such-game")

		page := decoded[clubs.Page](c.coach.do("GET "+c.firstPupil(), "").ok(`{"games": [{}, {}], "habits": {"reviewed": 0}}`))
		for _, id := range page.Habits.Unreviewed {
			page = decoded[clubs.Page](c.coach.do("POST "+c.firstPupil()+"/review", `{"game": "`+id+`"}`))
		}
		habit := page.Habits.Habits[0]
		mistakes, report := c.set(fmt.Sprintf(`"kind": "mistakes", "member": %q, "habit": %q`, page.ID, habit.Kind))
		reviewed := "/api/games/" + habit.Examples[0].Game.ID
		ama.do("GET "+reviewed+"/review", "").refused(http.StatusForbidden, "game-has-homework")
		ama.do("GET "+reviewed+"/notes", "").refused(http.StatusForbidden, "game-has-homework")
		for _, path := range []string{c.firstPupil(), "/api/habits?player=@me"} {
			if strings.Contains(ama.do("GET "+path, "").ok("").body, `"position":"`+habit.Examples[0].Position) {
				t.Errorf("%s has the answer to her homework", path)
			}
		}
		ama.do("POST "+mistakes+"/tries", `{"task": 0, "moves": "`+habit.Examples[0].Move+`"}`).ok(`{"verdict": "wrong"}`)
		ama.do("POST "+mistakes+"/tries", `{"task": 0, "moves": "`+habit.Examples[0].Best+`"}`).ok(`{"verdict": "solved"}`)
		for i, example := range habit.Examples {
			ama.do("POST "+mistakes+"/tries", fmt.Sprintf(`{"task": %d, "moves": %q}`, i, example.Best)).ok("")
		}
		ama.do("GET "+reviewed+"/review", "").ok("")
		if len(report.Members) != 1 || len(report.Tasks) != len(habit.Examples) {
			t.Errorf("her mistakes became %+v", report)
		}

		ama.do("PATCH "+c.firstPupil(), `{"shares": true}`).ok("")
		c.coach.do("GET "+c.firstPupil(), "").ok(`{"games": [{}, {}, {}]}`)

		against, _ := c.set(`"kind": "games", "member": "` + c.cards[1].Member + `"`)
		game := "/api/games/" + ama.do("POST "+against+"/game", "").text("id")
		ama.move(game, "A").ok("")
		c.pupils[1].act(game, "resign", "").ok("")
		c.coach.do("GET "+c.path+"/homework", "").ok(`{"homework": [{"given": 2, "finished": 1}, {}, {}]}`)
	})
}

func TestAnotherClubsCoachSeesNoneOfTheClubsGames(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, one, other *site) {
		c, rival, yaw := newClass(one, other, "Coach"), newClass(one, other, "Rival"), one.browser()
		member := strings.TrimPrefix(c.admit(yaw, "Yaw"), "/api/members/")
		joining := fmt.Sprintf(`{"invitation": %q`, rival.coach.do("GET "+rival.path, "").text("invitation"))
		yaw.do("POST "+rival.path+"/join", joining+`, "preview": true}`).ok(`{"name": "Class 4", "members": []}`)
		yaw.do("GET "+rival.path, "").refused(http.StatusNotFound, "no-such-club")
		atRival := "/api/members/" + yaw.do("POST "+rival.path+"/join", joining+"}").text("you")
		game := c.coach.do("POST "+c.path+"/games", fmt.Sprintf(`{"south": %q, "north": %q}`, member, c.cards[0].Member)).text("id")
		c.pupils[0].do("GET /api/inbox", "").ok(`{"games": [{"yourTurn": false, "arranged": true}]}`)
		yaw.playedGame()
		yaw.do("PATCH "+atRival, `{"shares": true}`).ok("")
		rival.coach.do("GET "+atRival, "").ok(`{"games": [{"origin": ""}]}`)

		yaw.do("POST /api/blocks", `{"game": "`+game+`"}`).ok(`{"blocks": [{"name": "Ama Mensah"}]}`)
	})
}

func TestHomeworkIsTitledInTheReadersLanguageAndCanBeExported(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		c := newClass(one, other, "Coach")
		c.coach.do("PATCH "+c.firstPupil(), `{"name": "=Ama"}`).ok("")
		path, report := c.set(`"kind": "puzzles", "rules": "kalah", "count": 1, "difficulty": "easy"`)
		c.coach.do("PATCH "+path, fmt.Sprintf(`{"title": %q}`, report.Title)).ok(`{"title": "Puzzles · Easy"}`)
		if title := c.pupils[0].do("GET "+path+"?lang=ru", "").text("title"); strings.Contains(title, "Puzzles") {
			t.Errorf("in Russian it is %q", title)
		}
		for outcome := (clubs.Outcome{}); outcome.Verdict != clubs.Solved; {
			outcome = decoded[clubs.Outcome](c.pupils[0].do("POST "+path+"/tries", fmt.Sprintf(`{"task": 0, "moves": %q}`, report.Tasks[0].Answer[:len(outcome.Moves)+1])))
		}
		if record := c.coach.do("GET "+c.path+"/record", "").body; !strings.Contains(record, "2099-01-01,Puzzles · Easy,Puzzles,'=Ama,1,1,1,20") || !strings.Contains(record, ",Kofi,0,1,0,\n") {
			t.Errorf("the record is %s", record)
		}
		if archive := c.pupils[0].do("GET /api/export?format=archive", "").body; !strings.Contains(archive, `"solved":true`) || !strings.Contains(archive, `"profile"`) {
			t.Errorf("her archive is %s", archive)
		}

		against, _ := c.set(`"kind": "games", "member": "` + c.cards[1].Member + `"`)
		c.coach.do("DELETE /api/members/"+c.cards[1].Member, "").is(http.StatusNoContent, "")
		c.pupils[0].do("POST "+against+"/game", "").refused(http.StatusBadRequest, "homework-opponent-gone")
	})
}

func TestAnEventIsFollowedByItsLinkAndMovesToItsOrganisersAccount(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, one, other *site) {
		code := one.browser().signUp("Arbiter")
		phone, parent := one.browser(), other.browser()
		path := "/api/events/" + phone.do("POST /api/events", `{"setup": {"name": "Cup"}, "players": "Ama\nKofi"}`).text("id")
		parent.do("GET "+path+"/news?revision=1", "").ok(`{"event": null}`)
		phone.login(code).ok("")
		phone.do("POST "+path+"/steps", `{"kind": "pair", "round": 1}`).ok("")
		phone.do("GET /api/events", "").ok(`{"events": [{"paired": 1}]}`)
		parent.do("GET "+path+"/news?revision=1", "").ok(`{"event": {"paired": 1, "arbiter": false, "undo": null}}`)

		// Whoever imports it gets a copy of their own, and the link stays the organiser's.
		parent.do("POST /api/import", phone.do("GET /api/export?format=archive", "").body).ok(`{"events": 1}`)
		parent.do("GET /api/events", "").ok(`{"events": [{"paired": 1, "arbiter": true}]}`)
		parent.do("GET "+path, "").ok(`{"arbiter": false}`)
		phone.do("POST "+path+"/steps", `{"kind": "setup", "setup": {"name": "Cup", "private": true}}`).ok("")
		parent.do("GET "+path, "").refused(http.StatusNotFound, "no-such-event")
	})
}

func TestASolvedTacticIsPlayedToItsPoint(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	c := newClass(s, s, "Coach")
	path, _ := c.set(`"kind": "puzzles", "rules": "kalah", "positions": ["5-4-0-5-5-1-5-5-0-5-5-5-2-1-S"]`)
	c.pupils[0].do("POST "+path+"/tries", `{"task": 0, "moves": "F"}`).ok(`{"verdict": "solved", "moves": "FAbd"}`)
}
