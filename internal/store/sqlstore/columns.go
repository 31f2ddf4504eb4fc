package sqlstore

import (
	"database/sql/driver"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/model"
)

// Each list of columns has a function that returns pointers to the fields in the same order.
// They serve both to scan a row and to write one.
const (
	// fixedColumns of a game never change.
	fixedColumns = "id, owner, kind, source, start, invitation, clock_seconds, clock_increment, clock_days, paired, rated, event, club"
	playColumns  = `revision, created, updated, unrated, rated_as, rules, position, move_count, ending, winner, moves, undone,
		board_revision, south_left, north_left, clock_since, clock_times, offer, offer_by, declined, declined_by, rematch,
		abort_at, south_score, north_score, chat, inviter, south_came, north_came, match_place, swap`
	seatColumns  = "player, name, person, guest, moved_by, account, rating, rating_change"
	entryColumns = `revision, origin, trashed, request_key, assigned_id, index_version, listed, size, date, caption, game_name, rules_key,
		level, outcome, rated, south_key, north_key, south_loss, north_loss, match_key, event, text_hash, words, notes, review, stage`
	// repeatedColumns of an entry come from its game.
	repeatedColumns = "updated, winner, open, south_name, north_name"

	seatTables = "JOIN seats s ON s.game = g.number AND s.side = 0 JOIN seats n ON n.game = g.number AND n.side = 1"
	itemTables = "entries e CROSS JOIN games g ON g.number = e.game " + seatTables
)

var (
	gameColumns = of("g", fixedColumns+", "+playColumns) + ", " + of("s", seatColumns) + ", " + of("n", seatColumns)
	itemColumns = gameColumns + ", e.person, " + of("e", entryColumns)
)

// of puts a table's name before each of its columns.
func of(table, columns string) string {
	return regexp.MustCompile(`\w+`).ReplaceAllString(columns, table+".$0")
}

// replacing is the end of an INSERT that overwrites some columns of a row with the same key.
func replacing(key, columns string) string {
	return " ON CONFLICT (" + key + ") DO UPDATE SET (" + columns + ") = (" + of("excluded", columns) + ")"
}

func fixedFields(g *model.Game) []any {
	live := &g.Live
	return []any{
		&g.ID, &g.Owner, (*string)(&g.Kind), &g.Source, &g.Start,
		&live.Invitation, &live.Clock.Seconds, &live.Clock.Increment, &live.Clock.Days, &live.Paired, &live.Rated, &live.Event, &live.Club,
	}
}

func playFields(g *model.Game) []any {
	live := &g.Live
	return []any{
		&g.Revision, (*microseconds)(&g.Created), (*microseconds)(&g.Updated), &g.Unrated, (*string)(&g.RatedAs), &g.Rules, &g.Position, &g.MoveCount,
		(*string)(&g.Ending), (*string)(&g.Winner), (*string)(&g.Moves), (*string)(&g.Undone),
		&live.BoardRevision, &live.Clock.Left[0], &live.Clock.Left[1], &live.Clock.Since, (*numbers)(&live.Clock.Times),
		(*string)(&live.Offer.Kind), &live.Offer.By, (*string)(&live.Declined.Kind), &live.Declined.By, &live.Rematch,
		&live.Clock.AbortAt, &live.Score[0], &live.Score[1], &live.Chat, &live.Inviter, &live.Came[0], &live.Came[1],
		(*matchPlace)(&g.Match), (*string)(&g.Swap),
	}
}

func seatFields(s *model.Seat) []any {
	return []any{&s.Player, &s.Name, &s.Person, &s.Guest, &s.MovedBy, &s.Account, &s.Rating, &s.RatingChange}
}

func entryFields(e *model.Entry) []any {
	return []any{
		&e.Revision, (*string)(&e.Origin), &e.Trashed, &e.RequestKey, &e.AssignedID, &e.Version, &e.Listed, &e.Size, &e.Date, &e.Caption, &e.Game, &e.Rules,
		&e.Level, (*string)(&e.Outcome), (*string)(&e.Rated),
		&e.Players[0], &e.Players[1], &e.Losses[0], &e.Losses[1], &e.MatchKey, &e.Event, &e.TextHash, &e.Words, &e.Notes, &e.Review,
		(*string)(&e.Stage),
	}
}

func repeatedFields(g *model.Game) []any {
	return []any{g.Updated.UnixMicro(), string(g.Winner), g.IsOpen(), g.Seats[0].Name, g.Seats[1].Name}
}

func gameFields(g *model.Game) []any {
	return slices.Concat(fixedFields(g), playFields(g), seatFields(&g.Seats[0]), seatFields(&g.Seats[1]))
}

func itemFields(item *model.Item) []any {
	return slices.Concat(gameFields(&item.Game), []any{&item.Entry.Person}, entryFields(&item.Entry))
}

// microseconds is a time as it is stored.
type microseconds time.Time

func (m *microseconds) Value() (driver.Value, error) { return time.Time(*m).UnixMicro(), nil }

func (m *microseconds) Scan(value any) error {
	count, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*m = microseconds(time.UnixMicro(count))
	return nil
}

// matchPlace is stored as text.
type matchPlace model.Match

func (m *matchPlace) Value() (driver.Value, error) {
	text, err := model.Match(*m).MarshalText()
	return string(text), err
}

func (m *matchPlace) Scan(value any) error {
	text, _ := value.(string)
	return (*model.Match)(m).UnmarshalText([]byte(text))
}

// numbers are stored as text, with commas between them.
type numbers []int64

func (n *numbers) Value() (driver.Value, error) {
	var text []byte
	for _, number := range *n {
		text = append(strconv.AppendInt(text, number, 10), ',')
	}
	return strings.TrimSuffix(string(text), ","), nil
}

func (n *numbers) Scan(value any) error {
	text, _ := value.(string)
	*n = nil
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		number, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return err
		}
		*n = append(*n, number)
	}
	return nil
}
