// One saved game in play. Everything that changes it is a task on one queue, so that a click, a
// search and an animation can never overlap, and a newer wish always cuts an older one short.

import { batch, signal } from "@preact/signals";
import { ask, gamePath, get, newKey, post, Refusal, refusedWith } from "../api/client";
import { appendMove, joinMoves, type Move, sameMoves, slotOfLetter, splitMoves } from "../api/moves";
import type { Hint } from "../api/study";
import type { Game, Proposal, Seat, View } from "../api/types";
import { isWatched, nameOf, namesInSentences, soleHuman } from "../app/names";
import { announce, done, messageOf, notice, report } from "../app/notices";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { Gate, sleep, type Task, TaskQueue } from "../app/tasks";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import { follow } from "../friends/follow";
import { beat, labelIn, pitsIn, Scene, sound } from "../table/scene";
import { chainInWords, rowsInWords, standingInWords } from "../table/speech";
import { think } from "./think";
import { unsent } from "./unsent";

/** "stuck" is after the computer's move failed, as on a full disk. "waiting" is for someone elsewhere. */
export type Phase = "busy" | "ready" | "waiting" | "thinking" | "paused" | "stuck" | "rewound" | "over";

/** The latest that is known of a game between friends, and when it came. The board may still be on its way there. */
export interface News {
  game: Game;
  at: number;
}

export class Match {
  readonly scene = new Scene();
  readonly game = signal<Game | undefined>(undefined);
  readonly phase = signal<Phase>("busy");
  readonly news = signal<News | undefined>(undefined);
  /** Why the game cannot be shown. */
  readonly fault = signal("");
  /** How many moves are on the board, while an earlier position is looked at. */
  readonly rewound = signal<number | undefined>(undefined);
  readonly progress = signal(0);
  readonly chosen = signal("");
  /** Its move is empty while it is being worked out. */
  readonly hint = signal<{ move: Move; chain: Move[]; text: string } | undefined>(undefined);
  /** The person is asked which of two people resigns. */
  readonly resigning = signal(false);
  /** The rest of a hint's chain, and the moves after which it applies. */
  private following: { moves: Move[]; chain: Move[] } | undefined;
  private readonly hints = new TaskQueue(report);
  private readonly events = new TaskQueue((error) => this.closed || this.lose(error));
  private readonly queue = new TaskQueue(report);
  private readonly gate = new Gate();
  private closed = false;

  /** Opens a game, or fetches the open one again for its texts. */
  open(id: string) {
    this.events.stop();
    this.run(async (abort) => {
      try {
        const game = await get<Game>(gamePath(id), abort);
        this.fault.value = "";
        this.news.value = game.live && { game, at: Date.now() };
        this.show(game);
        if (game.live && !this.closed) this.events.start((left) => follow(id, (pushed) => this.hear(pushed), left));
        const { id: from, revision, move } = unsent.peek() ?? {};
        if (move && from === id && revision === game.revision) await this.sendMove(game, move, abort);
        else if (from === id) unsent.value = undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.lose(error);
      }
    });
  }

  close() {
    this.closed = true;
    this.events.stop();
    this.hints.stop();
    this.queue.stop();
  }

  /** Catches up with what another tab or process has done, when nothing is happening here. */
  async refresh() {
    const known = this.game.peek();
    const idle = () => this.game.peek() === known && ["ready", "over"].includes(this.phase.peek());
    if (!known || known.live || !idle()) return;
    try {
      const game = await get<Game>(gamePath(known.id));
      if (idle() && game.revision > known.revision) this.run((abort) => this.arrive(game, abort));
    } catch (error) {
      if (idle() && refusedWith(error, "no-such-game")) this.lose(error);
    }
  }

  /** Takes in a state of a game between friends, whether it was pushed or asked for. */
  private hear(game: Game) {
    const before = this.news.peek()?.game;
    if (game.id !== before?.id || game.revision < before.revision) return;
    this.news.value = { game, at: Date.now() };
    if (game.live?.you && game.live.rematch && !before.live?.rematch) return navigate(`/game/${game.live.rematch}`);
    if (this.phase.peek() !== "busy") return this.catchUp();
    // The clock does not wait for an animation.
    if (game.live?.clock && game.moves !== before.moves && this.game.peek()?.moves === before.moves)
      this.scene.stage.skip();
  }

  private catchUp() {
    const [latest, known] = [this.news.peek()?.game, this.game.peek()];
    if (!latest || latest.id !== known?.id || latest.revision < known.revision) return;
    const standing = ({ moves, view, live }: Game) => [moves, view.ending, live?.waiting, live?.you].join();
    if (standing(latest) !== standing(known)) this.run((abort) => this.arrive(latest, abort));
    else this.game.value = { ...latest, view: known.view };
  }

  /** Offers a friend something, accepts the same offer, or declines one. */
  offer(what: Proposal | "decline") {
    this.act(what, (game) => Boolean(game.live?.you) && {});
  }

