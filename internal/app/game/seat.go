package game

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// MaxName is the most characters in a player's name.
const MaxName = 40

// ParseSide reads the side in a field of a request.
func ParseSide(field, text string) (mancala.Side, error) {
	for _, side := range Sides {
		if text == side.String() {
			return side, nil
		}
	}
	return mancala.South, model.BadField(field)
}

// WithPlayer fills in the player of a seat that has none.
func WithPlayer(seat model.Seat, player string) model.Seat {
	seat.Player = cmp.Or(seat.Player, player)
	return seat
}

// CheckSeat returns a seat's player and name as they are stored, or what is wrong with them.
func CheckSeat(seat model.Seat) (model.Seat, error) {
	name := strings.TrimSpace(seat.Name)
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) > MaxName || strings.ContainsFunc(name, isControl) {
		return model.Seat{}, i18n.NewError("bad-name", i18n.Values{"max": MaxName})
	}
	if seat.IsHuman() || seat.Player == model.Outside {
		return model.Seat{Player: seat.Player, Name: name}, nil
	}
	level, err := engine.ParseLevel(seat.Player)
	if err != nil {
		return model.Seat{}, i18n.NewError("bad-player", i18n.Values{"players": model.Human + ", " + strings.Join(levels, ", ")})
	}
	return model.Seat{Player: level.String(), Name: name}, nil
}

// isControl reports whether a character would let a name disturb the text around it.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// FitName makes any text fit to be the name of a seat.
func FitName(text string) string {
	name := slices.DeleteFunc([]rune(strings.TrimSpace(text)), isControl)
	if len(name) > MaxName {
		name = append(name[:MaxName-1], '…')
	}
	return string(name)
}

// NamesOf returns what sentences call the players. An empty name stands for the side's own.
func NamesOf(lang i18n.Language, seats [2]model.Seat) (names analysis.Names) {
	for side, seat := range seats {
		if names[side] = seat.Name; seat.Name == "" && IsLevel(seat.Player) && seats[0].Player != seats[1].Player {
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

// PersonBegins reports whether a person should begin in place of the computer, unless they ask
// otherwise. In Congkak the computer would win in its first turn.
func PersonBegins(rules mancala.Rules, first, second model.Seat) bool {
	return rules.Name() == "congkak" && IsLevel(first.Player) && second.IsHuman()
}
