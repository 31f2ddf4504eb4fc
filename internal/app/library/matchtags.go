package library

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/record"
)

// The tags of a game's place in a match, and of its swap. Whether the match goes on is not among
// them: that depends on which of its games a library has.
const (
	matchIDTag      = "MatchId"
	matchFormatTag  = "MatchFormat"  // "5 sets" or "rounds"
	matchGameTag    = "MatchGame"    // from 1
	matchPlayerTag  = "MatchFirst"   // the side on which the match's first South began this game
	matchResultsTag = "MatchResults" // that player's earlier results, such as "1 1/2 0"
	swapTag         = "SwapRule"     // "allowed" or "taken"
)

var (
	matchTags = []string{matchIDTag, matchFormatTag, matchGameTag, matchPlayerTag, matchResultsTag}
	// resultTexts are by half points.
	resultTexts = []string{"0", "1/2", "1"}
)

// matchOf returns the place that a record's tags give its game, or the zero value if they give none that can be.
func matchOf(found *record.Record) model.Match {
	match := model.Match{ID: found.Tag(matchIDTag), Kind: model.MatchKind(found.Tag(matchFormatTag)), Turned: found.Tag(matchPlayerTag) == nameTags[1]}
	if match.ID == "" {
		return model.Match{}
	}
	if count, kind, counted := strings.Cut(string(match.Kind), " "); counted {
		match.Kind = model.MatchKind(kind)
		match.Sets, _ = strconv.Atoi(count) // IsValid judges it
	}
	results := strings.Fields(found.Tag(matchResultsTag))
	for _, result := range results[:min(len(results), model.MaxMatchGames)] {
		match.Earlier += strconv.Itoa(slices.Index(resultTexts, result))
	}
	if !match.IsValid() || found.Tag(matchGameTag) != strconv.Itoa(match.Number()) {
		return model.Match{}
	}
	return match
}

func swapOf(found *record.Record) model.Swap {
	if swap := model.Swap(found.Tag(swapTag)); swap == model.SwapAllowed || swap == model.SwapTaken {
		return swap
	}
	return ""
}

// readTerms gives a record's game its match and its swap, as far as its ID and its moves bear them out.
func readTerms(state *game.State, found *record.Record) {
	if state.Kind != model.Played {
		return
	}
	if match := matchOf(found); match.ID != "" && match.GameID(match.Number()) == IDOf(found) && (match.Kind == model.Sets || state.Board.Rules().HasRounds()) {
		state.Match = match
	}
	if state.Swap = swapOf(found); !state.HasHadFirstTurn() {
		state.Swap = state.SwapOption()
	}
}

// tagTerms writes a game's match and swap. Another program's tags of the same names are left alone.
func tagTerms(found *record.Record, header *model.Header) (err error) {
	swap, match := header.Swap, header.Match
	if swap != "" && swap != model.SwapTaken {
		swap = model.SwapAllowed
	}
	if swap != swapOf(found) {
		err = found.SetTag(swapTag, string(swap))
	}
	if match.Continued = false; match == matchOf(found) {
		return err
	}
	values := make([]string, len(matchTags))
	if match.ID != "" {
		format, side, results := string(match.Kind), nameTags[0], ""
		if match.Sets > 0 {
			format = strconv.Itoa(match.Sets) + " " + format
		}
		if match.Turned {
			side = nameTags[1]
		}
		for _, halves := range match.Earlier {
			results += " " + resultTexts[halves-'0']
		}
		values = []string{match.ID, format, strconv.Itoa(match.Number()), side, strings.TrimSpace(results)}
	}
	for i, name := range matchTags {
		err = errors.Join(err, found.SetTag(name, values[i]))
	}
	return err
}
