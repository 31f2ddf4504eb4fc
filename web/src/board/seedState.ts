// Tracks each seed for animation: the slot that it is in, or the sowing hand. No rules are applied here.
import { countsIn, marksIn } from "../api/notation";
import type { BoardCounts } from "../api/types";
import { noMarks, type PitMarks, type Slot } from "./slots";

export interface SeedState {
  /** The seeds of each slot, in the order in which they fell. */
  piles: readonly (readonly number[])[];
  hand: readonly number[];
  /** The slot that the hand is above. */
  over: Slot;
  marks: PitMarks;
}

export const noSeeds: SeedState = { piles: [], hand: [], over: 0, marks: noMarks };

export const countsOf = (seedState: SeedState) => seedState.piles.map((pile) => pile.length);

/** Arranges the seeds to match a board, moving as few as possible. */
export function arrange(seedState: SeedState, board: BoardCounts): SeedState {
  const counts = countsIn(board);
  const total = (numbers: readonly number[]) => numbers.reduce((sum, count) => sum + count, 0);
  const sameSeeds =
    seedState.piles.length === counts.length && total(countsOf(seedState)) + seedState.hand.length === total(counts);
  const piles = sameSeeds ? seedState.piles : [];
  const spare = sameSeeds
    ? [...seedState.hand, ...piles.flatMap((pile, slot) => pile.slice(counts[slot]))]
    : Array.from({ length: total(counts) }, (_, seed) => seed);
  return {
    ...noSeeds,
    marks: marksIn(board),
    piles: counts.map((count, slot) => {
      const kept = piles[slot]?.slice(0, count) ?? [];
      return [...kept, ...spare.splice(0, count - kept.length)];
    }),
  };
}

const pileAt = (seedState: SeedState, slot: Slot) => seedState.piles[slot] ?? [];

/** Takes the top seeds of a slot into the hand. */
export function lift(seedState: SeedState, slot: Slot, seeds: number): SeedState {
  const pile = pileAt(seedState, slot);
  return {
    ...seedState,
    piles: seedState.piles.with(slot, pile.slice(0, -seeds)),
    hand: [...seedState.hand, ...pile.slice(-seeds)],
    over: slot,
  };
}

export const withMarks = (seedState: SeedState, marks: Partial<PitMarks>): SeedState => ({
  ...seedState,
  marks: { ...seedState.marks, ...marks },
});

export function drop(seedState: SeedState, slot: Slot): SeedState {
  const pile = [...pileAt(seedState, slot), ...seedState.hand.slice(-1)];
  return { ...seedState, piles: seedState.piles.with(slot, pile), hand: seedState.hand.slice(0, -1) };
}

export function moveToStore(seedState: SeedState, slot: Slot, store: Slot): SeedState {
  const pile = [...pileAt(seedState, store), ...pileAt(seedState, slot)];
  return { ...seedState, piles: seedState.piles.with(slot, []).with(store, pile) };
}
