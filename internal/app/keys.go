package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// keysVersion goes up whenever a game's Keys would come out differently.
const keysVersion = 1

const digestBytes = 16

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return string(sum[:digestBytes])
}

func (g *savedGame) keys(found *record.Record, text string) Keys {
	keys := Keys{
		Version: keysVersion, Listed: g.listed(), Idle: !g.listed(), Size: len(text) + len(g.review),
		Game: g.play.Rules().Name(), Words: wordsOf(found), Digest: digestOf(text),
		Players: [2]string{PlayerKey(g.Seats[mancala.South]), PlayerKey(g.Seats[mancala.North])},
	}
	keys.Level, keys.Outcome = g.result()
	for _, slip := range analysis.SlipsOf(found) {
		keys.Losses[slip.Move.Side()] = max(keys.Losses[slip.Move.Side()], slip.Loss)
	}
	return keys
}

// wordsOf returns each different word of a record once.
func wordsOf(found *record.Record) string {
	texts := []string{found.Title()}
	for _, name := range found.TagNames() {
		if !slices.Contains(unsearchedTags, name) {
			texts = append(texts, found.Tag(name))
		}
	}
	var gather func(line *record.Line)
	gather = func(line *record.Line) {
		for n := range len(line.Moves()) + 1 {
			if comment := line.Comment(n); comment != "" {
				texts = append(texts, comment)
			}
			for _, variation := range line.Variations(n) {
				gather(variation)
			}
		}
	}
	gather(found.MainLine())
	words := strings.Fields(i18n.Fold(strings.Join(texts, " ")))
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

var unsearchedTags = []string{"FEN", analysis.SlipsTag}

var dateTag = regexp.MustCompile(`^\s*(\d{4})(?:[./-](\d\d?)(?:[./-](\d\d?))?)?(?:$|[^\d])`)

// dateOf returns as much of a record's date as it gives, year first, or "".
func dateOf(found *record.Record) (date string) {
	match := dateTag.FindStringSubmatch(found.Tag("Date"))
	if match == nil {
		match = dateTag.FindStringSubmatch(found.Tag("UTCDate"))
	}
	if match == nil {
		return ""
	}
	date = match[1]
	for _, digits := range match[2:] {
		number, _ := strconv.Atoi(digits) // 0 if it is unknown
		longer := fmt.Sprintf("%s-%02d", date, number)
		if !isoDate.MatchString(longer) {
			break
		}
		date = longer
	}
	return date
}

func captionOf(found *record.Record) string {
	const longest = 80
	caption := []rune(cmp.Or(found.Title(), found.Tag("Event")))
	if len(caption) > longest {
		caption = append(caption[:longest-1], '…')
	}
	return string(caption)
}

// refreshKeys works out the keys of games that an earlier version saved. It comes before
// every use of them, and costs one query once it is done. A store that cannot be written
// is left as it is, so that it can still be read.
func (a *App) refreshKeys(ctx context.Context) {
	a.refreshing.Lock()
	defer a.refreshing.Unlock()
	for {
		games, err := a.store.Outdated(ctx, keysVersion, batchGames)
		if err != nil || len(games) == 0 {
			return
		}
		for i, old := range games {
			games[i].Version = keysVersion // a damaged game keeps what it has
			if g, ok := old.replay(); ok {
				if fresh, err := g.stored(); err == nil {
					games[i] = fresh
				}
			}
		}
		if a.store.Refresh(ctx, games) != nil {
			return
		}
	}
}

// filterFor returns what a caller's search asks of the store.
func (a *App) filterFor(ctx context.Context, caller Caller, search Search) (Filter, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return Filter{}, err
	}
	a.refreshKeys(ctx)
	a.referee.updateCopies(ctx, caller)
	filter, err := search.filter()
	filter.Owner, filter.IDs = caller.library(), slices.Clip(filter.IDs)
	for _, id := range search.Games {
		filter.IDs = append(filter.IDs, copyID(id, filter.Owner))
	}
	return filter, err
}
