// The only code that knows how the API writes moves. Everywhere else a move is an opaque token and a list of moves is
// an array. In two-row games a move is one letter and a list has no spaces: "CFa". A longer move has a digit in it, and
// its lists have spaces: "A6L a8R>".
import { fourRowPits, rowPits, type Side, type Slot } from "../board/slots";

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

/** The pit that a move is played from: "A6" for "A6L>". */
export const pitOf = (move: Move) => move.slice(0, 2);

/** Whether a four-row move goes to its player's left, or has its captured seeds enter there. */
export const goesLeft = (move: Move) => move[2] === "L";

/** The slot of a pit, given its name or a move that is played from it. */
export function slotOfLetter(pits: number, pitOrMove: string): Slot {
  const letter = pitOrMove.toLowerCase().charCodeAt(0) - 97;
  const pit = pits === fourRowPits ? letter * rowPits + Number(pitOrMove[1]) - 1 : letter;
  return sideOf(pitOrMove) === "south" ? pit : pits + pit;
}
