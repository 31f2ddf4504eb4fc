package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// ArchivedGame is a game with what its file cannot say: whose it is, its review and its undone moves.
type ArchivedGame struct {
	OGN     string          `json:"ogn"`
	Plain   bool            `json:"plain,omitzero"` // the OGN has no notes, and only restates the game
	Origin  model.Origin    `json:"origin,omitzero"`
	Mine    []string        `json:"mine,omitzero"` // the sides that the person played
	Created int64           `json:"created"`       // microseconds since 1970
	Updated int64           `json:"updated"`
	Undone  model.Moves     `json:"undone,omitzero"`
	Review  json.RawMessage `json:"review,omitzero"`
}

// Archive hands each of the caller's games to write, as [Service.Export] writes them.
func (l *Service) Archive(ctx context.Context, caller model.Caller, write func(ArchivedGame) error) (count int, err error) {
	return l.eachExported(ctx, model.Filter{Person: caller.Person()}, func(item *model.Item, text string) (bool, error) {
		stored, entry := &item.Game, &item.Entry
		archived := ArchivedGame{
			OGN: text, Plain: entry.Notes == "" && !stored.IsShared(), Origin: entry.Origin,
			Created: stored.Created.UnixMicro(), Updated: stored.Updated.UnixMicro(), Undone: stored.Undone,
		}
		if stored.Swap == model.SwapUndone { // a file cannot say who would make those moves
			archived.Undone = ""
		}
		if json.Valid([]byte(entry.Review)) {
			archived.Review = json.RawMessage(entry.Review)
		}
		for _, side := range game.Sides {
			if stored.Seats[side].Person == entry.Person {
				archived.Mine = append(archived.Mine, side.String())
			}
		}
		return true, write(archived)
	})
}

// ImportArchived is [Service.Import] for the games of an archive, which become the caller's own.
// The function that open returns reads each in turn from the request's file, and then gives io.EOF.
func (l *Service) ImportArchived(ctx context.Context, caller model.Caller, request ImportRequest, open func(io.Reader) func() (ArchivedGame, error)) (ImportResult, error) {
	file := &importedFile{limit: math.MaxInt64} // an archive must hold a library of any size
	next := open(file)
	request.Ask = false // an export names its rules, and has no bare numbers
	return l.importAll(ctx, caller, request, file, func() (incoming, error) {
		archived, err := next()
		if err != nil {
			return incoming{}, err
		}
		reader := record.NewReader(strings.NewReader(archived.OGN))
		reader.SetGameLimit(cmp.Or(l.gameLimit, len(archived.OGN)+1)) // the archive limits its lines
		found, err := reader.Read()
		if errors.Is(err, io.EOF) {
			err = errBadArchivedGame
		}
		if err != nil {
			return incoming{}, gameError{err}
		}
		in, err := l.incomingOf(caller, found)
		if err == nil {
			err = in.restore(archived, caller)
		}
		return in, err
	})
}

var errBadArchivedGame = i18n.NewError("archive-game-damaged", nil)

// restore adds what an archive says of a game.
func (in *incoming) restore(archived ArchivedGame, caller model.Caller) error {
	state := in.state
	undone, err := archived.Undone.Parse()
	origins := []model.Origin{model.FromFile, model.FromAnalysis, model.WithFriend}
	if err != nil || len(undone) > mancala.MaxMoves || model.CheckChoice("origin", archived.Origin, origins) != nil {
		return gameError{errBadArchivedGame}
	}
	if state.Kind == model.Played && archived.Origin != model.FromAnalysis {
		in.origin = archived.Origin
	}
	if canRedo(state.Board, undone) {
		state.Undone = undone
	}
	// A time in the future would keep the game at the top of the list.
	if latest := state.Updated.UnixMicro(); archived.Created > 0 && archived.Updated > 0 {
		state.Created, state.Updated = time.UnixMicro(min(archived.Created, latest)), time.UnixMicro(min(archived.Updated, latest))
	}
	for _, side := range game.Sides {
		if state.Seats[side].IsHuman() && slices.Contains(archived.Mine, side.String()) {
			state.Seats[side].Person = caller.Person()
		}
	}
	var review *analysis.Review
	if json.Unmarshal(archived.Review, &review) == nil && review != nil && review.Restore(caller.Lang, state.Board) {
		in.review = string(archived.Review)
	}
	if archived.Plain { // which is believed only if it is so, since the notes would be lost
		plain, err := Saved{State: state}.Record()
		in.plain = err == nil && (state.HasBegun() || state.Match.Number() > 1) && withoutIdentity(textOf(plain)) == withoutIdentity(archived.OGN)
	}
	return nil
}

func canRedo(board *mancala.Game, undone []mancala.Move) bool {
	if len(undone) == 0 {
		return false
	}
	if board = board.Clone(); board.Ending().ByPlayers() {
		board.Undo()
	}
	return !slices.ContainsFunc(undone, func(move mancala.Move) bool { return board.PlayOn(move) != nil })
}
