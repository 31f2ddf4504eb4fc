import { batch, signal } from "@preact/signals";
import { type Move, slotOfLetter } from "../api/moves";
import { gameOf } from "../api/notation";
import type { Seats, Step, View } from "../api/types";
import { optionsInForce } from "../app/catalogue";
import { reducedMotion } from "../app/device";
import { about } from "../app/names";
import { announce } from "../app/notices";
import { settings } from "../app/settings";
import { sentences } from "../app/texts";
import { type LabelStyle, labelOf, type Side, type Slot } from "../board/slots";
import { playSound } from "../board/sounds";
import { Stage } from "../board/stage";

const beats = { slow: 380, normal: 220, fast: 110, instant: 0 };

/** Milliseconds from pit to pit, at the chosen speed. */
export const beat = () => beats[settings.peek().speed];

export function sound(name: string) {
  if (settings.peek().sound) playSound(name);
}

const usualLabels: Record<string, LabelStyle> = {
  awele: "numbers",
  awari: "distance",
  toguz: "side",
  bestemshe: "side",
  mangala: "side",
};

export function labelStyle(rules: string): LabelStyle {
  const { labels } = settings.value;
  return labels === "auto" ? (usualLabels[gameOf(rules)] ?? "letters") : labels;
}

/** Whether even counts are captured, so that the board shows which are odd. */
export const showsParity = (rules: string) => optionsInForce(rules).capture?.endsWith("even") ?? false;

/** Whether move lists are in the landing notation, which goes with the labels along each side. */
export const usesLandings = (view: View) => view.notation !== undefined && labelStyle(view.rules) === "side";

export const pitsIn = (view: View) => view.board.south.pits.length;

/** What the board calls the pit of a move. */
export const labelIn = (view: View, move: Move) =>
  labelOf(labelStyle(view.rules), pitsIn(view), slotOfLetter(pitsIn(view), move));

/** What a list calls one of the moves that led to a view. */
export const writtenIn = (view: View, moves: Move[], index: number) =>
  (usesLandings(view) && view.notation?.[index]) || labelIn(view, moves[index] ?? "");

/** A move as it is told: who played what, and the sentences so far that say why things happened. */
export type Telling = Pick<Step, "side" | "move" | "cues">;

/** One position on show, with what is being said about it. Games and lessons both drive one. */
export class Scene {
  readonly stage = new Stage(() => ({ beat: beat(), motion: !reducedMotion.peek(), sound }));
  readonly view = signal<View | undefined>(undefined);
  /** The last two moves, the latest last. */
  readonly story = signal<Telling[]>([]);
  readonly sowing = signal(false);
  readonly pointed = signal<Slot | undefined>(undefined);
  readonly refusal = signal<{ slot: Slot; text: string } | undefined>(undefined);

  show(view: View) {
    batch(() => {
      this.stage.show(view.board);
      this.view.value = view;
      this.story.value = view.last ? [view.last] : [];
      this.refusal.value = undefined;
    });
  }

  /** Plays out the step that led to a view. `note` is one more sentence about it. */
  async perform(view: View, seats: Seats, abort: AbortSignal, note = "") {
    const step = view.last;
    if (!step) return this.show(view);
    const cues = note ? [...step.cues, { kind: "note", event: step.events.length, text: note }] : step.cues;
    const earlier = this.story.peek().slice(-1);
    let told = -1;
    const tell = (event: number) => {
      const due = cues.filter((cue) => cue.event <= event);
      if (due.length > told) this.story.value = [...earlier, { ...step, cues: due }];
      told = due.length;
    };
    batch(() => {
      this.sowing.value = true;
      this.refusal.value = undefined;
      tell(-1);
    });
    const played = step.move && about(seats, step.side, "played", { pit: labelIn(view, step.move) });
    announce(sentences(played, ...cues.map(({ text }) => text)));
    await this.stage.perform(step, tell, abort);
    batch(() => {
      this.view.value = view;
      this.sowing.value = false;
    });
  }

  point(slot: Slot | undefined) {
    this.pointed.value = slot;
    if (slot !== undefined && slot !== this.refusal.peek()?.slot) this.refusal.value = undefined;
  }

  refuse(slot: Slot, text: string) {
    this.refusal.value = { slot, text };
    announce(text);
    sound("refusal");
  }

  /** Answers a person's try at a pit: true if it may be played, and otherwise says why not. */
  permits(move: Move): boolean {
    const view = this.view.peek();
    const preview = view?.previews[move];
    if (view && preview?.illegal) this.refuse(slotOfLetter(pitsIn(view), move), preview.text);
    return preview?.illegal === "";
  }

  /** The side that is sowing, or is to. */
  get mover(): Side | undefined {
    if (this.sowing.value) return this.story.value.at(-1)?.side;
    return this.view.value?.ending ? undefined : this.view.value?.turn;
  }
}
