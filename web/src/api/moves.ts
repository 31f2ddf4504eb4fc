// The only code that knows how the API writes moves. Everywhere else a move is an opaque token and a list of moves is
// an array. In two-row games a move is one letter and a list has no spaces: "CFa". A longer move has a digit in it, and
// its lists have spaces: "A6L a8R>".
import type { Side, Slot } from "../board/slots";

export type Move = string;

export const splitMoves = (list: string): Move[] =>
  list.split(/\s+/).flatMap((word) => (/\d/.test(word) ? [word] : [...word]));

/** What separates a move from the next one in a list. */
export const separatorAfter = (move: Move) => (/\d/.test(move) ? " " : "");

export const joinMoves = (moves: readonly Move[]) =>
  moves
    .map((move) => move + separatorAfter(move))
    .join("")
    .trimEnd();

/** Adds one move to a list that the API wrote. */
export const appendMove = (list: string, move: Move) => joinMoves([...splitMoves(list), move]);

export const startsWithMoves = (moves: readonly Move[], prefix: readonly Move[]) =>
  prefix.every((move, index) => move === moves[index]);

export const sameMoves = (a: readonly Move[], b: readonly Move[]) => a.length === b.length && startsWithMoves(a, b);

export const sideOf = (move: Move): Side => (move < "a" ? "south" : "north");

/** The slot of a pit on a two-row board, given the pit's letter or a move that is played from it. */
export function slotOfLetter(pits: number, pitOrMove: string): Slot {
  const code = pitOrMove.charCodeAt(0);
  return sideOf(pitOrMove) === "south" ? code - 65 : pits + code - 97;
}
