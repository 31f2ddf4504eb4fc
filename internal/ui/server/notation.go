package server

import (
	"context"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func parseSide(field, text string) (mancala.Side, error) {
	for _, side := range []mancala.Side{mancala.South, mancala.North} {
		if text == side.String() {
			return side, nil
		}
	}
	return mancala.South, badField(field)
}

// parseRules reads a rules string, which may be left out.
func parseRules(text string) (mancala.Rules, error) {
	if text == "" {
		text = "awari"
	}
	return mancala.ParseRules(text)
}

// parseStart reads a starting position, which may be left out.
func parseStart(rules mancala.Rules, text string) (mancala.Position, error) {
	if text == "" {
		return rules.Start(), nil
	}
	return rules.ParsePosition(text)
}

// playRequest spells out a game. Any field may be left out.
type playRequest struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Moves    string `json:"moves"`
}

func (p playRequest) play() (*mancala.Game, error) {
	rules, err := parseRules(p.Rules)
	if err != nil {
		return nil, err
	}
	start, err := parseStart(rules, p.Position)
	if err != nil {
		return nil, err
	}
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	return game, game.PlayMoves(p.Moves)
}

// recordOf returns the saved game with an id or, if there is no id, the one spelled out.
func (s *server) recordOf(ctx context.Context, id string, spelled playRequest) (*record.Record, error) {
	if id != "" {
		if spelled != (playRequest{}) {
			return nil, badField("game")
		}
		return s.library.RecordOf(ctx, id)
	}
	game, err := spelled.play()
	if err != nil {
		return nil, err
	}
	return record.New(game), nil
}
