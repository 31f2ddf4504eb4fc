import { signal } from "@preact/signals";
import { post } from "../api/client";
import { joinMoves, type Move, splitMoves } from "../api/moves";
import { route, type Schemas } from "../api/routes";
import type { Seats } from "../api/types";
import { human } from "../app/names";
import { announce, showError } from "../app/notices";
import { sleep, TaskQueue } from "../app/tasks";
import { joinSentences, t } from "../app/texts";
import { BoardState, sound, sowingInterval } from "../table/boardState";
import { reasonText } from "../table/reasons";
import type { Task } from "./names";

/** A pupil's attempt at one position. The host judges and records each move before the board shows it. */
export class TaskAttempt {
  readonly boardState = new BoardState();
  readonly phase = signal<"busy" | "ready" | "wrong" | "solved">("busy");
  /** What the host has said of the last move. */
  readonly remark = signal("");
  private readonly queue = new TaskQueue((error) => {
    showError(error);
    this.phase.value = "ready";
  });
  /** The right moves so far. */
  private played: Move[];
  private solved: boolean;

  constructor(
    private readonly homework: string,
    private readonly index: number,
    private readonly task: Task,
    tries: Schemas["clubs.Tries"] | undefined,
  ) {
    this.played = splitMoves(tries?.played ?? "");
    this.solved = tries?.solved ?? false;
  }

  get seats(): Seats {
    const seat = (side: "south" | "north") =>
      side === this.task.turn ? { player: human, name: "" } : { player: "", name: t(`side.${side}`) };
    return { south: seat("south"), north: seat("north") };
  }

  /** Sets the board up after the right moves so far, which takes a wrong one back. */
  setUp() {
    this.run(async (abort) => {
      this.boardState.show(await this.viewAfter(this.played, abort));
      this.phase.value = this.solved ? "solved" : "ready";
    });
  }

  close() {
    this.queue.stop();
  }

  pick(move: Move) {
    if (this.phase.peek() !== "ready") return this.boardState.animator.skip();
    if (!this.boardState.checkMove(move)) return;
    const from = this.played.length;
    this.run(async (abort) => {
      const body = { task: this.index, moves: joinMoves([...this.played, move]) };
      // It is sent even if the screen is left meanwhile, so that a try counts once it is made.
      const { verdict, moves, text, reason } = await post(route("homework/{id}/tries", { id: this.homework }), body);
      const line = splitMoves(moves);
      for (let count = from + 1; count <= line.length; count++) {
        if (count > from + 1) await sleep(sowingInterval() * 2, abort);
        await this.boardState.animateMove(await this.viewAfter(line.slice(0, count), abort), this.seats, abort);
      }
      abort.throwIfAborted();
      const view = this.boardState.view.peek();
      if (verdict !== "wrong") this.played = line;
      this.solved = verdict === "solved";
      this.remark.value =
        verdict === "go-on" ? t("page.puzzle.goOn") : joinSentences(view && reason && reasonText(view, reason), text);
      this.phase.value = verdict === "go-on" ? "ready" : verdict;
      if (verdict !== "go-on") sound(this.solved ? "win" : "refusal");
      announce(joinSentences(verdict !== "go-on" && `${t(`page.puzzle.${verdict}`)}.`, this.remark.peek()));
    });
  }

  private run(work: (abort: AbortSignal) => Promise<void>) {
    this.phase.value = "busy";
    this.remark.value = "";
    this.queue.start(work);
  }

  private viewAfter(moves: Move[], abort: AbortSignal) {
    const { rules, position } = this.task;
    return post("view", { rules, position, moves: joinMoves(moves) }, abort);
  }
}
