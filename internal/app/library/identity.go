package library

import (
	"errors"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// The tags in which a game's identity travels. Only an analysis has the last two.
const (
	idTag     = "GameId"
	kindTag   = "Kind"
	sourceTag = "SourceGameId"
)

// IDOf returns the ID of a file's game, or "" if it has none. Another program's ID may be no
// more than a number in its file, so it counts only together with the players and the event.
func IDOf(found *record.Record) string {
	id := strings.TrimSpace(found.Tag(idTag))
	if id == "" || model.IsID(id) {
		return id
	}
	return model.Hash(id, foldName(found.Tag("South")), foldName(found.Tag("North")), dateOf(found), eventOf(found))
}

func kindOf(found *record.Record) model.Kind {
	if strings.EqualFold(strings.TrimSpace(found.Tag(kindTag)), string(model.Analysis)) {
		return model.Analysis
	}
	return model.Played
}

// tagIdentity writes which game a record is of, and of which match. An empty ID removes the tag.
func tagIdentity(found *record.Record, header *model.Header) (err error) {
	if IDOf(found) != header.ID {
		err = found.SetTag(idTag, header.ID)
	}
	if kindOf(found) != header.Kind {
		err = errors.Join(err, found.SetTag(kindTag, map[model.Kind]string{model.Analysis: string(model.Analysis)}[header.Kind]))
	}
	return errors.Join(err, found.SetTag(sourceTag, header.Source), tagTerms(found, header))
}

// withoutIdentity returns an exported text as a release before these tags wrote it.
func withoutIdentity(text string) string {
	var rest strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "["+idTag+" ") && !strings.HasPrefix(line, "["+kindTag+" ") {
			rest.WriteString(line)
		}
	}
	return rest.String()
}

// matchKey is the same for the games that a file with no ID may be about: those with its rules,
// start, players and date. With no whole date, the moves must be the same too.
func matchKey(stored *model.Game, rules mancala.Rules, found *record.Record) string {
	date, moves := dateOf(found), ""
	if len(date) < len("2019-04-06") {
		moves = string(stored.Moves)
	}
	return model.Hash(model.RulesKey(rules), stored.Start, PlayerKey(stored.Seats[0]), PlayerKey(stored.Seats[1]), date, moves)
}

// eventOf returns a hash of a record's event and round, or "" if it names neither. It tells
// apart games that went the same way.
func eventOf(found *record.Record) string {
	event, round := foldName(found.Tag("Event")), foldName(found.Tag("Round"))
	if event+round == "" {
		return ""
	}
	return model.Hash(event, round)
}