  /** A person's click on a pit. It is a move only on the very position that the board shows. */
  pick(move: Move) {
    const [phase, game] = [this.phase.peek(), this.game.peek()];
    if (game && (phase === "thinking" || phase === "waiting" || phase === "rewound")) {
      const text =
        phase === "rewound"
          ? t("page.rewound.refusal")
          : game.live && (game.live.waiting || !game.live.you)
            ? t(game.live.waiting ? "page.friend.waiting" : "page.friend.watching")
            : t("page.wait", { name: nameOf(game, game.view.turn) });
      this.scene.refuse(slotOfLetter(pitsIn(game.view), move), text);
    } else if (phase !== "ready" && phase !== "over") {
      this.proceed();
    } else if (game && this.scene.permits(move)) {
      const [hinted, ...chain] = this.hint.peek()?.chain ?? [];
      this.following = hinted === move ? { moves: [...splitMoves(game.moves), move], chain } : undefined;
      notice.value = "";
      this.run((abort) => this.sendMove(game, move, abort));
      this.chosen.value = move;
    }
  }

  /** Skips the animation, or ends a pause. */
  proceed() {
    this.scene.stage.skip();
    this.gate.open();
  }

  askForHint() {
    const game = this.game.peek();
    if (!game || game.live || this.phase.peek() !== "ready") return;
    this.scene.refusal.value = undefined;
    this.hint.value = { move: "", chain: [], text: t("page.hint.working") };
    this.hints.start(async (abort) => {
      try {
        const question = {
          rules: game.rules,
          position: game.start,
          moves: game.moves,
          playedOn: true,
          ...namesInSentences(game),
        };
        const { move, text, ...hint } = await ask<Hint>("hint", question, abort);
        const chain = splitMoves(hint.chain);
        if (abort.aborted) return;
        const advice = `${chainInWords(game.view, chain)} ${text}`;
        this.hint.value = { move, chain, text: advice };
        announce(advice);
      } catch (error) {
        if (!abort.aborted) this.hint.value = undefined;
        throw error;
      }
    });
  }

  undo() {
    this.act("undo", (game) => game.canUndo && {});
  }

  redo() {
    this.act("redo", (game) => game.canRedo && {});
  }

  /** With no side, it is the person's. Two people are asked who, and a friend whether they mean it. */
  resign(side?: Side) {
    const seats = this.game.peek();
    this.resigning.value = !side && seats !== undefined && (!soleHuman(seats) || seats.live !== undefined);
    if (!this.resigning.peek()) this.act("resign", (game) => !game.view.ending && { side: side ?? game.resigner });
  }

  agree() {
    this.act("agree", (game) => !game.view.ending && {});
  }

  seat(side: Side, seat: Seat) {
    this.act("players", (game) => !game.view.ending && { [side]: seat });
  }

  /** Shows the position after some of the moves; after all of them, play goes on. */
  rewind(count: number) {
    const [game, from] = [this.game.peek(), this.rewound.peek()];
    if (!game) return;
    const latest = count >= splitMoves(game.moves).length;
    const target = latest ? undefined : Math.max(count, 0);
    if (target === from) return;
    this.run(async (abort) => {
      const now = this.game.peek();
      if (!now || abort.aborted) return;
      const all = splitMoves(now.moves);
      const moves = all.slice(0, target);
      const view = latest
        ? now.view
        : await post<View>(
            "view",
            {
              rules: now.rules,
              position: now.start,
              moves: joinMoves(moves),
              playedOn: true,
              ...namesInSentences(now),
            },
            abort,
          );
      if (abort.aborted) return;
      if (from === count - 1 && view.last?.move) return this.scene.perform(view, now, abort);
      this.scene.show(view);
      announce(`${t("page.rewound", { move: moves.length, moves: all.length })}. ${rowsInWords(view, now)}`);
    }, target);
  }

  private run(task: Task, rewound?: number) {
    this.hints.stop();
    batch(() => {
      this.hint.value = undefined;
      this.phase.value = "busy";
      this.rewound.value = rewound;
      this.chosen.value = "";
    });
    this.queue.start(async (abort) => {
      const before = this.game.peek();
      await task(abort).catch((error) => abort.aborted || report(error));
      if (abort.aborted) return;
      if (rewound !== undefined) this.phase.value = "rewound";
      else await this.playOn(abort, before);
      if (!abort.aborted) this.catchUp();
    });
  }

  /** Sends a person's wish. Its body is made when its turn comes, and is false if it no longer applies. */
  private act(action: string, bodyFor: (game: Game) => object | false) {
    notice.value = "";
    this.run(async (abort) => {
      const game = this.game.peek();
      const body = game && bodyFor(game);
      if (!game || !body) return;
      if (!(await this.change(game, action, body, abort))) notice.value = t("page.stale");
    });
  }

  /** Sends a person's move, however long the server is away and whatever is asked meanwhile. */
  private async sendMove(game: Game, move: Move, abort: AbortSignal) {
    unsent.value = { id: game.id, revision: game.revision, move };
    if (!(await this.change(game, "move", { move }, abort))) notice.value = t("page.stale");
  }

