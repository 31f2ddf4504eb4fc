// "Learn from your mistakes": each one is set up again, and the better move is kept back until it is found or asked for.

import { signal } from "@preact/signals";
import { type Move, slotOfLetter } from "../api/moves";
import type { JudgedMove, Review } from "../api/study";
import type { Seats, View } from "../api/types";
import { soleHuman } from "../app/names";
import { announce } from "../app/notices";
import { counted, t } from "../app/texts";
import type { Study } from "../study/study";
import { Node } from "../study/tree";
import { labelIn, pitsIn, sound } from "../table/scene";
import { playedInWords } from "./verdicts";

export interface Puzzle extends JudgedMove {
  /** How many moves come before it. */
  index: number;
}

/** The mistakes and blunders of the person, or of both sides; failing those, the inaccuracies. */
export function puzzlesIn(review: Review, seats: Seats): Puzzle[] {
  const slips = review.moves
    .map((move, index) => ({ ...move, index }))
    .filter(({ side, verdict }) => verdict !== "best" && side === (soleHuman(seats) ?? side));
  const grave = slips.filter(({ verdict }) => verdict !== "inaccuracy");
  return grave.length > 0 ? grave : slips;
}

const lossInWords = (puzzle: Puzzle, loss: number) =>
  counted(puzzle.exact ? "page.loses.exact" : "page.loses.estimate", loss);

export class Practice {
  readonly number = signal(0);
  /** What is said once the better move is on the board. */
  readonly answer = signal("");
  found = 0;

  constructor(
    private readonly study: Study,
    readonly puzzles: Puzzle[],
  ) {}

  get puzzle(): Puzzle | undefined {
    return this.puzzles[this.number.value];
  }

  /** Whether the board is on the puzzle, or on a move from it. */
  get onBoard() {
    const [node, origin] = [this.study.node.value, this.origin];
    return !origin || node === origin || (this.answer.value !== "" && node.parent === origin);
  }

  task(view: View): string {
    const { puzzle } = this;
    if (!puzzle) return t("page.practice.score", { found: this.found, total: this.puzzles.length });
    return `${playedInWords(this.study.seats, view, puzzle)} ${lossInWords(puzzle, puzzle.loss)} ${t("page.practice.find")}`;
  }

  pose(number: number, view: View) {
    this.number.value = number;
    this.answer.value = "";
    this.study.go(this.origin);
    announce(this.task(view));
  }

  attempt(move: Move, view: View) {
    const { puzzle } = this;
    if (!puzzle || this.answer.peek() || !this.study.permits(move)) return;
    const loss = puzzle.losses[move] ?? puzzle.loss;
    if (loss > 0) {
      const text = `${lossInWords(puzzle, loss)} ${t(loss < puzzle.loss ? "page.practice.closer" : "page.practice.again")}`;
      return this.study.scene.refuse(slotOfLetter(pitsIn(view), move), text);
    }
    this.found++;
    sound("win");
    this.conclude(move, t("page.practice.right", { pit: labelIn(view, move) }));
  }

  reveal(view: View) {
    const best = this.puzzle?.best;
    if (best) this.conclude(best, t("page.better", { pit: labelIn(view, best) }));
  }

  private get origin(): Node | undefined {
    return this.puzzle && this.study.root.mainLine[this.puzzle.index];
  }

  private conclude(move: Move, answer: string) {
    this.answer.value = answer;
    announce(answer);
    // The move is shown, but does not become part of the game.
    this.study.go(new Node(this.origin, move));
  }
}
