import { batch, signal } from "@preact/signals";
import { type Move, slotOfLetter } from "../api/moves";
import { boardOf, gameOf, hasFourRows } from "../api/notation";
import type { Seats, Step, View } from "../api/types";
import { effectiveOptions } from "../app/catalogue";
import { reducedMotion } from "../app/device";
import { cueText, sentenceAbout } from "../app/names";
import { announce } from "../app/notices";
import { settings } from "../app/settings";
import { joinSentences } from "../app/texts";
import { BoardAnimator } from "../board/animator";
import { countsOf } from "../board/seedState";
import { type LabelStyle, labelOf, type Side, type Slot } from "../board/slots";
import { playSound } from "../board/sounds";

const sowingIntervals = { slow: 380, normal: 220, fast: 110, instant: 0 };

/** Milliseconds from pit to pit, at the chosen speed. */
export const sowingInterval = () => sowingIntervals[settings.peek().speed];

export function sound(name: string) {
  if (settings.peek().sound) playSound(name);
}

const defaultLabels: Record<string, LabelStyle> = {
  awele: "numbers",
  awari: "distance",
  toguz: "side",
  bestemshe: "side",
  mangala: "side",
};

export function labelStyle(rules: string): LabelStyle {
  const { labels } = settings.value;
  return labels === "auto" ? (defaultLabels[gameOf(rules)] ?? "letters") : labels;
}

/** Whether even counts are captured, so that the board shows which are odd. */
export const showsParity = (rules: string) => effectiveOptions(rules).capture?.endsWith("even") ?? false;

/** Whether move lists are in the landing notation, which goes with the labels along each side. */
export const usesLandingNotation = (view: View) => view.notation !== undefined && labelStyle(view.rules) === "side";

export const pitsPerSide = (view: View) => view.board.south.pits.length;

/** What the board calls the pit of a move. A four-row move, or a pit of that board, is called by its notation. */
export const moveLabel = (view: View, move: Move) =>
  hasFourRows(view.board)
    ? move
    : labelOf(labelStyle(view.rules), pitsPerSide(view), slotOfLetter(pitsPerSide(view), move));

/** Says who played a move. */
export const describeMove = (view: View, seats: Seats, side: Side, move: Move) =>
  sentenceAbout(seats, side, hasFourRows(view.board) ? "moved" : "played", { pit: moveLabel(view, move) });

/** What a list calls one of the moves that led to a view. */
export const moveNotation = (view: View, moves: Move[], index: number) =>
  (usesLandingNotation(view) && view.notation?.[index]) || moveLabel(view, moves[index] ?? "");

/** A move for the status text: who played what, and the explanations shown so far. */
export type MoveSummary = Pick<Step, "side" | "move"> & {
  cues: { kind: Step["cues"][number]["kind"] | "note"; text: string; you?: Record<string, string> }[];
};

/** A four-row move that a person has begun. It needs a direction, or is being sown up to the house, or waits there. */
export interface Choice {
  stage: "direction" | "sowing" | "house";
  pit: string;
  /** The moves to choose from. */
  moves: Move[];
  /** The one that is hovered or focused. */
  pointed?: Move;
}

/** The position on the board, with its status text. Games, analysis, lessons and puzzles each have one. */
export class BoardState {
  readonly animator = new BoardAnimator(() => ({
    sowingInterval: sowingInterval(),
    motion: !reducedMotion.peek(),
    sound,
  }));
  readonly view = signal<View | undefined>(undefined);
  /** The last two moves, the latest last. */
  readonly recentMoves = signal<MoveSummary[]>([]);
  readonly sowing = signal(false);
  readonly pointed = signal<Slot | undefined>(undefined);
  readonly refusal = signal<{ slot: Slot; text: string } | undefined>(undefined);
  readonly choice = signal<Choice | undefined>(undefined);
  /** Makes a whole move out of a pit of a four-row board, and plays it. That board sets it. */
  choose: ((pit: string) => void) | undefined;
  /** The move that was chosen at the house, while the seeds are still as they were there. */
  chosenAtHouse: Move | undefined;
  private sowingToHouse = new AbortController();

