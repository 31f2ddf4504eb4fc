import { batch, signal } from "@preact/signals";
import { post } from "../api/client";
import { joinMoves, type Move, sideOf, splitMoves } from "../api/moves";
import type { Puzzle, Rated } from "../api/puzzles";
import type { Seats } from "../api/types";
import { isGuest } from "../app/catalogue";
import { human } from "../app/names";
import { announce, showError } from "../app/notices";
import { sleep, TaskQueue } from "../app/tasks";
import { joinSentences, t } from "../app/texts";
import { BoardState, sound, sowingInterval } from "../table/boardState";
import { describeRows, describeStatus } from "../table/descriptions";
import { pitLabel, solutionOf, taskOf } from "./labels";
import { readOpenAttempt, storeOpenAttempt } from "./openAttempt";

/** The player's attempt at one puzzle. */
export class PuzzleAttempt {
  readonly boardState = new BoardState();
  /** "refuted" waits for another try, and "shown" is a solution that was asked for. */
  readonly phase = signal<"busy" | "ready" | "refuted" | "solved" | "shown">("busy");
  /** How many moves of the line are on the board. */
  readonly played = signal(0);
  /** What the wrong move on the board cost. */
  readonly cost = signal("");
  readonly hinted = signal("");
  readonly rated = signal<Rated | undefined>(undefined);
  /** A wrong move, a hint or the solution has been seen. */
  failed = false;
  /** It began before the page was reloaded. */
  readonly resumed: boolean;
  /** Settles once the result is saved, so that the next puzzle can be chosen by it. */
  saved: Promise<unknown> = Promise.resolve();
  private readonly queue = new TaskQueue(showError);

  private readonly solution: Move[];

  constructor(readonly puzzle: Puzzle) {
    this.solution = splitMoves(puzzle.line);
    const open = readOpenAttempt(puzzle);
    this.resumed = open !== undefined;
    this.played.value = open?.played ?? 0;
    this.failed = open?.failed ?? false;
  }

  get seats(): Seats {
    const seat = (side: "south" | "north") =>
      side === this.puzzle.turn ? { player: human, name: "" } : { player: "", name: t(`side.${side}`) };
    return { south: seat("south"), north: seat("north") };
  }

  get over() {
    return this.phase.value === "solved" || this.phase.value === "shown";
  }

  close() {
    this.queue.stop();
    storeOpenAttempt(this.puzzle);
  }

  /** Sets the board up, before the move that is still to find. */
  showPuzzle() {
    this.run(async (abort) => {
      const view = await this.setUp(abort);
      announce(joinSentences(taskOf(this.puzzle), describeRows(view, this.seats), describeStatus(view, this.seats)));
      this.phase.value = "ready";
    });
  }

  pick(move: Move) {
    if (this.phase.peek() !== "ready") return this.boardState.animator.skip();
    if (!this.boardState.checkMove(move)) return;
    const { turn, wrong } = this.puzzle;
    const line = this.solution;
    const from = this.played.peek();
    const step = line.slice(0, from).filter((earlier) => sideOf(earlier) === turn).length;
    const refutation = wrong?.[step]?.[move];
    if (refutation) return this.refute([move, ...splitMoves(refutation.line)], refutation.text);
    const nextToFind = line.findIndex((later, index) => index > from && sideOf(later) === turn);
    const to = nextToFind < 0 ? line.length : nextToFind;
    const solved = to === line.length;
    if (solved && !this.failed) this.record(true);
    storeOpenAttempt(this.puzzle, solved ? undefined : { played: to, failed: this.failed });
    this.run(async (abort) => {
      await this.animateMove(line.slice(from, to), abort);
      this.played.value = to;
      this.phase.value = solved ? "solved" : "ready";
      announce(t(solved ? "page.puzzle.solved" : "page.puzzle.goOn"));
      if (solved) sound("win");
    });
  }

  hint() {
    if (this.phase.peek() !== "ready") return;
    this.fail();
    this.hinted.value = this.solution[this.played.peek()] ?? "";
    announce(t("page.puzzle.hint", { pit: pitLabel(this.puzzle, this.hinted.peek()) }));
  }

  reveal() {
    if (this.phase.peek() !== "ready" && !this.cost.peek()) return;
    this.fail();
    this.run(async (abort) => {
      await this.setUp(abort);
      await sleep(sowingInterval() * 2, abort);
      await this.animateMove(this.solution.slice(this.played.peek()), abort);
      this.phase.value = "shown";
      announce(`${t("page.puzzle.solution")}: ${solutionOf(this.puzzle)}.`);
    });
  }

  private refute(moves: Move[], cost: string) {
    this.fail();
    this.cost.value = cost;
    announce(`${t("page.puzzle.wrong")}. ${cost}`);
    sound("refusal");
    this.run(async (abort) => {
      await this.animateMove(moves, abort);
      this.phase.value = "refuted";
    });
  }

  private fail() {
    if (!this.failed) this.record(false);
    this.failed = true;
    storeOpenAttempt(this.puzzle, { played: this.played.peek(), failed: true });
  }

  private record(solved: boolean) {
    if (isGuest()) return;
    const { rules, position } = this.puzzle;
    this.saved = post("attempts", { rules, position, solved }).then((rated) => (this.rated.value = rated), showError);
  }

  private run(task: (abort: AbortSignal) => Promise<void>) {
    batch(() => {
      this.phase.value = "busy";
      this.hinted.value = "";
    });
    this.queue.start(task);
  }

  private async setUp(abort: AbortSignal) {
    this.cost.value = "";
    const view = await this.viewAfter([], abort);
    this.boardState.show(view);
    return view;
  }

  /** Animates some moves, one by one, after the part of the solution that has been played. */
  private async animateMove(moves: Move[], abort: AbortSignal) {
    for (let count = 1; count <= moves.length; count++) {
      if (count > 1) await sleep(sowingInterval() * 2, abort);
      await this.boardState.animateMove(await this.viewAfter(moves.slice(0, count), abort), this.seats, abort);
    }
    abort.throwIfAborted();
  }

  private async viewAfter(moves: Move[], abort: AbortSignal) {
    const { rules, position } = this.puzzle;
    const line = [...this.solution.slice(0, this.played.peek()), ...moves];
    const view = await post("view", { rules, position, moves: joinMoves(line) }, abort);
    abort.throwIfAborted();
    return view;
  }
}
