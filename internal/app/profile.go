package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

const (
	mostPlayers  = 1000
	mostMistakes = 20
)

// Player is someone with games in the library.
type Player struct {
	Key   string `json:"key"`  // for a Search
	Name  string `json:"name"` // as it is written in one of the games, or ""
	Games int    `json:"games"`
}

// Players are those with the most games.
type Players struct {
	Players []Player `json:"players"`
}

// Players returns who has played in the library's games.
func (a *App) Players(ctx context.Context, caller Caller) (Players, error) {
	if _, err := a.filterFor(ctx, caller, Search{}); err != nil {
		return Players{}, err
	}
	players, err := a.store.Players(ctx, caller.library(), mostPlayers)
	return Players{append([]Player{}, players...)}, err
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
	Side   string `json:"side"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	Open   int    `json:"open"`
}

// Mistake is a slip, and where it was made.
type Mistake struct {
	analysis.Slip
	Game   Summary        `json:"game"`
	Moves  string         `json:"moves"`  // up to and with the mistake
	Before analysis.Board `json:"before"` // the board on which it was played
}

// Profile sums up the games of a search, which must name a player, from that player's side.
func (a *App) Profile(ctx context.Context, caller Caller, search Search) (Profile, error) {
	filter, err := a.filterFor(ctx, caller, search)
	if err != nil {
		return Profile{}, err
	}
	if search.Player == "" {
		return Profile{}, BadField("player")
	}
	profile, pairings := Profile{Results: []Score{}, Mistakes: []Mistake{}}, filter.Either
	for _, side := range sides {
		filter.Either = pairings[side : side+1]
		if err := a.addToProfile(ctx, &profile, filter, side); err != nil {
			return Profile{}, err
		}
	}
	slices.SortStableFunc(profile.Results, func(a, b Score) int { return cmp.Compare(a.Game, b.Game) })
	slices.SortStableFunc(profile.Mistakes, func(a, b Mistake) int { return b.Loss - a.Loss })
	profile.Mistakes = profile.Mistakes[:min(len(profile.Mistakes), mostMistakes)]
	return profile, nil
}

func (a *App) addToProfile(ctx context.Context, profile *Profile, filter Filter, side mancala.Side) error {
	counts, err := a.store.Count(ctx, filter)
	if err != nil || len(counts) == 0 {
		return err
	}
	profile.Results = append(profile.Results, scoresOf(counts, side)...)
	latest, _, err := a.store.List(ctx, filter, Cursor{}, 1)
	if err != nil || len(latest) == 0 {
		return err
	}
	profile.Name = cmp.Or(profile.Name, latest[0].Seats[side].Name)
	ids, err := a.store.Costliest(ctx, filter, side, mostMistakes)
	for _, id := range ids {
		if stored, err := a.store.Get(ctx, id); err == nil { // or it has just been deleted
			profile.Mistakes = append(profile.Mistakes, stored.mistakes(side)...)
		}
	}
	return err
}

func scoresOf(counts []Count, side mancala.Side) (scores []Score) {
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

// mistakes returns a side's costliest slips, or none if the game is damaged.
func (s StoredGame) mistakes(side mancala.Side) (mistakes []Mistake) {
	found, err := readRecord(s.OGN)
	summary, fault := s.summary()
	if err != nil || fault != nil {
		return nil
	}
	slips := slices.DeleteFunc(analysis.SlipsOf(found), func(slip analysis.Slip) bool { return slip.Move.Side() != side })
	slices.SortStableFunc(slips, func(a, b analysis.Slip) int { return b.Loss - a.Loss })
	game := found.Game()
	history, moves := game.History(), mancala.FormatMoves(game.Moves())
	for _, slip := range slips[:min(len(slips), mostMistakes)] {
		mistakes = append(mistakes, Mistake{slip, summary, moves[:slip.Number], analysis.BoardOf(history[slip.Number-1])})
	}
	return mistakes
}
