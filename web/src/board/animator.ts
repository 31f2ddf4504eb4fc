import { batch, signal } from "@preact/signals";
import { marksIn } from "../api/notation";
import type { BoardCounts, Step } from "../api/types";
import { sleep } from "../app/tasks";
import { type Cue, type Frame, framesOf } from "./frames";
import { arrange, noSeeds, withMarks } from "./seedState";

export interface AnimationSettings {
  /** Milliseconds from pit to pit; 0 is instant. */
  sowingInterval: number;
  /** If false, nothing moves, but there is still time to read what happened. */
  motion: boolean;
  sound(name: string): void;
}

/** Very long relay moves are sped up to fit in this many sowing intervals. */
const maxMoveDuration = 170;
/** A turn that is too long even to be listed in full gets only this many. */
const maxAbridgedDuration = 36;
/** A move that takes more milliseconds than this is worth skipping. */
const longMoveTime = 5000;
/** Frames shorter than this many milliseconds are merged. */
const minFrameTime = 32;

/** Holds the seeds that a board shows, and animates moves. */
export class BoardAnimator {
  readonly seedState = signal(noSeeds);
  /** How many milliseconds seeds take to reach their current places. */
  readonly transitionTime = signal(0);
  readonly cue = signal<Cue | undefined>(undefined);
  /** A long move is being animated. */
  readonly long = signal(false);
  private currentAnimation = new AbortController();
  /** Where the seeds lay when the last move began. */
  private start = noSeeds;
  /** Counts the positions and moves that have been shown, so that a move which was cut short draws over no later one. */
  private latest = 0;

  constructor(private readonly settings: () => AnimationSettings) {}

  /** Goes straight to a position. */
  show(board: BoardCounts) {
    const { sowingInterval, motion } = this.settings();
    this.latest++;
    batch(() => {
      this.long.value = false;
      this.transitionTime.value = motion ? sowingInterval * 1.6 : 0;
      this.seedState.value = arrange(this.seedState.peek(), board);
      this.cue.value = undefined;
    });
  }

  /** Animates a move, calling `onEvent` as each event begins. However it is cut short, it ends on the last
   * frame. It is sped up to fit in `timeLimit` milliseconds. With `from`, it goes on from that event of the move
   * that it animated last. */
  async animateMove(
    step: Pick<Step, "before" | "events">,
    onEvent: (index: number) => void,
    abort: AbortSignal,
    timeLimit = Number.POSITIVE_INFINITY,
    from = 0,
  ) {
    const { sowingInterval, motion, sound } = this.settings();
    const skipped = new AbortController();
    const skip = () => skipped.abort();
    this.currentAnimation = skipped;
    abort.addEventListener("abort", skip);
    if (abort.aborted || sowingInterval === 0 || timeLimit === 0) skip();

    if (from === 0) {
      this.show(step.before);
      this.start = this.seedState.peek();
    }
    const own = ++this.latest;
    const all = [...framesOf(step.events, this.start)];
    const frames = all.slice(all.findIndex(({ event }) => event === from));
    const duration = frames.reduce((sum, frame) => sum + frame.duration, 0);
    const longest = step.events.some(({ kind }) => kind === "skip") ? maxAbridgedDuration : maxMoveDuration;
    const pace = Math.min(sowingInterval * Math.min(1, longest / duration), timeLimit / duration);
    this.long.value = motion && duration * pace > longMoveTime;

    let pendingTime = 0;
    let pending: Frame = { seedState: this.start, duration: 0 };
    for (const frame of frames) {
      pending = {
        ...frame,
        cue: frame.cue ?? pending.cue,
        sound: pending.cue && !frame.cue ? pending.sound : frame.sound,
      };
      if (frame.event !== undefined) onEvent(frame.event);
      pendingTime += frame.duration * pace;
      if (!motion || skipped.signal.aborted || pendingTime < minFrameTime) continue;
      this.showFrame(pending, pendingTime, sound);
      await sleep(pendingTime, skipped.signal);
      [pendingTime, pending] = [0, { seedState: frame.seedState, duration: 0 }];
    }
    if (this.latest === own) {
      this.long.value = false;
      this.showFrame(pending, 0, abort.aborted ? () => {} : sound);
    }
    onEvent(step.events.length);
    if (timeLimit === Number.POSITIVE_INFINITY)
      await sleep(motion ? sowingInterval / 2 : sowingInterval * 2, skipped.signal);
    abort.removeEventListener("abort", skip);
  }

  /** Brings the pits' marks up to date after a move, whose events do not say that a block has ended. */
  showMarks(board: BoardCounts) {
    this.seedState.value = withMarks(this.seedState.peek(), marksIn(board));
  }

  skip() {
    this.currentAnimation.abort();
  }

  private showFrame(frame: Frame, transitionTime: number, sound: AnimationSettings["sound"]) {
    batch(() => {
      this.transitionTime.value = transitionTime;
      this.seedState.value = frame.seedState;
      if (frame.cue) this.cue.value = frame.cue;
    });
    if (frame.sound) sound(frame.sound);
  }
}
