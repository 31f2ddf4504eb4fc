// Moves are numbered as in game files. A round is South's turn and then North's, so extra moves share a number.
import { type Move, sideOf } from "../api/moves";
import { t } from "../app/texts";
import type { Side } from "../board/slots";

/** The round of a move, given the move before it and that move's round. A game starts from round 0. */
export const nextRound = (round: number, previous: Move | undefined, move: Move) =>
  !previous || (sideOf(previous) === "north" && sideOf(move) === "south") ? round + 1 : round;

/** The round of the last of a game's first moves. */
export const roundOf = (moves: readonly Move[]) =>
  moves.reduce((round, move, index) => nextRound(round, moves[index - 1], move), 0);

/** "12." before a move of South's, and "12…" before one of North's. */
export const moveNumber = (round: number, side: Side) => `${round}${side === "south" ? "." : "…"}`;

/** Says where in a game the position after `count` moves is, as in "Move 3 of 40". */
export const describePlace = (moves: readonly Move[], count: number) =>
  count === 0
    ? t("page.rewound.start")
    : t("page.rewound", { move: roundOf(moves.slice(0, count)), moves: roundOf(moves) });

/** Each side's moves in a round, as indexes into a list of moves. */
export type Round = Record<Side, number[]>;

export function roundsOf(moves: readonly Move[]): Round[] {
  const rounds: Round[] = [];
  for (const [index, move] of moves.entries()) {
    if (nextRound(rounds.length, moves[index - 1], move) > rounds.length) rounds.push({ south: [], north: [] });
    rounds.at(-1)?.[sideOf(move)].push(index);
  }
  return rounds;
}
