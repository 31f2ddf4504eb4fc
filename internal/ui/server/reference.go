package server

import (
	"net/http"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// The routes in this file never touch the library.

func (s *server) catalogue(r *http.Request) (any, error) {
	var games, options []object
	for _, game := range mancala.Games() {
		games = append(games, object{"name": game.Name(), "options": optionsInForce(game)})
	}
	for _, name := range mancala.OptionNames() {
		options = append(options, object{"name": name, "values": mancala.OptionValues(name)})
	}
	return object{
		"version":   s.Version,
		"language":  language(r),
		"languages": i18n.Languages(),
		"games":     games,
		"options":   options,
		"levels":    library.LevelNames(),
		"limits":    object{"totalSeeds": mancala.MaxTotalSeeds, "name": library.MaxName},
	}, nil
}

func optionsInForce(rules mancala.Rules) map[string]string {
	options := make(map[string]string)
	for _, name := range mancala.OptionNames() {
		options[name] = rules.Option(name)
	}
	return options
}

func messages(r *http.Request) (any, error) { return language(r).Messages(), nil }

func explainRules(r *http.Request) (any, error) {
	rules, err := parseRules(r.URL.Query().Get("rules"))
	if err != nil {
		return nil, err
	}
	return object{"rules": rules.String(), "summary": describe.Rules(language(r), rules)}, nil
}

func lesson(r *http.Request) (any, error) {
	found, ok := lessons.For(language(r), r.PathValue("game"))
	if !ok {
		return nil, errNoRoute
	}
	return found, nil
}

func view(r *http.Request) (any, error) {
	var request playRequest
	if err := decode(r, &request); err != nil {
		return nil, err
	}
	game, err := request.play()
	if err != nil {
		return nil, err
	}
	return analysis.ViewOf(language(r), game), nil
}
