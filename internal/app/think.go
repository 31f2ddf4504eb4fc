package app

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/engine"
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
	Choose(ctx context.Context, game *mancala.Game, random *rand.Rand, progress func(engine.Progress)) (engine.Choice, error)
}

// ThinkRequest asks for the computer's move.
type ThinkRequest struct {
	Ref
	Time   time.Duration // zero for the level's own
	Engine Engine        // if set, it chooses in place of the seat's level
}

// Choice is a move that the computer has chosen, and not yet played.
type Choice struct {
	Move  string `json:"move"`
	Text  string `json:"text"` // see TimeoutNotice
	Nodes uint64 `json:"nodes"`
}

// Think has the computer whose turn it is choose a move. The caller then plays it with
// [App.Move], at once or after a pause.
func (a *App) Think(ctx context.Context, caller Caller, request ThinkRequest, observer Observer) (Choice, error) {
	g, err := a.loadToRead(ctx, caller, request.ID)
	if err == nil {
		err = g.checkChange(caller, request.Ref)
	}
	switch {
	case err != nil:
		return Choice{}, err
	case g.play.Over():
		return Choice{}, i18n.NewError("already-over", nil)
	case g.toMove().IsHuman(), g.toMove().Player == Outside && request.Engine == nil:
		return Choice{}, i18n.NewError("person-to-move", nil)
	}
	return a.think(ctx, caller, g, request, observer)
}

// ChooseRequest asks a level for its move in a game that need not be saved.
type ChooseRequest struct {
	Play
	Level string `json:"level"`
}

// Choose is [App.Think] for a game that is spelled out.
func (a *App) Choose(ctx context.Context, caller Caller, request ChooseRequest, observer Observer) (Choice, error) {
	play, err := request.game()
	if err == nil {
		err = a.referee.checkStudy(ctx, caller, play)
	}
	switch {
	case err != nil:
		return Choice{}, err
	case play.Over():
		return Choice{}, i18n.NewError("already-over", nil)
	}
	g := &savedGame{play: play}
	g.Seats[play.Position().Turn()].Player = request.Level
	return a.think(ctx, caller, g, ThinkRequest{}, observer)
}

func (a *App) think(ctx context.Context, caller Caller, g *savedGame, request ThinkRequest, observer Observer) (Choice, error) {
	var seed uint64
	a.draw(func(random *rand.Rand) { seed = random.Uint64() })
	var choice engine.Choice
	err := a.searches.holding(len(g.play.Moves()), func() (err error) {
		choice, err = a.searches.chooseMove(ctx, g, request, seed, observer)
		return err
	})
	if err != nil {
		return Choice{}, err
	}
	return Choice{choice.Move.String(), TimeoutNotice(caller.Lang, choice), choice.Nodes}, nil
}

func (s *searches) chooseMove(ctx context.Context, g *savedGame, request ThinkRequest, seed uint64, observer Observer) (choice engine.Choice, err error) {
	// Each try starts from the seed, so that a seeded game does not depend on which of them finished.
	seeded := func() *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
	if request.Engine != nil {
		err = s.moves.run(ctx, 1, observer.Waiting, func() (err error) {
			choice, err = request.Engine.Choose(ctx, g.play, seeded(), observer.Progress)
			return err
		})
		return choice, err
	}
	level, err := engine.ParseLevel(g.toMove().Player)
	if err != nil {
		return choice, err
	}
	search := func(options engine.Options) func() error {
		return func() (err error) {
			options.Random = seeded()
			choice, err = s.choose(ctx, g.play, level, options)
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
	}
	err = s.moves.run(ctx, threads, observer.Waiting, search(engine.Options{Time: request.Time, Progress: observer.Progress, Workspace: s.expert}))
	return choice, err
}

// ForgetPositions makes the expert start afresh, so that a seeded game can repeat. It
// waits for the expert's searches under way.
func (a *App) ForgetPositions() { a.searches.expert.Forget() }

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
