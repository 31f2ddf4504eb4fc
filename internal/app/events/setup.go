package events

import (
	"cmp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// The limits of a setup and of a player.
const (
	maxText     = 100
	maxRating   = 9999
	maxGames    = 9
	maxCycles   = 4
	maxTeamSize = 20
	maxMinutes  = 7 * 24 * 60
)

// Setup is what the organiser chooses. In a request, all but the name may be left out.
type Setup struct {
	Name    string `json:"name" required:"true"`
	Place   string `json:"place"`
	Arbiter string `json:"arbiter"`
	Date    string `json:"date"`
	Rules   string `json:"rules"`

	System pairing.System `json:"system"`
	Rounds int            `json:"rounds"` // of a Swiss
	Cycles int            `json:"cycles"` // how often the players of a round robin meet
	Games  int            `json:"games"`  // in each round's match
	// First is the side of the top seed in the first round. It is drawn by lot if it is left out.
	First     string             `json:"first" enum:"south,north"`
	TieBreaks []pairing.TieBreak `json:"tieBreaks"`
	TeamSize  int                `json:"teamSize"` // how many of a club's best players count for it

	// Private keeps a host's event from all but its arbiters, its players and its club.
	Private bool    `json:"private"`
	Online  *Online `json:"online,omitzero"`
}

// Online is how an event is played on a host.
type Online struct {
	Clock model.TimeControl `json:"clock"`
	Rated bool              `json:"rated"`
	// Open lets in anyone who can see the event, and not only those on its list.
	Open bool `json:"open"`
	// Wait is the minutes after which a player who has not moved forfeits.
	Wait int `json:"wait"`
	// Start is when the first round starts, in Unix milliseconds, and Break the seconds from the end of
	// a round to the next. With 0 the arbiter starts the round.
	Start int64 `json:"start"`
	Break int   `json:"break"`
}

var allTieBreaks = []pairing.TieBreak{pairing.BuchholzCut1, pairing.Buchholz, pairing.SonnebornBerger, pairing.DirectEncounter, pairing.Wins}

// withDefaults tidies a request's setup, and fills in what it has left out.
func (s Setup) withDefaults(first string) Setup {
	s.Name, s.Place, s.Arbiter = pairing.CleanText(s.Name), pairing.CleanText(s.Place), pairing.CleanText(s.Arbiter)
	s.System, s.First = cmp.Or(s.System, pairing.Swiss), cmp.Or(s.First, first)
	s.Rounds, s.Cycles, s.Games, s.TeamSize = cmp.Or(s.Rounds, 5), cmp.Or(s.Cycles, 1), cmp.Or(s.Games, 1), cmp.Or(s.TeamSize, 4)
	if rules, err := game.ParseRules(s.Rules); err == nil {
		s.Rules = rules.String()
	}
	if s.TieBreaks == nil {
		s.TieBreaks = pairing.DefaultTieBreaks(s.System)
	}
	if s.Online != nil {
		online := *s.Online
		online.Clock, online.Wait = cmp.Or(online.Clock, model.TimeControl{Seconds: 600, Increment: 5}), cmp.Or(online.Wait, 5)
		s.Online = &online
	}
	return s
}

// CheckRange refuses a number that is out of range. The field has a text, "advice.number-FIELD".
func CheckRange(field string, value, least, most int) error {
	if value < least || value > most {
		return i18n.NewError("event-number", i18n.Values{"field": field, i18n.Advice: "number-" + field, "min": least, "max": most})
	}
	return nil
}

func checkLength(text string, most int) error {
	if utf8.RuneCountInString(text) > most {
		return i18n.NewError("text-too-long", i18n.Values{"text": i18n.Quote(text), "max": most})
	}
	return nil
}

// CheckName refuses a name or a title that is empty or too long.
func CheckName(name string, most int) error {
	if name == "" {
		return i18n.NewError("name-needed", nil)
	}
	return checkLength(name, most)
}

func (s Setup) check() error {
	rules, badRules := game.ParseRules(s.Rules)
	_, badSide := game.ParseSide("first", s.First)
	err := cmp.Or(
		CheckName(s.Name, maxText), checkLength(s.Place, maxText), checkLength(s.Arbiter, maxText), badRules, badSide,
		CheckRange("rounds", s.Rounds, 1, pairing.MaxRounds), CheckRange("cycles", s.Cycles, 1, maxCycles),
		CheckRange("games", s.Games, 1, maxGames), CheckRange("teamSize", s.TeamSize, 1, maxTeamSize),
	)
	_, badDate := time.Parse(time.DateOnly, s.Date)
	isOddTieBreak := func(t pairing.TieBreak) bool { return !slices.Contains(allTieBreaks, t) }
	switch {
	case err != nil:
		return err
	case s.Date != "" && badDate != nil:
		return model.BadField("date")
	case s.System != pairing.Swiss && s.System != pairing.RoundRobin:
		return model.BadField("system")
	case slices.ContainsFunc(s.TieBreaks, isOddTieBreak), len(slices.Compact(slices.Sorted(slices.Values(s.TieBreaks)))) < len(s.TieBreaks):
		return model.BadField("tieBreaks")
	case s.Online == nil:
		return nil
	case s.Online.Start < 0:
		return model.BadField("start")
	case s.Online.Rated:
		err = game.CheckRated(rules)
	}
	return cmp.Or(err, game.CheckTimeControl(s.Online.Clock), CheckRange("wait", s.Online.Wait, 1, maxMinutes), CheckRange("break", s.Online.Break, 0, 60*maxMinutes))
}

func tidyEntrant(e pairing.Entrant) pairing.Entrant {
	e.Name, e.Club, e.Group = pairing.CleanText(e.Name), pairing.CleanText(e.Club), pairing.CleanText(e.Group)
	return e
}

func checkEntrant(e pairing.Entrant) error {
	return cmp.Or(
		CheckName(e.Name, maxText), checkLength(e.Club, maxText), checkLength(e.Group, maxText),
		CheckRange("rating", e.Rating, 0, maxRating), model.CheckChoice("sex", e.Sex, []string{"f", "m"}),
	)
}
