package engine

import (
	"cmp"
	"context"
	"math"
	"runtime"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/search/mem"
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
	// they suit the rules. It is only read. Endgame tables may come and go at any time.
	Data string
	// Warn, if set, is told of each file that is damaged, and so not used. It may be
	// called from any goroutine.
	Warn func(error)
}

// fourRowShare divides the memory for the transposition table of the four-row games. It is the
// share of one game's endgame tables, which they lack.
const fourRowShare = 8

// Workspace is what the expert keeps from move to move: a transposition table and
// endgame tables. It serves any rules, and several searches at once.
type Workspace struct {
	inner    *expert.Workspace
	fourRows *bao.Workspace
}

// NewWorkspace returns a workspace, which must be closed. It takes no memory until
// the expert uses it.
func NewWorkspace(resources Resources) *Workspace {
	config := expert.Config{
		Threads: cmp.Or(max(0, resources.Threads), runtime.GOMAXPROCS(0)),
		Memory:  min(cmp.Or(max(0, resources.Memory), min(256<<20, mem.Machine()/8)), mem.Machine(), math.MaxInt/2),
		Data:    resources.Data,
		Warn:    resources.Warn,
	}
	if config.Warn == nil {
		config.Warn = func(error) {}
	}
	fourRows := bao.Config{Threads: config.Threads, Memory: config.Memory / fourRowShare, Data: config.Data, Warn: config.Warn}
	return &Workspace{expert.NewWorkspace(config), bao.NewWorkspace(fourRows)}
}

// Forget empties the transposition table, so that a game can repeat exactly.
// It waits for the searches under way.
func (w *Workspace) Forget() {
	w.inner.Forget()
	w.fourRows.Forget()
}

// Close waits for the searches under way, and releases the memory. A later search
// allocates it again, and needs another Close.
func (w *Workspace) Close() {
	w.inner.Close()
	w.fourRows.Close()
	w.inner.Reserve(0)
}

func chooseAsExpert(ctx context.Context, game *mancala.Game, options Options) (Choice, error) {
	if options.Workspace == nil {
		options.Workspace = NewWorkspace(Resources{})
		defer options.Workspace.Close()
	}
	if game.Rules().FourRows() {
		return chooseByChance(ctx, game, options)
	}
	request := expert.Request{
		Time: options.Time, Usual: max(0, options.UsualTime), Nodes: options.Nodes, Depth: max(0, options.Depth), Random: options.Random,
		Progress: options.progress(),
	}
	if options.Report != nil {
		request.Report = func(result expert.Result) { options.Report(expertChoice(result)) }
	}
	result, err := options.Workspace.inner.Search(ctx, game, request)
	if err != nil {
		return Choice{}, err
	}
	return expertChoice(result), nil
}

func expertChoice(result expert.Result) Choice {
	move := result.Moves[0]
	return Choice{
		Move: move.Line[0], Score: int(math.Round(move.Estimate)), Estimate: move.Estimate, Proven: result.Proven,
		Line: move.Line, Depth: result.Depth, Nodes: result.Nodes,
	}
}
