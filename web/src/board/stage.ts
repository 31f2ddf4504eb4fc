import { batch, signal } from "@preact/signals";
import { claimsIn, countsIn } from "../api/notation";
import type { BoardCounts, Step } from "../api/types";
import { sleep } from "../app/tasks";
import { type Cue, type Frame, framesOf } from "./frames";
import { arrange, emptyTable } from "./table";

export interface Tempo {
  /** Milliseconds from pit to pit; 0 is instant. */
  beat: number;
  /** False keeps the time to read what happened, but nothing travels. */
  motion: boolean;
  sound(name: string): void;
}

/** Huge relays are hurried to fit in this many beats. */
const longestMove = 170;
/** Frames shorter than this many milliseconds are merged. */
const shortestFrame = 32;

/** What a board shows, and the playing out of moves on it. */
export class Stage {
  readonly table = signal(emptyTable);
  /** How long seeds take to reach their places in the present table. */
  readonly glide = signal(0);
  readonly cue = signal<Cue | undefined>(undefined);
  private performance = new AbortController();

  constructor(private readonly tempo: () => Tempo) {}

  /** Goes straight to a position. */
  show(board: BoardCounts) {
    const { beat, motion } = this.tempo();
    batch(() => {
      this.glide.value = motion ? beat * 1.6 : 0;
      this.table.value = arrange(this.table.peek(), countsIn(board), claimsIn(board));
      this.cue.value = undefined;
    });
  }

  /** Plays a move out, calling `onEvent` as each event begins. However it is cut short, it ends on the last frame. */
  async perform(step: Step, onEvent: (index: number) => void, abort: AbortSignal) {
    const { beat, motion, sound } = this.tempo();
    const skipped = new AbortController();
    const skip = () => skipped.abort();
    this.performance = skipped;
    abort.addEventListener("abort", skip);
    if (abort.aborted || beat === 0) skip();

    this.show(step.before);
    const start = this.table.peek();
    let beats = 0;
    for (const frame of framesOf(step, start)) beats += frame.beats;
    const pace = beat * Math.min(1, longestMove / beats);

    let owed = 0;
    let pending: Frame = { table: start, beats: 0 };
    for (const frame of framesOf(step, start)) {
      pending = {
        ...frame,
        cue: frame.cue ?? pending.cue,
        sound: pending.cue && !frame.cue ? pending.sound : frame.sound,
      };
      if (frame.event !== undefined) onEvent(frame.event);
      owed += frame.beats * pace;
      if (!motion || skipped.signal.aborted || owed < shortestFrame) continue;
      this.publish(pending, owed, sound);
      await sleep(owed, skipped.signal);
      [owed, pending] = [0, { table: frame.table, beats: 0 }];
    }
    this.publish(pending, 0, abort.aborted ? () => {} : sound);
    onEvent(step.events.length);
    await sleep(motion ? beat / 2 : beat * 2, skipped.signal);
    abort.removeEventListener("abort", skip);
  }

  skip() {
    this.performance.abort();
  }

  private publish(frame: Frame, glide: number, sound: Tempo["sound"]) {
    batch(() => {
      this.glide.value = glide;
      this.table.value = frame.table;
      if (frame.cue) this.cue.value = frame.cue;
    });
    if (frame.sound) sound(frame.sound);
  }
}
