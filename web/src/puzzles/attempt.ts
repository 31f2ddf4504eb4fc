import { batch, signal } from "@preact/signals";
import { post } from "../api/client";
import { joinMoves, type Move, sideOf, splitMoves, startsWithMoves } from "../api/moves";
import type { Puzzle } from "../api/puzzles";
import type { Seats } from "../api/types";
import { isGuest } from "../app/catalogue";
import { human } from "../app/names";
import { announce, showError } from "../app/notices";
import { sleep, TaskQueue } from "../app/tasks";
import { joinSentences, t } from "../app/texts";
import { BoardState, sound, sowingInterval } from "../table/boardState";
import { describeRows, describeStatus } from "../table/descriptions";
import { reasonOf, sayMove, solutionOf, wholeLine } from "./labels";
import { saveResult } from "./results";
import { type AttemptState, attemptKey, readAttempt, storeAttempt } from "./storedAttempts";

/** The most moves of an ending that are played by themselves after the solution. */
const maxUnaskedMoves = 12;

/**
 * The player's attempt at one puzzle. Each action first stores the new state and then brings the board up to it, so
 * the attempt can be taken up at any moment after a reload or in another tab.
 */
export class PuzzleAttempt {
  readonly boardState = new BoardState();
  readonly state = signal<AttemptState>({ played: "" });
  /** The board is on its way to the state. */
  private readonly busy = signal(true);
  /** The player's last move is still being sown, so the result is not told yet. */
  private readonly finishing = signal(false);
  private readonly queue = new TaskQueue(showError);
  private readonly solution: Move[];

  constructor(readonly puzzle: Puzzle) {
    this.solution = splitMoves(puzzle.line);
    this.load();
  }

  get seats(): Seats {
    const seat = (side: "south" | "north") =>
      side === this.puzzle.turn ? { player: human, name: "" } : { player: "", name: t(`side.${side}`) };
    return { south: seat("south"), north: seat("north") };
  }

  /** "refuted" waits for another try, and "shown" is a solution that was asked for. */
  get phase() {
    const { end, wrong } = this.state.value;
    return this.busy.value ? "busy" : (end ?? (wrong ? "refuted" : "ready"));
  }

  get end() {
    return this.finishing.value ? undefined : this.state.value.end;
  }

  private get played() {
    return splitMoves(this.state.value.played);
  }

  /** Which of the player's moves in the solution is to be found. */
  private get moveIndex() {
    return this.played.filter((move) => sideOf(move) === this.puzzle.turn).length;
  }

  /** What is said of the wrong move on the board. */
  get refutation() {
    return this.puzzle.wrong?.[this.moveIndex]?.[this.state.value.wrong ?? ""];
  }

  /** The reason that is being given, for the solution or against a wrong move. */
  get reason() {
    return this.end ? this.puzzle.reason : this.refutation?.reason;
  }

  /** The first hint says what to look for, and the second gives the move away. */
  get hintedMove() {
    return (this.state.value.hints ?? 0) > 1 ? this.solution[this.played.length] : undefined;
  }

  get hintText() {
    const { hintedMove, puzzle } = this;
    if (hintedMove) return sayMove(puzzle, "hint", hintedMove);
    return this.state.value.hints ? (puzzle.hints?.[this.moveIndex] ?? "") : "";
  }

  /** Why the wrong move on the board fails, and what it costs. */
  get refutationText() {
    const { refutation, puzzle } = this;
    if (!refutation) return "";
    const why = reasonOf(puzzle, refutation.reason);
    return refutation.reason.kind === "unclear" ? `${refutation.text} ${why}` : `${why} ${refutation.text}`;
  }

  /** The moves that can be stepped through, the moves before them, and how many are on the board. */
  get explanation() {
    const { end, wrong = "", step } = this.state.value;
    const { refutation } = this;
    const line = end ? wholeLine(this.puzzle) : refutation ? [wrong, ...splitMoves(refutation.line)] : [];
    return { before: end ? [] : this.played, line, step: Math.min(step ?? this.point, line.length) };
  }

  /** How many moves of the explanation are played unasked: up to its point, unless that is far off. */
  private get point() {
    if (!this.state.value.end) return splitMoves(this.refutation?.reason.line ?? "").length;
    const { puzzle, solution } = this;
    if (puzzle.turns) return wholeLine(puzzle).length;
    const point = splitMoves(puzzle.reason?.line ?? "").length;
    return point <= solution.length + maxUnaskedMoves ? Math.max(point, solution.length) : solution.length;
  }

  /** Sets the board up, and follows what other tabs do with the puzzle until the returned function is called. */
  open() {
    const follow = ({ key }: StorageEvent) => {
      if (key !== attemptKey(this.puzzle)) return;
      this.load();
      this.showState();
    };
    addEventListener("storage", follow);
    this.showState(true);
    return () => {
      removeEventListener("storage", follow);
      this.queue.stop();
    };
  }

