package habits

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Me stands for the caller in place of a player's name: their seats in the games that they played
// in Sower, with a name or without.
const Me = "@me"

const (
	// maxListed is how many of a search's games, those that changed last, are put in order of date.
	maxListed = 10_000
	// maxSuggestions is how many names an error offers.
	maxSuggestions = 5
)

func keyOf(name string) string { return library.PlayerKey(model.Seat{Name: name}) }

// sidesOf returns the sides that a player had in a game.
func sidesOf(caller model.Caller, player string, stored *model.Game) []mancala.Side {
	seats := stored.Seats
	return slices.DeleteFunc(slices.Clone(game.Sides[:]), func(side mancala.Side) bool {
		if player != Me {
			return library.PlayerKey(seats[side]) != keyOf(player)
		}
		// Two people at one device both count as its owner, so a name there may be anybody's.
		shared := seats[side.Other()].Person == caller.Person()
		return seats[side].Person != caller.Person() || shared && seats[side].Name != ""
	})
}

// isFinished reports whether a game was really played, and nobody is still playing it. A game from
// a file counts even if the file gave no result.
func isFinished(item *model.Item) bool {
	stored := &item.Game
	return stored.Kind == model.Played && stored.MoveCount > 0 &&
		(stored.Ending != "" || item.Entry.Origin == model.FromFile && stored.Seats[0].Person+stored.Seats[1].Person == "")
}

// finishedGames returns the player's finished games in a search, the latest played first.
func (s *Service) finishedGames(ctx context.Context, caller model.Caller, search library.Search) ([]model.Item, error) {
	players := []string{search.Player}
	if search.Player == Me {
		// A store cannot search by person. Asking for the games with no name as well keeps a large
		// import from crowding them out.
		players = []string{"", "@" + model.Human}
	}
	var games []model.Item
	listed, query := map[string]bool{}, search
	for _, query.Player = range players {
		items, err := s.library.Latest(ctx, caller, query, maxListed)
		if err != nil {
			return nil, err
		}
		for i := range items {
			if item := &items[i]; !listed[item.Game.ID] && isFinished(item) && len(sidesOf(caller, search.Player, &item.Game)) > 0 {
				games, listed[item.Game.ID] = append(games, *item), true
			}
		}
	}
	order.Stable(games, func(a, b model.Item) int { return cmp.Compare(b.Entry.Date, a.Entry.Date) })
	return games, nil
}

// nameOf returns a player's name as one of their games writes it, or "" if they have none. It is
// an error if the library has no such player.
func (s *Service) nameOf(ctx context.Context, caller model.Caller, player string) (string, error) {
	if player == Me {
		return "", nil
	}
	items, err := s.library.Latest(ctx, caller, library.Search{Player: player}, 1)
	if err != nil {
		return "", err
	}
	for _, item := range items {
		if sides := sidesOf(caller, player, &item.Game); len(sides) > 0 {
			return item.Game.Seats[sides[0]].Name, nil
		}
	}
	known, err := s.library.Players(ctx, caller)
	if err != nil {
		return "", err
	}
	return "", unknownPlayer(player, known.Players)
}

// unknownPlayer offers the names that contain every word of the one that was not found.
func unknownPlayer(player string, known []model.Player) error {
	var names []string
	words := strings.Fields(keyOf(player))
	for _, other := range known {
		lacks := func(word string) bool { return !strings.Contains(other.Key, word) }
		if !slices.ContainsFunc(words, lacks) && len(names) < maxSuggestions {
			names = append(names, i18n.Quote(cmp.Or(other.Name, other.Key)))
		}
	}
	values := i18n.Values{"name": i18n.Quote(player), "names": strings.Join(names, ", ")}
	if len(names) == 0 {
		return i18n.NewError("no-such-player", values)
	}
	return i18n.NewError("unclear-player", values)
}
