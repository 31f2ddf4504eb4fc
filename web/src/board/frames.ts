// Turns the events of a move into animation frames.
import { slotOfSpot } from "../api/notation";
import type { MoveEvent } from "../api/types";
import { arrange, drop, lift, moveToStore, type SeedState, withMarks } from "./seedState";
import { ownerOf, pitsOf, type Slot, storeSlot } from "./slots";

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

/** The laps after these few go faster and faster, since nobody follows them seed by seed. */
const lapsAtFullLength = 4;
const quickening = 0.85;
const fastestShare = 0.1;

/** The frames of a pit that goes to a store on most moves, or in the middle of a lap, are short. */
const routine = ["collect", "four"];

export function* framesOf(events: MoveEvent[], start: SeedState): Generator<Frame> {
  let [seedState, laps] = [start, 0];
  for (const [index, { kind, drops }] of events.entries()) {
    if (drops && kind !== "sow-on") laps++;
    const isAmongLaps = kind !== "skip" && (drops || kind === "four");
    const share = isAmongLaps ? Math.max(fastestShare, quickening ** Math.max(0, laps - lapsAtFullLength)) : 1;
    for (const frame of framesOfEvent(events, index, seedState)) {
      seedState = frame.seedState;
      yield { ...frame, duration: frame.duration * share };
    }
  }
}

function* framesOfEvent(events: MoveEvent[], event: number, start: SeedState): Generator<Frame> {
  const { kind, at, seeds, drops, to, house, board } = events[event] as MoveEvent;
  const pits = pitsOf(start.piles);
  const slot = slotOfSpot(pits, at);
  let seedState = start;
  if (drops) {
    const route = drops.map((spot) => slotOfSpot(pits, spot));
    const pace = Math.min(1, Math.sqrt(10 / route.length));
    if (kind === "capture-to-hand") {
      yield { seedState, event, duration: 2.6, sound: "capture", cue: { kind: "capture", slots: [slot], seeds } };
    }
    if (house) seedState = withMarks(seedState, { houses: seedState.marks.houses.filter((other) => other !== slot) });
    if (kind !== "sow-on") {
      seedState = lift(seedState, slot, seeds);
      const cue = kind === "relay" || kind === "tax" ? { kind, slots: [slot] } : undefined;
      yield { seedState, event, duration: 1.3, sound: kind === "relay" ? kind : "lift", cue };
    }
    seedState = { ...seedState, over: route[0] ?? slot };
    yield { seedState, duration: kind === "capture-to-hand" ? 2.2 : pace };
    // Each seed falls while the hand moves on to the next pit.
    for (const [index, target] of route.entries()) {
      seedState = { ...drop(seedState, target), over: route[index + 1] ?? target };
      yield { seedState, duration: pace, sound: target < 2 * pits ? "drop" : "store" };
    }
  } else if (to) {
    // The pits that go to one store light up together, then empty one by one.
    const store = storeSlot(pits, to);
    const goesAlong = (other?: MoveEvent) => kind !== "four" && other?.kind === kind && other.to === to;
    if (!goesAlong(events[event - 1])) {
      const run = events.slice(event).filter((later, index) => index === 0 || goesAlong(later));
      const slots = run.map((taken) => slotOfSpot(pits, taken.at));
      const cue = { kind, slots, store, seeds: run.reduce((sum, taken) => sum + taken.seeds, 0) };
      yield { seedState, event, duration: routine.includes(kind) ? 1 : 2.6, sound: kind, cue };
    }
    seedState = moveToStore(seedState, slot, store);
    if (kind === "claim") seedState = withMarks(seedState, { claimed: [...seedState.marks.claimed, slot] });
    yield { seedState, event, duration: kind === "sweep" || routine.includes(kind) ? 1.6 : 2.4, sound: "store" };
  } else if (kind === "from-reserve") {
    seedState = { ...lift(seedState, storeSlot(pits, ownerOf(pits, slot)), 1), over: slot };
    yield { seedState, event, duration: 1.8, sound: "lift" };
    yield { seedState: drop(seedState, slot), duration: 1.2, sound: "drop" };
  } else if (board) {
    yield { seedState: arrange(seedState, board), event, duration: 5, sound: "sweep", cue: { kind, slots: [slot] } };
  } else {
    if (kind === "block") seedState = withMarks(seedState, { blocked: [slot] });
    yield { seedState, event, duration: 2.6, sound: kind, cue: { kind, slots: [slot] } };
  }
}
