// The seeds as things: which one lies where, and which are in the hand. Nothing here knows a rule.
import type { Slot } from "./slots";

export interface Table {
  /** The seeds of each slot, in the order in which they fell. */
  piles: readonly (readonly number[])[];
  hand: readonly number[];
  /** The slot that the hand is above. */
  over: Slot;
  /** The pits that belong to the other side. */
  claimed: readonly Slot[];
}

export const emptyTable: Table = { piles: [], hand: [], over: 0, claimed: [] };

export const countsOf = (table: Table) => table.piles.map((pile) => pile.length);

/** Sets the table to the given counts, disturbing as few seeds as possible. */
export function arrange(table: Table, counts: readonly number[], claimed: readonly Slot[]): Table {
  const total = (numbers: readonly number[]) => numbers.reduce((sum, count) => sum + count, 0);
  const sameSeeds =
    table.piles.length === counts.length && total(countsOf(table)) + table.hand.length === total(counts);
  const piles = sameSeeds ? table.piles : [];
  const spare = sameSeeds
    ? [...table.hand, ...piles.flatMap((pile, slot) => pile.slice(counts[slot]))]
    : Array.from({ length: total(counts) }, (_, seed) => seed);
  return {
    ...emptyTable,
    claimed,
    piles: counts.map((count, slot) => {
      const kept = piles[slot]?.slice(0, count) ?? [];
      return [...kept, ...spare.splice(0, count - kept.length)];
    }),
  };
}

const pileAt = (table: Table, slot: Slot) => table.piles[slot] ?? [];

export function lift(table: Table, slot: Slot): Table {
  return { ...table, piles: table.piles.with(slot, []), hand: [...table.hand, ...pileAt(table, slot)], over: slot };
}

export function drop(table: Table, slot: Slot): Table {
  const pile = [...pileAt(table, slot), ...table.hand.slice(-1)];
  return { ...table, piles: table.piles.with(slot, pile), hand: table.hand.slice(0, -1) };
}

export function bank(table: Table, slot: Slot, store: Slot): Table {
  const pile = [...pileAt(table, store), ...pileAt(table, slot)];
  return { ...table, piles: table.piles.with(slot, []).with(store, pile) };
}