  /** Shows the game after a change, or as it now is if something else changed it first; then the answer is false. */
  private async change(
    game: Game,
    action: string,
    body: { move?: Move },
    abort: AbortSignal,
    note = "",
  ): Promise<boolean> {
    try {
      // A game from a file is a record of what was played, so any change is made to a copy.
      const request = { revision: game.revision, ...(game.origin === "imported" && { copy: newKey() }), ...body };
      const insist = unsent.peek()?.id === game.id;
      const next = await post<Game>(`${gamePath(game.id)}/${action}`, request, insist ? undefined : abort).finally(
        () => {
          if (insist) unsent.value = undefined;
          this.chosen.value = "";
        },
      );
      if (next.id !== game.id && !this.closed) {
        this.game.value = { ...game, id: next.id };
        navigate(`/game/${next.id}`);
        done.value = { text: t("page.copied.game") };
      }
      await this.arrive(next, abort, note);
      return true;
    } catch (error) {
      const current = refusedWith(error, "stale-game") && error.fault.game;
      if (!current) throw error;
      await this.arrive(current, abort);
      // A server that died just after saving a move refuses the second copy of it.
      return body.move !== undefined && current.moves === appendMove(game.moves, body.move);
    }
  }

  /** Animates the way to a game if it is one step on from what the board shows, and otherwise jumps there. */
  private async arrive(game: Game, abort: AbortSignal, note = "") {
    const known = this.game.peek();
    if (game.live && game.revision > (this.news.peek()?.game.revision ?? 0)) this.hear(game);
    const { last } = game.view;
    const follows = known && last && !known.view.ending && game.moves === appendMove(known.moves, last.move);
    if (!follows || this.scene.view.peek() !== known.view) {
      if (game.moves !== known?.moves) announce(rowsInWords(game.view, game));
      return this.show(game);
    }
    this.game.value = game;
    await this.scene.perform(game.view, game, abort, note);
    if (game.view.ending) sound(game.view.winner === (soleHuman(game) ?? game.view.winner) ? "win" : "end");
  }

  private show(game: Game) {
    batch(() => {
      this.game.value = game;
      this.scene.show(game.view);
    });
  }

  private lose(error: unknown) {
    this.fault.value = messageOf(error);
    this.game.value = undefined;
  }

  /** Has the computer move for as long as it is its turn. */
  private async playOn(abort: AbortSignal, before: Game | undefined) {
    for (let game = this.game.peek(); game && !abort.aborted; game = this.game.peek()) {
      if (this.scene.view.peek() !== game.view) this.scene.show(game.view);
      if (!game.computerToMove) {
        const elsewhere = game.live && (game.live.waiting || game.live.you !== game.view.turn);
        this.phase.value = game.view.ending ? "over" : elsewhere ? "waiting" : "ready";
        const { moves = [], chain = [] } = this.following ?? {};
        if (chain[0] && !game.view.ending && sameMoves(moves, splitMoves(game.moves)))
          this.hint.value = { move: chain[0], chain, text: chainInWords(game.view, chain) };
        return announce(standingInWords(game.view, game));
      }
      // After an undo between two computers, the move that was taken back is not played again at once.
      // Nor does the computer play on in a game from a file unless it is told to.
      const hold =
        game.origin === "imported" || (isWatched(game) && (game.canRedo || (game.id === before?.id && before.canRedo)));
      before = undefined;
      try {
        await this.computerMoves(game, hold, abort);
      } catch (error) {
        if (abort.aborted) return;
        report(error);
        this.phase.value = "stuck";
        await this.gate.wait(abort);
        notice.value = "";
      }
    }
  }

  private async computerMoves(game: Game, hold: boolean, abort: AbortSignal) {
    batch(() => {
      this.phase.value = "thinking";
      this.progress.value = 0;
    });
    const timeToRead = sleep(beat() * (game.view.last?.cues.length ? 7 : 2.5), abort);
    const choice = await think(game, (fraction) => (this.progress.value = fraction), abort).catch((error) => {
      if (refusedWith(error, "stale-game") && error.fault.game) return error.fault.game;
      throw error;
    });
    if ("revision" in choice) return this.arrive(choice, abort);
    this.progress.value = 1;
    if (!abort.aborted && (hold || settings.peek().pause)) {
      this.chosen.value = choice.move;
      this.phase.value = "paused";
      this.scene.refusal.value = undefined;
      announce(t("page.paused", { name: nameOf(game, game.view.turn), pit: labelIn(game.view, choice.move) }));
      await this.gate.wait(abort);
    } else {
      await Promise.race([timeToRead, this.gate.wait(abort)]);
    }
    if (abort.aborted) return;
    this.chosen.value = "";
    this.phase.value = "busy";
    await this.change(game, "move", { move: choice.move }, abort, choice.text);
  }
}
