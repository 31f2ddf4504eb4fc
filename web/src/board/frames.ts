// Turns the events of a move into a sequence of pictures.
import { slotOfSpot } from "../api/notation";
import type { Step } from "../api/types";
import { pitsOf, type Slot, storeSlot } from "./slots";
import { bank, drop, lift, type Table } from "./table";

/** A flash on the board that shows where something happened. */
export interface Cue {
  kind: string;
  slots: Slot[];
  /** The store that gains seeds, and how many. */
  store?: Slot;
  seeds?: number;
}

export interface Frame {
  table: Table;
  /** How long the frame lasts, in beats; a beat is the time that a seed takes from pit to pit. */
  beats: number;
  sound?: string;
  cue?: Cue;
  /** The index of the event that begins with this frame. */
  event?: number;
}

export function* framesOf(step: Step, start: Table): Generator<Frame> {
  const pits = pitsOf(start.piles);
  let table = start;
  for (const [event, { kind, at, drops, to }] of step.events.entries()) {
    const slot = slotOfSpot(pits, at);
    if (drops) {
      const route = drops.map((spot) => slotOfSpot(pits, spot));
      const pace = Math.min(1, Math.sqrt(10 / route.length));
      table = lift(table, slot);
      yield { table, event, beats: 1.3, sound: kind, cue: kind === "relay" ? { kind, slots: [slot] } : undefined };
      table = { ...table, over: route[0] ?? slot };
      yield { table, beats: pace };
      // Each seed falls while the hand moves on to the next pit.
      for (const [index, target] of route.entries()) {
        table = { ...drop(table, target), over: route[index + 1] ?? target };
        yield { table, beats: pace, sound: target < 2 * pits ? "drop" : "store" };
      }
    } else if (to) {
      // The pits that go to one store light up together, then empty one by one.
      const previous = step.events[event - 1];
      const store = storeSlot(pits, to);
      if (previous?.kind !== kind || previous.to !== to) {
        const run = step.events.slice(event).filter((later) => later.kind === kind && later.to === to);
        const seeds = run.reduce((sum, taken) => sum + taken.seeds, 0);
        const slots = run.map((taken) => slotOfSpot(pits, taken.at));
        // A claimed pit pays on most moves, so it takes little time.
        yield { table, event, beats: kind === "collect" ? 1 : 2.6, sound: kind, cue: { kind, slots, store, seeds } };
      }
      table = bank(table, slot, store);
      if (kind === "claim") table = { ...table, claimed: [...table.claimed, slot] };
      yield { table, event, beats: kind === "sweep" || kind === "collect" ? 1.6 : 2.4, sound: "store" };
    } else {
      yield { table, event, beats: 2.6, sound: kind, cue: { kind, slots: [slot] } };
    }
  }
}
