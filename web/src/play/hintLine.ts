import { signal } from "@preact/signals";
import { post } from "../api/client";
import { joinMoves, type Move, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { namesInSentences } from "../app/names";
import { showError } from "../app/notices";
import { TaskQueue } from "../app/tasks";
import { BoardState } from "../table/boardState";

/** The view of a game's start after other moves than its own. */
export const viewAfter = (game: Game, moves: Move[], abort: AbortSignal) =>
  post(
    "view",
    { rules: game.rules, position: game.start, moves: joinMoves(moves), playedOn: true, ...namesInSentences(game) },
    abort,
  );

/** The line of a hint's reason. It has a board of its own, so that stepping through it leaves the game alone. */
export class HintLine {
  readonly boardState = new BoardState();
  /** How many of its moves are on the board. */
  readonly shown = signal(0);
  private readonly queue = new TaskQueue(showError);

  constructor(
    private readonly game: Game,
    readonly moves: Move[],
  ) {
    this.boardState.show(game.view);
  }

  show(count: number) {
    const from = this.shown.peek();
    if (count < 0 || count > this.moves.length || count === from) return;
    this.shown.value = count;
    this.queue.start(async (abort) => {
      const view = await viewAfter(this.game, [...splitMoves(this.game.moves), ...this.moves.slice(0, count)], abort);
      if (abort.aborted) return;
      if (count === from + 1) await this.boardState.animateMove(view, this.game, abort);
      else this.boardState.show(view);
    });
  }

  close() {
    this.queue.stop();
  }
}
