package study

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// A level first gets a quick try, which is all that the lower ones need, so that they
// never queue behind long searches. The time is reached only in long relays.
const (
	quickTryNodes = 20_000
	quickTryTime  = 500 * time.Millisecond
)

// Engine is a player that the caller has set up: another program, or a level with settings.
type Engine interface {
	Choose(ctx context.Context, board *mancala.Game, random *rand.Rand, progress func(engine.Progress)) (engine.Choice, error)
}

// ThinkRequest asks for the computer's move.
type ThinkRequest struct {
	game.Ref
	Time   time.Duration // zero for the level's own
	Engine Engine        // if set, it chooses in place of the seat's level
}

// Choice is a move that the computer has chosen, and not yet played.
type Choice struct {
	Move  string `json:"move"`
	Text  string `json:"text"` // see TimeoutNotice
	Nodes uint64 `json:"nodes"`
}

// Think has the computer whose turn it is choose a move. The caller then plays it,
// at once or after a pause.
func (s *Service) Think(ctx context.Context, caller model.Caller, request ThinkRequest, observer Observer) (Choice, error) {
	saved, err := s.library.Load(ctx, caller, request.ID)
	if err == nil && saved.IsShared() {
		err = model.ErrForbidden
	} else if err == nil {
		err = s.library.WithCurrent(ctx, caller, request.ID, request.CheckRevision(saved.Revision))
	}
	switch {
	case err != nil:
		return Choice{}, err
	case saved.Board.Over():
		return Choice{}, i18n.NewError("already-over", nil)
	case saved.ToMove().IsHuman(), saved.ToMove().Player == model.Outside && request.Engine == nil:
		return Choice{}, i18n.NewError("person-to-move", nil)
	}
	return s.think(ctx, caller, saved.Board, saved.ToMove().Player, request, observer)
}

// ChooseRequest asks a level for its move in a game that need not be saved.
type ChooseRequest struct {
	game.Spec
	Level string `json:"level"`
}

// Choose is [Service.Think] for a game that is spelled out.
func (s *Service) Choose(ctx context.Context, caller model.Caller, request ChooseRequest, observer Observer) (Choice, error) {
	board, err := request.Play()
	if err == nil {
		err = s.play.CheckNotPlaying(ctx, caller, board)
	}
	switch {
	case err != nil:
		return Choice{}, err
	case board.Over():
		return Choice{}, i18n.NewError("already-over", nil)
	}
	return s.think(ctx, caller, board, request.Level, ThinkRequest{}, observer)
}

func (s *Service) think(ctx context.Context, caller model.Caller, board *mancala.Game, player string, request ThinkRequest, observer Observer) (Choice, error) {
	var seed uint64
	s.random.With(func(random *rand.Rand) { seed = random.Uint64() })
	var choice engine.Choice
	err := s.searches.reservingMemory(len(board.Moves()), func() (err error) {
		choice, err = s.searches.chooseMove(ctx, board, player, request, seed, observer)
		return err
	})
	if err != nil {
		return Choice{}, err
	}
	return Choice{choice.Move.String(), TimeoutNotice(caller.Lang, choice), choice.Nodes}, nil
}

func (s *searches) chooseMove(ctx context.Context, board *mancala.Game, player string, request ThinkRequest, seed uint64, observer Observer) (choice engine.Choice, err error) {
	// Each try starts from the seed, so that a seeded game does not depend on which of them finished.
	seeded := func() *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
	if request.Engine != nil {
		err = s.moves.run(ctx, 1, observer.Waiting, func() (err error) {
			choice, err = request.Engine.Choose(ctx, board, seeded(), observer.Progress)
			return err
		})
		return choice, err
	}
	level, err := engine.ParseLevel(player)
	if err != nil {
		return choice, err
	}
	search := func(options engine.Options) func() error {
		return func() (err error) {
			options.Random = seeded()
			choice, err = s.choose(ctx, board, level, options)
			return err
		}
	}
	threads := 1
	if level == engine.Expert() {
		threads = s.expertThreads
	} else if request.Time == 0 {
		err = s.quickTries.run(ctx, 1, nil, search(engine.Options{Nodes: quickTryNodes, Time: quickTryTime}))
		if err != nil || !choice.TimedOut {
			return choice, err
		}
		if planned, found := s.plans.take(board, level); found {
			return planned, nil
		}
	}
	err = s.moves.run(ctx, threads, observer.Waiting, search(engine.Options{Time: request.Time, Progress: observer.Progress, Workspace: s.expert}))
	if err == nil && choice.TimedOut {
		s.plans.keep(board, level, choice)
	}
	return choice, err
}

// ForgetPositions makes the expert start afresh, so that a seeded game can repeat. It
// waits for the expert's searches under way.
func (s *Service) ForgetPositions() { s.searches.expert.Forget() }

// TimeoutNotice says how far a level looked if it ran out of time, and is otherwise "".
func TimeoutNotice(lang i18n.Language, choice engine.Choice) string {
	switch {
	case !choice.TimedOut:
		return ""
	case choice.Depth == 0:
		return lang.Text("timed-out.early")
	}
	return lang.Count("timed-out", choice.Depth)
}
