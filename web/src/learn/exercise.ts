import { signal } from "@preact/signals";
import { post } from "../api/client";
import { joinMoves, type Move, sameMoves, splitMoves, startsWithMoves } from "../api/moves";
import type { LessonStep, Seats } from "../api/types";
import { human } from "../app/names";
import { announce, showError } from "../app/notices";
import { sleep, TaskQueue } from "../app/tasks";
import { BoardState, sound, sowingInterval } from "../table/boardState";

/** The learner is South; North plays the step's replies, and is only named. */
export const lessonSeats = (north: string): Seats => ({
  south: { player: human, name: "" },
  north: { player: "", name: north },
});

/** The learner's attempt at one step of a lesson. */
export class Exercise {
  readonly boardState = new BoardState();
  readonly phase = signal<"busy" | "ready" | "solved">("busy");
  /** The last try was wrong, so the hint is shown. */
  readonly missed = signal(false);
  private readonly queue = new TaskQueue(showError);
  private task: { rules: string; step: LessonStep } | undefined;
  private moves: Move[] = [];

  begin(rules: string, step: LessonStep) {
    this.task = { rules, step };
    this.phase.value = "busy";
    this.missed.value = false;
    announce(`${step.title}. ${step.text}`);
    this.queue.start((abort) => this.setUp(abort));
  }

  close() {
    this.queue.stop();
  }

  pick(move: Move, seats: Seats) {
    const step = this.task?.step;
    if (!step || this.phase.peek() !== "ready") return this.boardState.animator.skip();
    if (!this.boardState.checkMove(move)) return;
    const asked = [...this.moves, move];
    const moves = [...asked, ...splitMoves(step.replies[joinMoves(asked)] ?? "")];
    const answers = step.answers.map(splitMoves);
    this.phase.value = "busy";
    this.queue.start(async (abort) => {
      for (let count = asked.length; count <= moves.length; count++) {
        if (count > asked.length) await sleep(sowingInterval() * 2, abort);
        await this.boardState.animateMove(await this.viewAfter(moves.slice(0, count), abort), seats, abort);
        if (abort.aborted) return;
      }
      this.moves = moves;
      if (answers.some((answer) => sameMoves(answer, moves))) {
        this.phase.value = "solved";
        announce(step.success);
        sound("win");
      } else if (answers.some((answer) => startsWithMoves(answer, moves))) {
        this.phase.value = "ready";
      } else {
        this.missed.value = true;
        announce(step.hint);
        await sleep(sowingInterval() * 4, abort);
        await this.setUp(abort);
      }
    });
  }

  private async setUp(abort: AbortSignal) {
    const view = await this.viewAfter([], abort);
    if (abort.aborted) return;
    this.moves = [];
    this.boardState.show(view);
    this.phase.value = "ready";
  }

  private viewAfter(moves: Move[], abort: AbortSignal) {
    return post(
      "view",
      { rules: this.task?.rules, position: this.task?.step.position, moves: joinMoves(moves) },
      abort,
    );
  }
}
