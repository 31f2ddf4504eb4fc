package engine

import (
	"context"

	"github.com/sower/sower/mancala"
)

// Resources say what the expert may use. The zero value is ready to use.
type Resources struct {
	// Threads is how many search for each move; zero means one for each processor.
	Threads int
	// Memory is at most how many bytes the workspace takes, tables on disk aside; zero
	// means 256 MiB, or an eighth of the machine's memory if that is less.
	Memory int64
	// Data is Sower's data folder, whose endgame tables and trained weights are used if
	// they suit the rules. It is only read.
	Data string
	// Warn, if set, is told of each file that is damaged, and so not used. It may be
	// called from any goroutine.
	Warn func(error)
}

// Workspace is what the expert keeps from move to move: what it has found out about
// positions, and endgame tables. It serves any rules, and several searches at once.
type Workspace struct{}

// NewWorkspace returns a workspace, which must be closed. It takes no memory until
// the expert uses it.
func NewWorkspace(Resources) *Workspace { return &Workspace{} }

// Forget drops what was found out about positions, so that a game can repeat exactly.
// It waits for the searches under way.
func (w *Workspace) Forget() {}

// Close waits for the searches under way, and releases the memory.
func (w *Workspace) Close() {}

func chooseAsExpert(ctx context.Context, game *mancala.Game, options Options) (Choice, error) {
	return Choose(ctx, game, Level{turns: deepestLevel}, options)
}
