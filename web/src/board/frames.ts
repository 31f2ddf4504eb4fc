// Turns the events of a move into animation frames.
import { slotOfSpot } from "../api/notation";
import type { Step } from "../api/types";
import { drop, lift, moveToStore, type SeedState } from "./seedState";
import { pitsOf, type Slot, storeSlot } from "./slots";

/** A flash on the board that shows where something happened. */
export interface Cue {
  kind: string;
  slots: Slot[];
  /** The store that gains seeds, and how many. */
  store?: Slot;
  seeds?: number;
}

export interface Frame {
  seedState: SeedState;
  /** How long the frame lasts, as a multiple of the time that a seed takes from pit to pit. */
  duration: number;
  sound?: string;
  cue?: Cue;
  /** The index of the event that begins with this frame. */
  event?: number;
}

export function* framesOf(step: Step, start: SeedState): Generator<Frame> {
  const pits = pitsOf(start.piles);
  let seedState = start;
  for (const [event, { kind, at, drops, to }] of step.events.entries()) {
    const slot = slotOfSpot(pits, at);
    if (drops) {
      const route = drops.map((spot) => slotOfSpot(pits, spot));
      const pace = Math.min(1, Math.sqrt(10 / route.length));
      seedState = lift(seedState, slot);
      yield {
        seedState,
        event,
        duration: 1.3,
        sound: kind,
        cue: kind === "relay" ? { kind, slots: [slot] } : undefined,
      };
      seedState = { ...seedState, over: route[0] ?? slot };
      yield { seedState, duration: pace };
      // Each seed falls while the hand moves on to the next pit.
      for (const [index, target] of route.entries()) {
        seedState = { ...drop(seedState, target), over: route[index + 1] ?? target };
        yield { seedState, duration: pace, sound: target < 2 * pits ? "drop" : "store" };
      }
    } else if (to) {
      // The pits that go to one store light up together, then empty one by one.
      const previous = step.events[event - 1];
      const store = storeSlot(pits, to);
      if (previous?.kind !== kind || previous.to !== to) {
        const run = step.events.slice(event).filter((later) => later.kind === kind && later.to === to);
        const seeds = run.reduce((sum, taken) => sum + taken.seeds, 0);
        const slots = run.map((taken) => slotOfSpot(pits, taken.at));
        // A claimed pit is emptied on most moves, so its animation is short.
        yield {
          seedState,
          event,
          duration: kind === "collect" ? 1 : 2.6,
          sound: kind,
          cue: { kind, slots, store, seeds },
        };
      }
      seedState = moveToStore(seedState, slot, store);
      if (kind === "claim") seedState = { ...seedState, claimed: [...seedState.claimed, slot] };
      yield { seedState, event, duration: kind === "sweep" || kind === "collect" ? 1.6 : 2.4, sound: "store" };
    } else {
      yield { seedState, event, duration: 2.6, sound: kind, cue: { kind, slots: [slot] } };
    }
  }
}
