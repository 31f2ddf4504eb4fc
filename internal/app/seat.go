package app

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
)

// Human is the player of a side that a person plays.
const Human = "human"

// Outside is the player of a side that another program plays. Only the command
// that started that program can move for it.
const Outside = "uci"

// Friend is the player of a side that waits for someone to join by invitation.
const Friend = "friend"

// MaxName is the most characters in a player's name.
const MaxName = 40

// Seat says who plays one side.
type Seat struct {
	Player string `json:"player"` // Human, Outside, or a level as engine.ParseLevel reads it
	Name   string `json:"name"`   // optional
}

// MarshalJSON leaves another program's side to a person, since a page cannot run it.
func (s Seat) MarshalJSON() ([]byte, error) {
	type plain Seat
	if s.Player == Outside {
		s.Player = Human
	}
	return json.Marshal(plain(s))
}

// or fills in the player of a seat that has none.
func (s Seat) or(player string) Seat { return Seat{cmp.Or(s.Player, player), s.Name} }

// IsHuman reports whether a person plays the side.
func (s Seat) IsHuman() bool { return s.Player == Human }

// canonical returns the seat as it is stored, or what is wrong with it.
func (s Seat) canonical() (Seat, error) {
	s.Name = strings.TrimSpace(s.Name)
	if !utf8.ValidString(s.Name) || utf8.RuneCountInString(s.Name) > MaxName || strings.ContainsFunc(s.Name, disturbs) {
		return Seat{}, i18n.NewError("bad-name", i18n.Values{"max": MaxName})
	}
	if s.IsHuman() || s.Player == Outside {
		return s, nil
	}
	level, err := engine.ParseLevel(s.Player)
	if err != nil {
		return Seat{}, i18n.NewError("bad-player", i18n.Values{"players": Human + ", " + strings.Join(LevelNames(), ", ")})
	}
	s.Player = level.String()
	return s, nil
}

// disturbs reports whether a character would let a name disturb the text around it.
func disturbs(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// FitName makes any text fit to be the name of a seat.
func FitName(text string) string {
	name := slices.DeleteFunc([]rune(strings.TrimSpace(text)), disturbs)
	if len(name) > MaxName {
		name = append(name[:MaxName-1], '…')
	}
	return string(name)
}

// namesOf returns what sentences call the players. An empty name leaves that to the side.
func namesOf(lang i18n.Language, seats [2]Seat) (names analysis.Names) {
	for side, seat := range seats {
		if names[side] = seat.Name; seat.Name == "" && isLevel(seat.Player) && seats[0].Player != seats[1].Player {
			names[side] = PlayerName(lang, seat.Player)
		}
	}
	return names
}

// PlayerName returns what a player who has no name of their own is called.
func PlayerName(lang i18n.Language, player string) string {
	key := "player." + player
	if name := lang.Text(key); name != key {
		return name
	}
	return lang.Text("player.level", i18n.Values{"level": player})
}

func isLevel(player string) bool { return slices.Contains(LevelNames(), player) }

// LevelNames returns the levels, the weakest first.
func LevelNames() []string {
	var names []string
	for _, level := range engine.Levels() {
		names = append(names, level.String())
	}
	return names
}
