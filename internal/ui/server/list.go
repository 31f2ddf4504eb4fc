package server

import (
	"net/http"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
)

type summaryBody struct {
	headerBody
	MoveCount int            `json:"moveCount"`
	Board     analysis.Board `json:"board"`
	Ending    mancala.Ending `json:"ending"`
	Winner    mancala.Winner `json:"winner"`
}

func (s *server) listGames(r *http.Request) (any, error) {
	limit, err := queryNumber(r, "limit", defaultPageSize, maxPageSize)
	if err != nil {
		return nil, err
	}
	page, err := s.library.List(r.Context(), r.URL.Query().Get("after"), int(limit))
	if err != nil {
		return nil, err
	}
	games := make([]summaryBody, len(page.Games))
	for i, game := range page.Games {
		games[i] = summaryBody{
			headerBody: newHeaderBody(game.Header, game.Rules),
			MoveCount:  game.MoveCount,
			Board:      analysis.BoardOf(game.Position),
			Ending:     game.Ending,
			Winner:     game.Winner,
		}
	}
	return object{"total": page.Total, "next": page.Next, "games": games}, nil
}

func (s *server) results(r *http.Request) (any, error) {
	name := r.URL.Query().Get("game")
	if name != "" {
		rules, err := mancala.ParseRules(name)
		if err != nil {
			return nil, err
		}
		name = rules.Name()
	}
	tallies, err := s.library.Results(r.Context(), name)
	if err != nil {
		return nil, err
	}
	levels := make([]object, len(tallies))
	for i, tally := range tallies {
		levels[i] = object{"level": tally.Level, "wins": tally.Wins, "draws": tally.Draws, "losses": tally.Losses}
	}
	return object{"levels": levels}, nil
}
