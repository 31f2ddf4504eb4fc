import {
  fourRowPits,
  letterOf,
  noMarks,
  ownerOf,
  type PitMarks,
  pitsOf,
  type Side,
  type Slot,
  sides,
  storeSlot,
} from "../board/slots";
import { slotOfLetter, splitMoves } from "./moves";
import type { BoardCounts, Spot } from "./types";

export const hasFourRows = (board: BoardCounts) => board.south.pits.length === fourRowPits;

/** The seeds of each slot. */
export const countsIn = ({ south, north }: BoardCounts) => [
  ...south.pits,
  ...north.pits,
  south.reserve ?? south.store,
  north.reserve ?? north.store,
];

/** A side's store or, on a four-row board, all the seeds that it has, which do not decide who wins. */
export function scoreOf(board: BoardCounts, side: Side): number {
  const { pits, store, reserve = 0 } = board[side];
  return hasFourRows(board) ? pits.reduce((sum, count) => sum + count, reserve) : store;
}

const marked = (board: BoardCounts, field: "claimed" | "closed" | "house" | "blocked"): Slot[] =>
  sides
    .flatMap((side) => splitMoves(board[side][field] ?? ""))
    .map((pit) => slotOfLetter(board.south.pits.length, pit));

/** The pits that the other side has claimed. */
export const claimsIn = (board: BoardCounts) => marked(board, "claimed");

export const closedIn = (board: BoardCounts) => marked(board, "closed");

export const marksIn = (board: BoardCounts): PitMarks => ({
  claimed: claimsIn(board),
  closed: closedIn(board),
  houses: marked(board, "house"),
  blocked: marked(board, "blocked"),
});

/** What a position string has after a pit's count: h for a house that is owned, and x for a blocked pit. */
export const suffixOf = ({ houses, blocked }: PitMarks, slot: Slot) =>
  (houses.includes(slot) ? "h" : "") + (blocked.includes(slot) ? "x" : "");

/** What each slot holds, as a position string writes it: a claimed pit is X, and a closed one C. */
export function cellsIn(board: BoardCounts): string[] {
  const marks = marksIn(board);
  return countsIn(board).map((count, slot) =>
    marks.claimed.includes(slot) ? "X" : marks.closed.includes(slot) ? "C" : count + suffixOf(marks, slot),
  );
}

export function boardOf(counts: number[], claimed: readonly Slot[] = [], marks = noMarks): BoardCounts {
  const pits = pitsOf(counts);
  const half = (side: Side, index: number) => {
    const names = (slots: readonly Slot[]) =>
      slots.flatMap((slot) => (ownerOf(pits, slot) === side ? letterOf(pits, slot) : []));
    const held = counts[storeSlot(pits, side)] ?? 0;
    return {
      pits: counts.slice(index * pits, (index + 1) * pits),
      ...(pits === fourRowPits ? { store: 0, reserve: held } : { store: held }),
      claimed: names(claimed)[0],
      closed: names(marks.closed).join(""),
      house: names(marks.houses)[0],
      blocked: names(marks.blocked)[0],
    };
  };
  return { south: half("south", 0), north: half("north", 1) };
}

/** The reverse of `cellsIn`. A cell that it cannot read is empty. */
export function boardOfCells(cells: string[]): BoardCounts {
  const having = (mark: RegExp) => cells.flatMap((cell, slot) => (mark.test(cell) ? slot : []));
  return boardOf(
    cells.map((cell) => Number.parseInt(cell, 10) || 0),
    having(/^X/),
    { ...noMarks, closed: having(/^C/), houses: having(/\dh/), blocked: having(/\dh?x/) },
  );
}

export const totalIn = (board: BoardCounts) => countsIn(board).reduce((sum, count) => sum + count, 0);

export const slotOfSpot = (pits: number, spot: Spot): Slot =>
  spot === "south" || spot === "north" ? storeSlot(pits, spot) : slotOfLetter(pits, spot);

/** The game that a rules string names, such as "kalah" for "kalah:seeds=6". */
export const gameOf = (rules: string) => rules.split(":")[0] ?? rules;

/** The options that a rules string sets explicitly. */
export const optionsOf = (rules: string): Record<string, string> =>
  Object.fromEntries(
    rules
      .split(/[:,]/)
      .slice(1)
      .map((option) => option.split("=")),
  );
