// "Learn from your mistakes": each one is set up again, and the better move is hidden until it is found or asked for.

import { signal } from "@preact/signals";
import { type Move, slotOfLetter } from "../api/moves";
import type { JudgedMove, Review } from "../api/study";
import type { Seats, View } from "../api/types";
import { soleHumanSide } from "../app/names";
import { announce } from "../app/notices";
import { plural, t } from "../app/texts";
import type { Study } from "../study/study";
import { Node } from "../study/tree";
import { moveLabel, pitsPerSide, sound } from "../table/boardState";
import { describeMove } from "./verdicts";

export interface Puzzle extends JudgedMove {
  /** How many moves come before it. */
  index: number;
}

/** The mistakes and blunders of the person, or of both sides; failing those, the inaccuracies. */
export function puzzlesIn(review: Review, seats: Seats): Puzzle[] {
  const errors = review.moves
    .map((move, index) => ({ ...move, index }))
    .filter(({ side, verdict }) => verdict !== "best" && side === (soleHumanSide(seats) ?? side));
  const serious = errors.filter(({ verdict }) => verdict !== "inaccuracy");
  return serious.length > 0 ? serious : errors;
}

const describeLoss = (puzzle: Puzzle, loss: number) =>
  plural(puzzle.exact ? "page.loses.exact" : "page.loses.estimate", loss);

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
    return `${describeMove(this.study.seats, view, puzzle)} ${describeLoss(puzzle, puzzle.loss)} ${t("page.practice.find")}`;
  }

  showPuzzle(number: number, view: View) {
    this.number.value = number;
    this.answer.value = "";
    this.study.go(this.origin);
    announce(this.task(view));
  }

  attempt(move: Move, view: View) {
    const { puzzle } = this;
    if (!puzzle || this.answer.peek() || !this.study.checkMove(move)) return;
    const loss = puzzle.losses[move] ?? puzzle.loss;
    if (loss > 0) {
      const text = `${describeLoss(puzzle, loss)} ${t(loss < puzzle.loss ? "page.practice.closer" : "page.practice.again")}`;
      return this.study.boardState.refuse(slotOfLetter(pitsPerSide(view), move), text);
    }
    this.found++;
    sound("win");
    this.showAnswer(move, t("page.practice.right", { pit: moveLabel(view, move) }));
  }

  reveal(view: View) {
    const best = this.puzzle?.best;
    if (best) this.showAnswer(best, t("page.better", { pit: moveLabel(view, best) }));
  }

  private get origin(): Node | undefined {
    return this.puzzle && this.study.root.mainLine[this.puzzle.index];
  }

  private showAnswer(move: Move, answer: string) {
    this.answer.value = answer;
    announce(answer);
    // The move is shown, but does not become part of the game.
    this.study.go(new Node(this.origin, move));
  }
}