  /** Animates a move's events up to the house, and resolves with whether the choice there is still wanted. */
  async sowToHouse(step: Pick<Step, "before" | "events">): Promise<boolean> {
    this.sowingToHouse = new AbortController();
    const { signal: dropped } = this.sowingToHouse;
    await this.animator.animateMove(step, () => {}, dropped);
    return !dropped.aborted;
  }

  /** Gives up a move that was begun, and puts its seeds back. */
  dropChoice() {
    const [view, stage] = [this.view.peek(), this.choice.peek()?.stage];
    if (view && (stage === "sowing" || stage === "house" || this.chosenAtHouse)) this.animator.show(view.board);
    this.sowingToHouse.abort();
    this.chosenAtHouse = undefined;
    this.choice.value = undefined;
  }

  /** The view with the seeds as they lie, which at the house is in the middle of a move. */
  get shownView(): View | undefined {
    const view = this.view.value;
    if (!view || this.choice.value?.stage !== "house") return view;
    const seedState = this.animator.seedState.peek();
    return { ...view, board: boardOf(countsOf(seedState), [], seedState.marks) };
  }

  show(view: View) {
    batch(() => {
      this.dropChoice();
      this.animator.show(view.board);
      this.view.value = view;
      this.recentMoves.value = view.last ? [view.last] : [];
      this.refusal.value = undefined;
    });
  }

  /** Animates the move that led to a view. `note` is one more sentence about it. */
  async animateMove(view: View, seats: Seats, abort: AbortSignal, note = "", timeLimit?: number) {
    const step = view.last;
    if (!step) return this.show(view);
    const cues = note ? [...step.cues, { kind: "note" as const, event: step.events.length, text: note }] : step.cues;
    // The seeds have been sown as far as the house already.
    const choiceAt = step.events.findIndex(
      ({ kind, house }) => kind === "stop-at-house" || kind === "skip" || (kind === "relay" && house),
    );
    const from = step.move === this.chosenAtHouse ? Math.max(choiceAt, 0) : 0;
    this.chosenAtHouse = undefined;
    const earlier = this.recentMoves.peek().slice(-1);
    let shownCues = -1;
    const showCuesUpTo = (event: number) => {
      const due = cues.filter((cue) => cue.event <= event);
      if (due.length > shownCues) this.recentMoves.value = [...earlier, { ...step, cues: due }];
      shownCues = due.length;
    };
    batch(() => {
      this.dropChoice();
      this.sowing.value = true;
      this.refusal.value = undefined;
      showCuesUpTo(-1);
    });
    const played = step.move && describeMove(view, seats, step.side, step.move);
    announce(joinSentences(played, ...cues.map((cue) => cueText(seats, cue))));
    await this.animator.animateMove(step, showCuesUpTo, abort, timeLimit, from);
    batch(() => {
      this.animator.showMarks(view.board);
      this.view.value = view;
      this.sowing.value = false;
    });
  }

  point(slot: Slot | undefined) {
    this.pointed.value = slot;
    if (slot !== undefined && slot !== this.refusal.peek()?.slot) this.refusal.value = undefined;
  }

  refuse(slot: Slot, text: string) {
    this.dropChoice();
    this.refusal.value = { slot, text };
    announce(text);
    sound("refusal");
  }

  /** Returns whether a move is legal. If it is not, the reason is shown. A pit of a four-row board is not yet a move, so the board goes on to make one of it. */
  checkMove(move: Move): boolean {
    const view = this.view.peek();
    const preview = view?.previews[move];
    if (view && preview?.illegal) this.refuse(slotOfLetter(pitsPerSide(view), move), preview.text);
    else if (preview?.moves) this.choose?.(move);
    return preview?.illegal === "" && !preview.moves;
  }

  /** The last thing that was said of the latest move. */
  lastCue(seats: Seats): string | undefined {
    const cue = this.recentMoves.value.at(-1)?.cues.at(-1);
    return cue && cueText(seats, cue);
  }

  /** The side that is sowing, or is to. */
  get mover(): Side | undefined {
    if (this.sowing.value) return this.recentMoves.value.at(-1)?.side;
    return this.view.value?.ending ? undefined : this.view.value?.turn;
  }
}
