package dataset

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// lastMoves is how near to a four-row game's end its positions are taken. Seeds never leave the
	// board, so that is the only sign of an easy proof.
	lastMoves      = 10
	fourRowsBudget = 100_000 // nodes
)

// playFourRows returns some of the last positions of a game.
func (j Job) playFourRows(ctx context.Context, game *mancala.Game, random *rand.Rand) ([]mancala.Position, error) {
	for !game.Over() {
		if err := j.playMove(ctx, game, random); err != nil {
			return nil, err
		}
	}
	played := game.History()
	played = slices.DeleteFunc(played[max(len(j.From.Moves()), len(played)-lastMoves):], func(position mancala.Position) bool {
		return SeedsOf(position) < j.MinSeeds || SeedsOf(position) > j.MaxSeeds
	})
	random.Shuffle(len(played), func(a, b int) { played[a], played[b] = played[b], played[a] })
	return played[:min(len(played), candidatesPerGame)], nil
}

// proveFourRows returns no moves unless it has the quickest win or loss of each.
func proveFourRows(ctx context.Context, rules mancala.Rules, position mancala.Position) (solve.Result, error) {
	solver, err := solve.New(rules, solve.Options{Memory: SolverBytes})
	if err != nil {
		return solve.Result{}, err
	}
	defer solver.Close()
	result, err := solver.Solve(ctx, position, solve.Request{Each: true, SkipLine: true, MaxNodes: fourRowsBudget})
	if slices.ContainsFunc(result.Moves, func(move solve.MoveValue) bool { return move.WinIn != 0 && !move.Quickest }) {
		return solve.Result{}, err
	}
	return result, err
}

// fourRowFields are a row of a four-row game as it is written.
type fourRowFields struct {
	Version  int            `json:"version"`
	Rules    string         `json:"rules"`
	Position string         `json:"position"`
	Seeds    int            `json:"seeds"`
	Outcome  solve.Outcome  `json:"outcome"`
	WinIn    int            `json:"winIn"`
	Best     string         `json:"best"`
	Moves    map[string]int `json:"moves"`
	Own      []int          `json:"own"`
	Opponent []int          `json:"opponent"`
	fourRowMarks
}

// fourRowMarks are the mover's, and then the opponent's.
type fourRowMarks struct {
	Reserves [2]int `json:"reserves"`
	Houses   [2]int `json:"houses"`  // 1 if it is owned
	Blocked  int    `json:"blocked"` // the number of the mover's front pit, or 0
}

func marksOf(position mancala.Position) (marks fourRowMarks) {
	for i, side := range [...]mancala.Side{position.Turn(), position.Turn().Other()} {
		marks.Reserves[i] = position.Reserve(side)
		for pit := range position.Pits() {
			if position.House(side, pit) {
				marks.Houses[i] = 1
			}
			if position.Blocked(side, pit) {
				marks.Blocked = pit + 1
			}
		}
	}
	return marks
}

func (m fourRowMarks) numbers() []int {
	return []int{m.Reserves[0], m.Reserves[1], m.Houses[0], m.Houses[1], m.Blocked}
}

func fourRowFieldsOf(rules string, row Row) fourRowFields {
	f := fourRowFields{
		Version: version, Rules: rules, Position: row.Position.String(), Seeds: SeedsOf(row.Position),
		Moves: map[string]int{}, fourRowMarks: marksOf(row.Position),
	}
	f.Own, f.Opponent, _ = viewOf(row.Position)
	best := slices.MaxFunc(row.Moves, func(a, b solve.MoveValue) int {
		if a.Lower != b.Lower {
			return a.Lower - b.Lower
		}
		return b.WinIn - a.WinIn // a quicker win, or a slower loss
	})
	f.Outcome, f.WinIn = best.Outcome(), best.WinIn
	for _, move := range row.Moves {
		if f.Moves[move.Move.String()] = move.WinIn; move.WinIn == best.WinIn {
			f.Best = mancala.JoinMoves(f.Best, move.Move.String())
		}
	}
	return f
}

func fourRowHeader(rules mancala.Rules) []string {
	return slices.Concat(
		[]string{"version", "rules", "position", "seeds", "outcome", "win_in", "best", "moves"},
		byPit("own_", rules), byPit("opponent_", rules), []string{"own_reserve", "opponent_reserve", "own_house", "opponent_house", "blocked"})
}

func fourRowCells(rules string, row Row) []any {
	f, moves := fourRowFieldsOf(rules, row), ""
	for _, move := range row.Moves {
		moves = mancala.JoinMoves(moves, move.Move.String()+"="+strconv.Itoa(move.WinIn))
	}
	return withCounts([]any{f.Version, f.Rules, f.Position, f.Seeds, f.Outcome, f.WinIn, f.Best, moves}, f.Own, f.Opponent, f.numbers())
}
