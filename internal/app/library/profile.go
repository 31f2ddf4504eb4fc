package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/mancala"
)

const (
	mostPlayers  = 1000
	mostMistakes = 20
)

// Players are those with the most games.
type Players struct {
	Players []model.Player `json:"players"`
}

// Players returns who has played in the library's games.
func (l *Service) Players(ctx context.Context, caller model.Caller) (Players, error) {
	players, err := l.store.Players(ctx, caller.Person(), mostPlayers)
	return Players{append([]model.Player{}, players...)}, err
}

// Results has a tally for each level that has been met: the bots and then the others, the weakest first.
type Results struct {
	Levels []model.Tally `json:"levels"`
}

// Results counts a person's games against the computer: those of one game, with any options, or all of them for "".
func (l *Service) Results(ctx context.Context, caller model.Caller, name string) (Results, error) {
	if name != "" {
		rules, err := mancala.ParseRules(name)
		if err != nil {
			return Results{}, err
		}
		name = rules.Simplified().Name()
	}
	tallies, err := l.store.Tallies(ctx, caller.Person(), name)
	levels := game.LevelNames()
	order.Sort(tallies, func(a, b model.Tally) int { return slices.Index(levels, a.Level) - slices.Index(levels, b.Level) })
	return Results{append([]model.Tally{}, tallies...)}, err
}

// Profile is how one player has fared.
type Profile struct {
	Name     string    `json:"name"`
	Results  []Score   `json:"results"`
	Mistakes []Mistake `json:"mistakes"` // in the games that have a review, the costliest first
}

// Score is a player's results in one game, from one side.
type Score struct {
	Game   string `json:"game"`
	Side   string `json:"side" enum:"south,north"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	Open   int    `json:"open"`
}

// Mistake is a move that gave seeds away, and where it was made.
type Mistake struct {
	analysis.LossEntry
	Game   Summary        `json:"game"`
	Moves  string         `json:"moves"`  // up to and with the mistake
	Before analysis.Board `json:"before"` // the board on which it was played
}

// Profile sums up the games of a search, which must name a player, from that player's side.
func (l *Service) Profile(ctx context.Context, caller model.Caller, search Search) (Profile, error) {
	filter, err := search.filter(caller)
	if err != nil {
		return Profile{}, err
	}
	if search.Player == "" {
		return Profile{}, model.BadField("player")
	}
	profile, pairings := Profile{Results: []Score{}, Mistakes: []Mistake{}}, filter.Either
	for _, side := range game.Sides {
		filter.Either = pairings[side : side+1]
		if err := l.addToProfile(ctx, &profile, filter, side); err != nil {
			return Profile{}, err
		}
	}
	order.Stable(profile.Results, func(a, b Score) int { return cmp.Compare(a.Game, b.Game) })
	order.Stable(profile.Mistakes, func(a, b Mistake) int {
		return cmp.Or(rankOfLoss(b.LossEntry)-rankOfLoss(a.LossEntry), b.Loss-a.Loss)
	})
	profile.Mistakes = profile.Mistakes[:min(len(profile.Mistakes), mostMistakes)]
	return profile, nil
}

func (l *Service) addToProfile(ctx context.Context, profile *Profile, filter model.Filter, side mancala.Side) error {
	counts, err := l.store.CountResults(ctx, filter)
	if err != nil || len(counts) == 0 {
		return err
	}
	profile.Results = append(profile.Results, scoresOf(counts, side)...)
	latest, _, err := l.store.List(ctx, filter, model.Cursor{}, 1)
	if err != nil || len(latest) == 0 {
		return err
	}
	profile.Name = cmp.Or(profile.Name, latest[0].Game.Seats[side].Name)
	ids, err := l.store.LargestLosses(ctx, filter, side, mostMistakes)
	if err != nil {
		return err
	}
	items, err := l.store.Items(ctx, filter.Person, ids...)
	for _, id := range ids {
		if item, found := items[id]; found { // or it has just been deleted
			profile.Mistakes = append(profile.Mistakes, mistakesIn(&item, side)...)
		}
	}
	return err
}

// rankOfLoss lets the mistakes of all games share a list. A four-row game's are in percentage
// points of its winning chance, and five of those are ranked as one seed.
func rankOfLoss(entry analysis.LossEntry) int {
	if entry.Move.Direction() != 0 {
		return (entry.Loss + 4) / 5
	}
	return entry.Loss
}

func scoresOf(counts []model.ResultCount, side mancala.Side) (scores []Score) {
	for _, count := range counts {
		at := slices.IndexFunc(scores, func(score Score) bool { return score.Game == count.Game })
		if at < 0 {
			at, scores = len(scores), append(scores, Score{Game: count.Game, Side: side.String()})
		}
		switch score := &scores[at]; string(count.Winner) {
		case "":
			score.Open += count.Games
		case string(mancala.Draw):
			score.Draws += count.Games
		case side.String():
			score.Wins += count.Games
		default:
			score.Losses += count.Games
		}
	}
	return scores
}

// mistakesIn returns a side's costliest moves, or none if the game is damaged.
func mistakesIn(item *model.Item, side mancala.Side) (mistakes []Mistake) {
	found, err := readRecord(item.Entry.Notes)
	summary, fault := SummaryOf(item)
	if err != nil || fault != nil {
		return nil
	}
	losses := slices.DeleteFunc(analysis.LossesOf(found), func(entry analysis.LossEntry) bool { return entry.Move.Side() != side })
	order.Stable(losses, func(a, b analysis.LossEntry) int { return b.Loss - a.Loss })
	board := found.Game()
	history, moves := board.History(), board.Moves()
	for _, entry := range losses[:min(len(losses), mostMistakes)] {
		mistakes = append(mistakes, Mistake{entry, summary, mancala.FormatMoves(moves[:entry.Number]), analysis.BoardOf(history[entry.Number-1])})
	}
	return mistakes
}
