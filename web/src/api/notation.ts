import { letterOf, pitsOf, type Slot, storeSlot } from "../board/slots";
import { slotOfLetter } from "./moves";
import type { BoardCounts, Spot } from "./types";

/** The seeds of each slot. */
export const countsIn = ({ south, north }: BoardCounts) => [...south.pits, ...north.pits, south.store, north.store];

/** The pits that the other side has claimed. */
export const claimsIn = ({ south, north }: BoardCounts): Slot[] =>
  [south.claimed, north.claimed].flatMap((pit) => (pit ? slotOfLetter(south.pits.length, pit) : []));

/** What each slot holds, as a position string writes it: a claimed pit is X. */
export const cellsIn = (board: BoardCounts) =>
  countsIn(board).map((count, slot) => (claimsIn(board).includes(slot) ? "X" : String(count)));

export function boardOf(counts: number[], claims: Slot[] = []): BoardCounts {
  const pits = pitsOf(counts);
  const half = (side: number) => ({
    pits: counts.slice(side * pits, (side + 1) * pits),
    store: counts[2 * pits + side] ?? 0,
    claimed: claims.filter((slot) => Math.floor(slot / pits) === side).map((slot) => letterOf(pits, slot))[0],
  });
  return { south: half(0), north: half(1) };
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
