// "Learn from your mistakes": each one is set up again, and the better move is hidden until it is found or asked for.
// Each has a study of its own that ends with the mistake, so neither the review's notes nor the rest of the game
// can give the answer away.

import { batch, signal } from "@preact/signals";
import { type Move, slotOfLetter, splitMoves } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { JudgedMove, Review } from "../api/study";
import type { Seats, View } from "../api/types";
import { formatPercent } from "../app/format";
import { joinSentences, plural, t } from "../app/texts";
import type { Side } from "../board/slots";
import { Study } from "../study/study";
import { Node } from "../study/tree";
import { BoardState, pitsPerSide, sound } from "../table/boardState";
import { describePlayed, describeReason, isGoodMove, isSerious, sentenceWithMove } from "./verdicts";

export interface Exercise {
  rules: string;
  start: string;
  seats: Seats;
  /** The game's moves, up to and with the mistake. */
  moves: Move[];
  mistake: JudgedMove;
}

/** Some sides' mistakes and blunders in a reviewed game or, failing those, their inaccuracies. */
export function exercisesIn({ rules, start, seats }: Study, review: Review, sides: readonly Side[]): Exercise[] {
  const played = review.moves.map(({ move }) => move);
  const own = review.moves.filter(({ side, verdict }) => sides.includes(side) && verdict !== "best");
  const chosen = new Set(own.some(isSerious) ? own.filter(isSerious) : own);
  return review.moves.flatMap((mistake, index) =>
    chosen.has(mistake) ? { rules, start, seats, moves: played.slice(0, index + 1), mistake } : [],
  );
}

function describeLoss(view: View, exact: boolean, loss: number) {
  if (loss === 0) return "";
  if (hasFourRows(view.board)) return t("page.chanceLost", { percent: formatPercent(loss) });
  return plural(exact ? "page.loses.exact" : "page.loses.estimate", loss);
}

export class Practice {
  private readonly boardState = new BoardState();
  /** Counts from 0, and is the number of exercises once all are done. */
  readonly number = signal(0);
  /** The good move that was found or asked for. */
  readonly answer = signal<{ move: Move; found: boolean } | undefined>(undefined);
  /** How many were solved at the first try. */
  found = 0;
  study!: Study;
  private missed = false;

  /** There must be at least one exercise. A change of language replaces them with their translations. */
  constructor(public exercises: Exercise[]) {
    this.show(0);
  }

  get mistake(): JudgedMove | undefined {
    return this.exercises[this.number.value]?.mistake;
  }

  /** The position before the mistake. */
  get origin(): Node {
    return this.study.root.end.parent ?? this.study.root;
  }

  /** The task, or its answer with the reason, or at the end the score. */
  describe(view: View): string {
    const [mistake, answer] = [this.mistake, this.answer.value];
    if (!mistake) return t("page.practice.score", { found: this.found, total: this.exercises.length });
    if (!answer)
      return joinSentences(
        describePlayed(this.study.seats, view, mistake),
        describeLoss(view, mistake.exact, mistake.loss),
        t("page.practice.find"),
      );
    const praise = answer.move === mistake.best ? "practice.right" : "practice.good";
    const reason = describeReason(view, mistake);
    return joinSentences(
      sentenceWithMove(view, answer.found ? praise : "better", answer.move),
      reason && sentenceWithMove(view, "practice.why", mistake.move),
      reason,
    );
  }

  next() {
    this.show(this.number.peek() + 1);
  }

  attempt(move: Move, view: View) {
    const { mistake, study } = this;
    if (!mistake || this.answer.peek()) return;
    if (study.node.peek() !== this.origin) return study.go(this.origin);
    if (!study.checkMove(move)) return;
    if (isGoodMove(mistake, move)) {
      if (!this.missed) this.found++;
      sound("win");
      return this.showAnswer(move, true);
    }
    this.missed = true;
    const loss = mistake.losses[move] ?? mistake.loss;
    const again = hasFourRows(view.board) ? "page.practice.again.move" : "page.practice.again";
    const advice = t(loss < mistake.loss ? "page.practice.closer" : again);
    const text = joinSentences(describeLoss(view, mistake.exact && move === mistake.move, loss), advice);
    this.boardState.refuse(slotOfLetter(pitsPerSide(view), move), text);
  }

  reveal() {
    if (this.mistake && !this.answer.peek()) this.showAnswer(this.mistake.best, false);
  }

  private show(number: number) {
    const exercise = this.exercises[number];
    batch(() => {
      if (exercise) {
        const { rules, start, seats, moves } = exercise;
        this.study?.close();
        this.study = Study.ofMoves(rules, start, seats, moves, this.boardState);
        this.study.go(this.origin);
      }
      this.missed = false;
      this.number.value = number;
      this.answer.value = undefined;
    });
  }

  /** Plays the move on the board. The best one can be followed to the end of its line. */
  private showAnswer(move: Move, found: boolean) {
    const node = new Node(this.origin, move);
    if (move === this.mistake?.best) node.findOrAdd(splitMoves(this.mistake.line).slice(1));
    batch(() => {
      this.answer.value = { move, found };
      this.study.go(node);
    });
  }
}
