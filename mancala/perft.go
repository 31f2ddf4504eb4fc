package mancala

import "context"

// Perft counts the sequences of exactly depth legal moves from the current
// position, to compare one implementation of the rules with another. A game that
// ends sooner does not count.
func (g *Game) Perft(ctx context.Context, depth int) (uint64, error) {
	leaves := g.Clone().perft(ctx, depth)
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return leaves, nil
}

func (g *Game) perft(ctx context.Context, depth int) uint64 {
	switch {
	case depth < 0 || ctx.Err() != nil:
		return 0
	case depth == 0:
		return 1
	case depth == 1:
		return uint64(len(g.Legal()))
	}
	var leaves uint64
	for _, move := range g.Legal() {
		g.playLegal(move)
		leaves += g.perft(ctx, depth-1)
		g.Undo()
	}
	return leaves
}
