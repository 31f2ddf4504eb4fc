// How good each of the explorer's moves is, and their order.
import type { Move } from "../api/moves";
import type { ExploredMove } from "../api/puzzles";
import type { Analysis, Value } from "../api/study";
import { compareValues, decisiveOutcome, leadOf } from "./values";

export interface RankedMove {
  move: Move;
  explored: ExploredMove;
  /** From the analysis if there is one, and otherwise from the book. */
  value?: Value;
  analysed: boolean;
}

/** Where a move leaves its player. */
export function standingAfter(value: Value): "ahead" | "level" | "behind" {
  const lead = value.outcome ? { win: 1, loss: -1, draw: 0 }[decisiveOutcome(value) ?? "draw"] : leadOf(value);
  return lead > 0 ? "ahead" : lead < 0 ? "behind" : "level";
}

function bookValue({
  value,
  lower = 0,
  upper = 0,
  certainty,
  outcome,
  chance,
  winIn,
}: ExploredMove): Value | undefined {
  if (certainty && chance !== undefined) return { certainty, outcome, chance, winIn };
  // Between bounds, the least that can be claimed is the figure nearest to a level game.
  return certainty
    ? { seeds: value ?? Math.max(lower, Math.min(upper, 0)), lower, upper, certainty, outcome }
    : undefined;
}

/** The best move first. A proven win comes before any figure, and among equals the more played move comes first. */
export function rankMoves(moves: Record<Move, ExploredMove>, analysis: Analysis | undefined): RankedMove[] {
  const tier = ({ move, value }: RankedMove) =>
    move === analysis?.best ? 2 : value ? { win: 1, none: 0, loss: -1 }[decisiveOutcome(value) ?? "none"] : -2;
  const byValue = (a: RankedMove, b: RankedMove) => (a.value && b.value ? compareValues(a.value, b.value) : 0);
  return Object.entries(moves)
    .map(([move, explored]): RankedMove => {
      const analysed = analysis?.moves.find((other) => other.move === move)?.value;
      return { move, explored, value: analysed ?? bookValue(explored), analysed: analysed !== undefined };
    })
    .sort((a, b) => tier(b) - tier(a) || byValue(a, b) || b.explored.games - a.explored.games);
}
