import { type Move, sideOf } from "../api/moves";
import type { Side } from "../board/slots";

/** South's turn and then North's, each as indexes into a list of moves. */
export type Round = Record<Side, number[]>;

export function roundsOf(moves: readonly Move[]): Round[] {
  const rounds: Round[] = [];
  for (const [index, move] of moves.entries()) {
    const side = sideOf(move);
    const round = rounds.at(-1);
    if (round && (side === "north" || round.north.length === 0)) round[side].push(index);
    else rounds.push({ south: [], north: [], [side]: [index] });
  }
  return rounds;
}
