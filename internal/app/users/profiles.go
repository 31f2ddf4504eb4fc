package users

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
)

const (
	graphPoints     = 200
	leaderboardSize = 100
)

// Rating is an account's standing in one game.
type Rating struct {
	Rating      int  `json:"rating"`
	Deviation   int  `json:"deviation"`
	Provisional bool `json:"provisional"`
	Games       int  `json:"games"`
	Wins        int  `json:"wins"`
	Draws       int  `json:"draws"`
	Losses      int  `json:"losses"`
}

func ratingOf(stored model.Rating, at time.Time) Rating {
	current := play.CurrentRating(stored, at)
	return Rating{play.Round(current.Value), play.Round(current.Deviation), current.IsProvisional(), stored.Games(), stored.Wins, stored.Draws, stored.Losses}
}

// RatingWithHistory has the points of a graph too, the oldest first.
type RatingWithHistory struct {
	Rating
	History []Point `json:"history"`
}

// Point is a rating after one game.
type Point struct {
	Date   string `json:"date"`
	Rating int    `json:"rating"`
}

// Profile is what anyone may know of an account.
type Profile struct {
	Name    string                       `json:"name"`
	Since   string                       `json:"since"`   // a date
	Ratings map[string]RatingWithHistory `json:"ratings"` // by game, for those with a rated result
	// Block is the ID of the caller's block of this account, or "".
	Block string `json:"block"`
}

// Profile returns that of an open account.
func (s *Service) Profile(ctx context.Context, caller model.Caller, name string) (Profile, error) {
	found, err := s.Find(ctx, name)
	if err != nil {
		return Profile{}, err
	}
	profile, err := s.profileOf(ctx, found, graphPoints)
	if err != nil {
		return Profile{}, err
	}
	blocks, err := s.Store.Blocks(ctx, caller.Person())
	if slices.ContainsFunc(blocks, func(block model.Block) bool { return block.Other == found.Person }) {
		profile.Block = blockID(caller, found.Person)
	}
	return profile, err
}

// RatingsOf returns a person's ratings by game, whether or not their account is private.
func (s *Service) RatingsOf(ctx context.Context, person string) (map[string]RatingWithHistory, error) {
	profile, err := s.profileOf(ctx, model.Account{Person: person}, graphPoints)
	return profile.Ratings, err
}

func (s *Service) profileOf(ctx context.Context, account model.Account, points int) (Profile, error) {
	profile := Profile{Name: account.Name, Since: model.Day(account.Created), Ratings: map[string]RatingWithHistory{}}
	ratings, err := s.Store.Ratings(ctx, account.Person)
	for _, stored := range ratings {
		history, err := s.Store.RatingHistory(ctx, account.Person, stored.Game, points)
		if err != nil {
			return profile, err
		}
		rated := RatingWithHistory{ratingOf(stored, time.Now()), []Point{}}
		for _, point := range history {
			rated.History = append(rated.History, Point{model.Day(point.At), point.Value})
		}
		profile.Ratings[stored.Game] = rated
	}
	return profile, err
}

// Exported is what an archive says of an account.
type Exported struct {
	Profile  Profile       `json:"profile"`
	Passkeys []PasskeyInfo `json:"passkeys"`
	BlockList
}

// Export is for a caller who has an account.
func (s *Service) Export(ctx context.Context, caller model.Caller) (*Exported, error) {
	var exported Exported
	found, err := s.Store.AccountOf(ctx, caller.Person())
	if err != nil {
		return nil, err
	}
	if exported.Profile, err = s.profileOf(ctx, found, math.MaxInt32); err != nil {
		return nil, err
	}
	if exported.BlockList, err = s.Blocks(ctx, caller); err != nil {
		return nil, err
	}
	me, err := s.Me(ctx, caller)
	if exported.Passkeys = me.Passkeys; err != nil {
		return nil, err
	}
	return &exported, nil
}

// Leaderboard is the best accounts in one game. Those whose ratings were provisional after their last game come last.
type Leaderboard struct {
	Game    string   `json:"game"`
	Players []Leader `json:"players"`
}

// Leader is one of them.
type Leader struct {
	Name string `json:"name"`
	Rating
}

// Leaderboard returns that of the game that some rules are filed under.
func (s *Service) Leaderboard(ctx context.Context, rules string) (Leaderboard, error) {
	parsed, err := game.ParseRules(rules)
	if err != nil {
		return Leaderboard{}, err
	}
	board := Leaderboard{parsed.Simplified().Name(), []Leader{}}
	leaders, err := s.Store.Leaders(ctx, board.Game, leaderboardSize)
	for _, leader := range leaders {
		board.Players = append(board.Players, Leader{leader.Name, ratingOf(leader.Rating, leader.Updated)})
	}
	return board, err
}