  pick(move: Move) {
    if (this.phase !== "ready") return this.boardState.animator.skip();
    if (!this.boardState.checkMove(move)) return;
    const from = this.played.length;
    const line = this.solution;
    if (move !== line[from]) return this.refute(move);
    const nextToFind = line.findIndex((later, index) => index > from && sideOf(later) === this.puzzle.turn);
    const solved = nextToFind < 0;
    const played = joinMoves(solved ? line : line.slice(0, nextToFind));
    this.change({ played, hints: 0, end: solved ? "solved" : undefined });
    if (solved && !this.state.value.failed) this.save(true);
    this.run(async (abort) => {
      await this.animateFrom(from, abort, line.length);
      announce(solved ? `${t("page.puzzle.solved")}. ${reasonOf(this.puzzle)}` : t("page.puzzle.goOn"));
      if (!solved) return;
      sound("win");
      this.finishing.value = false;
      await sleep(sowingInterval() * 4, abort);
      await this.animateFrom(line.length, abort);
    });
    this.finishing.value = solved;
  }

  hint() {
    if (this.phase !== "ready") return;
    this.fail({ hints: (this.state.value.hints ?? 0) + 1 });
    announce(this.hintText);
  }

  reveal() {
    if (this.state.value.end) return;
    const played = this.played;
    this.fail({ end: "shown", wrong: undefined, hints: 0, step: undefined });
    announce(`${t("page.puzzle.solution")}: ${solutionOf(this.puzzle)}. ${reasonOf(this.puzzle)}`);
    this.run(async (abort) => {
      this.boardState.show(await this.viewAfter(played, abort));
      await sleep(sowingInterval() * 2, abort);
      await this.animateFrom(played.length, abort);
    });
  }

  /** Takes a wrong move back or, once the puzzle is over, starts it again. */
  retry() {
    if (this.state.value.end) this.store({ played: "" });
    else this.change({ wrong: undefined, step: undefined });
    this.showState(true);
  }

  /** Puts some moves of the explanation on the board. One more than before is sown, and anything else is set up. */
  stepTo(step: number) {
    const { before, step: from } = this.explanation;
    const isNext = step === from + 1 && !this.busy.value;
    this.change({ step });
    if (isNext) this.run((abort) => this.animateFrom(before.length + from, abort));
    else this.showState();
  }

  private refute(wrong: Move) {
    this.fail({ wrong, step: undefined });
    announce(`${t("page.puzzle.wrong")}. ${this.refutationText}`);
    sound("refusal");
    this.run((abort) => this.animateFrom(this.played.length, abort));
  }

  private load() {
    const stored = readAttempt(this.puzzle) ?? { played: "" };
    // A later Sower may have another solution for the position.
    const played = splitMoves(stored.played);
    const next = this.solution[played.length] ?? "";
    const fits = startsWithMoves(this.solution, played) && (stored.end || (next && sideOf(next) === this.puzzle.turn));
    this.state.value = fits ? stored : { played: "", failed: stored.failed };
  }

  private store(state: AttemptState) {
    this.state.value = state;
    storeAttempt(this.puzzle, state);
  }

  private change(fields: Partial<AttemptState>) {
    // Another tab's wrong move counts here even before its storage event has arrived.
    const failed = this.state.value.failed || readAttempt(this.puzzle)?.failed;
    this.store({ ...this.state.value, failed, ...fields });
  }

  private fail(fields: Partial<AttemptState>) {
    // The solution is reported even after a wrong move, so that the puzzle waits its full time after being seen.
    if (!this.state.value.failed || fields.end) this.save(false);
    this.change({ ...fields, failed: true });
  }

  private save(solved: boolean) {
    if (isGuest()) return;
    saveResult(this.puzzle, solved).then((answer) => {
      const latest = readAttempt(this.puzzle) ?? this.state.value;
      const rated = { ...answer, change: answer.change || (latest.rated?.change ?? 0) };
      this.state.value = { ...this.state.value, rated };
      storeAttempt(this.puzzle, { ...latest, rated });
    }, showError);
  }

  private run(task: (abort: AbortSignal) => Promise<void>) {
    const settle = (busy: boolean) =>
      batch(() => {
        this.busy.value = busy;
        this.finishing.value = false;
      });
    settle(true);
    this.queue.start(async (abort) => {
      await task(abort);
      if (!abort.aborted) settle(false);
    });
  }

  /** The moves that the state has on the board. */
  private get moves() {
    const { before, line, step } = this.explanation;
    return [...before, ...line.slice(0, step)];
  }

  private showState(withTask = false) {
    this.run(async (abort) => {
      const view = await this.viewAfter(this.moves, abort);
      this.boardState.show(view);
      const board = joinSentences(describeRows(view, this.seats), describeStatus(view, this.seats));
      announce(joinSentences(withTask && this.puzzle.task, board));
    });
  }

  /** Animates the state's moves one by one, after the first few, which are on the board already. */
  private async animateFrom(shown: number, abort: AbortSignal, upTo?: number) {
    const moves = this.moves.slice(0, upTo);
    for (let count = shown + 1; count <= moves.length; count++) {
      if (count > shown + 1) await sleep(sowingInterval() * 2, abort);
      await this.boardState.animateMove(await this.viewAfter(moves.slice(0, count), abort), this.seats, abort);
    }
    abort.throwIfAborted();
  }

  private async viewAfter(moves: Move[], abort: AbortSignal) {
    abort.throwIfAborted();
    const { rules, position } = this.puzzle;
    const view = await post("view", { rules, position, moves: joinMoves(moves) }, abort);
    abort.throwIfAborted();
    return view;
  }
}
