// One saved game in play. Everything that changes it is a task on one queue, so that a click, a
// search and an animation can never overlap, and a newer action always aborts an older one.

import { batch, signal } from "@preact/signals";
import { ApiError, ask, get, hasErrorCode, post, postLive, randomKey } from "../api/client";
import { appendMove, type Move, sameMoves, slotOfLetter, splitMoves } from "../api/moves";
import { type Body, route } from "../api/routes";
import type { Reason } from "../api/study";
import type { Game, Seat } from "../api/types";
import { isComputerOnly, nameOf, namesInSentences, soleHumanSide } from "../app/names";
import { announce, done, messageOfError, notice, showError } from "../app/notices";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { ResumeSignal, sleep, type Task, TaskQueue } from "../app/tasks";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import { follow } from "../friends/follow";
import { TurnTimer } from "../friends/turnTimer";
import { BoardState, moveLabel, pitsPerSide, sound, sowingInterval } from "../table/boardState";
import { describeChain, describeRows, describeStatus } from "../table/descriptions";
import { reasonText } from "../table/reasons";
import { describePlace } from "../table/rounds";
import { HintLine, viewAfter } from "./hintLine";
import { describeSwapAnswer } from "./match";
import { openNextGame } from "./newGame";
import { noteHelp } from "./rating";
import { think } from "./think";
import { unsentMove } from "./unsentMove";

type Action = "move" | "undo" | "redo" | "resign" | "players" | "agree" | "swap";

/** The fields of an action's request, other than those that every action has. */
type ActionFields<A extends Action> = Omit<Body<"post", `games/{id}/${A}`>, "revision" | "copy">;

/** "stuck" is after the computer's move failed, as on a full disk. "waiting" is for someone elsewhere. */
export type Phase = "busy" | "ready" | "waiting" | "thinking" | "paused" | "stuck" | "rewound" | "over";

/** The latest state of a game between friends, and when it arrived. The board may still be animating towards it. */
export interface LiveUpdate {
  game: Game;
  at: number;
}

interface Hint {
  move: Move;
  chain: Move[];
  text: string;
  reason?: Reason;
}

export class GameController {
  readonly boardState = new BoardState();
  readonly turnTimer = new TurnTimer();
  readonly game = signal<Game | undefined>(undefined);
  readonly phase = signal<Phase>("busy");
  readonly liveUpdate = signal<LiveUpdate | undefined>(undefined);
  /** Why the game cannot be shown. */
  readonly errorMessage = signal("");
  /** How many moves are on the board, while an earlier position is looked at. */
  readonly viewedMoveCount = signal<number | undefined>(undefined);
  readonly progress = signal(0);
  readonly chosen = signal("");
  /** Its move is empty while it is being worked out. */
  readonly hint = signal<Hint | undefined>(undefined);
  /** Set while the board shows the hint's line, and not the game. */
  readonly hintLine = signal<HintLine | undefined>(undefined);
  /** The person is asked which of two people resigns. */
  readonly resigning = signal(false);
  /** The rest of a hint's chain, and the moves after which it applies. */
  private remainingHint: { moves: Move[]; chain: Move[] } | undefined;
  private readonly hints = new TaskQueue(showError);
  private readonly events = new TaskQueue((error) => this.closed || this.showLoadError(error));
  private readonly queue = new TaskQueue(showError);
  private readonly resumeSignal = new ResumeSignal();
  /** It tells of an answer to the swap, until the person next acts. */
  private swapNotice: { text: string } | undefined;
  private closed = false;

  /** Opens a game, or fetches the open one again for its texts. */
  open(id: string) {
    this.events.stop();
    this.turnTimer.premove.value = "";
    this.run(async (abort) => {
      try {
        const game = await get(route("games/{id}", { id }), abort);
        this.errorMessage.value = "";
        this.liveUpdate.value = game.live && { game, at: Date.now() };
        this.show(game);
        if (game.live && !this.closed)
          this.events.start((unsubscribed) =>
            follow(
              route("games/{id}/events", { id }),
              (line) => line.game && this.receiveLiveUpdate(line.game),
              unsubscribed,
            ),
          );
        const { id: from, revision, move } = unsentMove.peek() ?? {};
        if (move && from === id && revision === game.revision) await this.sendMove(game, move, abort);
        else if (from === id) unsentMove.value = undefined;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.showLoadError(error);
      }
    });
  }

  close() {
    this.closed = true;
    this.events.stop();
    this.hints.stop();
    this.leaveHintLine();
    this.queue.stop();
  }

  /** Catches up with what another tab or process has done, when nothing is happening here. */
  async refresh() {
    const known = this.game.peek();
    const idle = () => this.game.peek() === known && ["ready", "over"].includes(this.phase.peek());
    if (!known || known.live || !idle()) return;
    try {
      const game = await get(route("games/{id}", { id: known.id }));
      if (idle() && game.revision > known.revision) this.run((abort) => this.transitionTo(game, abort));
    } catch (error) {
      if (idle() && hasErrorCode(error, "no-such-game")) this.showLoadError(error);
    }
  }

  /** Handles a new state of a game between friends, whether it was pushed or fetched. */
  receiveLiveUpdate(game: Game) {
    const before = this.liveUpdate.peek()?.game;
    if (game.id !== before?.id) return;
    if (game.revision < before.revision) return void this.reopenIfRestored(before);
    this.liveUpdate.value = { game, at: Date.now() };
    this.turnTimer.noteChange(before, game);
    if (game.live?.you && game.live.rematch && !before.live?.rematch) return navigate(`/game/${game.live.rematch}`);
    if (game.live?.you && game.match?.next && !before.match?.next) return openNextGame(game.match.next);
    if (this.phase.peek() !== "busy") return this.catchUp();
    // The clock does not wait for an animation.
    if (game.live?.clock && game.moves !== before.moves && this.game.peek()?.moves === before.moves)
      this.boardState.animator.skip();
  }

  /** An older state has usually just been overtaken. If the server has no newer one, it was restored from a backup. */
  private async reopenIfRestored({ id, revision }: Game) {
    const stored = await get(route("games/{id}", { id })).catch(() => undefined); // the stream reports a lasting fault
    if (stored && stored.revision < revision && !this.closed && this.game.peek()?.id === id) this.open(id);
  }

  private catchUp() {
    const [latest, known] = [this.liveUpdate.peek()?.game, this.game.peek()];
    if (!latest || latest.id !== known?.id || latest.revision < known.revision) return;
    const stateKey = ({ moves, view, live, swap }: Game) =>
      [moves, view.ending, live?.waiting, live?.you, swap?.open].join();
    if (stateKey(latest) !== stateKey(known)) this.run((abort) => this.transitionTo(latest, abort));
    else this.game.value = { ...latest, view: known.view };
  }

  /** A person's click on a pit. It is a move only on the very position that the board shows. */
  pick(move: Move) {
    const [phase, game] = [this.phase.peek(), this.game.peek()];
    if (this.hintLine.peek()) {
      this.skipOrResume();
    } else if (game && this.takesPremove(game, move) && this.turnTimer.toggle(game, move)) {
      this.boardState.refusal.value = undefined;
      this.skipOrResume();
    } else if (game && (phase === "thinking" || phase === "waiting" || phase === "rewound")) {
      const text =
        phase === "rewound"
          ? t("page.rewound.refusal")
          : game.live && (game.live.waiting || !game.live.you)
            ? t(game.live.waiting ? "page.friend.waiting" : "page.friend.watching")
            : t("page.wait", { name: nameOf(game, game.view.turn) });
      this.boardState.refuse(slotOfLetter(pitsPerSide(game.view), move), text);
    } else if (phase !== "ready" && phase !== "over") {
      this.skipOrResume();
    } else if (game && this.boardState.checkMove(move)) {
      const [hinted, ...chain] = this.hint.peek()?.chain ?? [];
      this.remainingHint = hinted === move ? { moves: [...splitMoves(game.moves), move], chain } : undefined;
      notice.value = "";
      this.run((abort) => this.sendMove(game, move, abort));
      this.chosen.value = move;
    }
  }

  /** While the person's own move is sown, a tap only skips that, unless the turn stays theirs. */
  private takesPremove({ live, view }: Game, move: Move) {
    const phase = this.phase.peek();
    if (phase !== "busy") return phase === "waiting";
    const ownSowing = view.last?.side === live?.you;
    return this.boardState.sowing.peek() && (!ownSowing || (view.turn === live?.you && move !== view.last?.move));
  }

  /** Skips the animation, or ends a pause. */
  skipOrResume() {
    (this.hintLine.peek() ?? this).boardState.animator.skip();
    this.resumeSignal.open();
  }

  askForHint() {
    const game = this.game.peek();
    if (!game || game.live || this.phase.peek() !== "ready") return;
    if (this.hint.peek()?.reason) return this.showHintLine();
    this.boardState.refusal.value = undefined;
    this.hint.value = { move: "", chain: [], text: t("page.hint.working") };
    this.hints.start(async (abort) => {
      try {
        await noteHelp(game);
        const question = {
          rules: game.rules,
          position: game.start,
          moves: game.moves,
          playedOn: true,
          ...namesInSentences(game),
        };
        const { move, reason, outlook, ...hint } = await ask("hint", question, abort);
        const chain = splitMoves(hint.chain);
        if (abort.aborted) return;
        const advice = `${reasonText(game.view, reason)} ${outlook}`;
        this.hint.value = { move, chain, text: advice, reason };
        announce(advice);
      } catch (error) {
        if (!abort.aborted) this.hint.value = undefined;
        throw error;
      }
    });
  }

  /** Plays the first move of the hint's line on the board, or the next if it is there already. */
  showHintLine() {
    const [game, reason] = [this.game.peek(), this.hint.peek()?.reason];
    if (!game || !reason) return;
    const line = this.hintLine.peek() ?? new HintLine(game, splitMoves(reason.line));
    this.hintLine.value = line;
    line.show(line.shown.peek() + 1);
  }

  leaveHintLine() {
    this.hintLine.peek()?.close();
    this.hintLine.value = undefined;
  }

  undo() {
    this.sendAction("undo", (game) => game.canUndo && {});
  }

  redo() {
    this.sendAction("redo", (game) => game.canRedo && {});
  }

  /** With no side, it is the person's. Two people are asked who, and a friend or someone who would lose a whole match whether they mean it. */
  resign(side?: Side) {
    const seats = this.game.peek();
    this.resigning.value =
      !side &&
      seats !== undefined &&
      (!soleHumanSide(seats) || seats.live !== undefined || seats.match?.kind === "rounds");
    if (!this.resigning.peek())
      this.sendAction("resign", (game) => !game.view.ending && { side: side ?? game.resigner });
  }

  agree() {
    this.sendAction("agree", (game) => !game.view.ending && {});
  }

  answerSwap(take: boolean) {
    this.sendAction("swap", (game) => Boolean(game.swap?.open) && { take });
  }

  /** Goes on with a match. A friend must ask for that too. */
  async nextGame({ id, revision, match }: Game) {
    try {
      const next = match?.next || (await post(route("games/{id}/next", { id }), { revision }));
      if (this.closed || this.game.peek()?.id !== id) return;
      if (typeof next === "string") openNextGame(next);
      else if (next.id !== id) openNextGame(next.id);
      else this.receiveLiveUpdate(next);
    } catch (error) {
      if (!hasErrorCode(error, "stale-game")) return showError(error);
      notice.value = t("page.stale");
      await this.refresh();
    }
  }

  seat(side: Side, seat: Seat) {
    this.sendAction("players", (game) => !game.view.ending && { [side]: seat });
  }

  /** Shows the position after some of the moves; after all of them, play goes on. */
  viewMove(count: number) {
    const [game, from] = [this.game.peek(), this.viewedMoveCount.peek()];
    if (!game) return;
    const latest = count >= splitMoves(game.moves).length;
    const target = latest ? undefined : Math.max(count, 0);
    if (target === from) return;
    this.run(async (abort) => {
      const now = this.game.peek();
      if (!now || abort.aborted) return;
      const all = splitMoves(now.moves);
      const moves = all.slice(0, target);
      const view = latest ? now.view : await viewAfter(now, moves, abort);
      if (abort.aborted) return;
      if (from === count - 1 && view.last?.move) return this.boardState.animateMove(view, now, abort);
      this.boardState.show(view);
      announce(`${describePlace(all, moves.length)}. ${describeRows(view, now)}`);
    }, target);
  }

  private run(task: Task, viewedMoveCount?: number) {
    this.hints.stop();
    batch(() => {
      this.leaveHintLine();
      this.hint.value = undefined;
      this.phase.value = "busy";
      this.viewedMoveCount.value = viewedMoveCount;
      this.chosen.value = "";
    });
    this.queue.start(async (abort) => {
      const before = this.game.peek();
      await task(abort).catch((error) => abort.aborted || showError(error));
      if (abort.aborted) return;
      if (viewedMoveCount !== undefined) this.phase.value = "rewound";
      else await this.playComputerTurns(abort, before);
      if (!abort.aborted) this.catchUp();
    });
  }

  /** Queues a person's action. `bodyFor` is called when the action runs, and returns false if it no longer applies. */
  private sendAction<A extends Action>(action: A, bodyFor: (game: Game) => ActionFields<A> | false) {
    notice.value = "";
    this.dismissSwapNotice();
    this.run(async (abort) => {
      const game = this.game.peek();
      const body = game && bodyFor(game);
      if (!game || !body) return;
      if (!(await this.sendChange(game, action, body, abort))) notice.value = t("page.stale");
    });
  }

  /** Sends a person's move, however long the server is away and whatever is asked meanwhile. */
  private async sendMove(game: Game, move: Move, abort: AbortSignal) {
    unsentMove.value = { id: game.id, revision: game.revision, move };
    const timing = game.live?.clock && { thought: this.turnTimer.thought };
    this.dismissSwapNotice();
    if (!(await this.sendChange(game, "move", { move, ...timing }, abort))) notice.value = t("page.stale");
  }

  /** Shows the game after a change, or as it now is if something else changed it first; then it returns false. */
  private async sendChange(
    game: Game,
    action: Action,
    body: Partial<ActionFields<"move"> & ActionFields<"swap">>,
    abort: AbortSignal,
    note = "",
  ): Promise<boolean> {
    try {
      // A game from a file is a record of what was played, so what would rewrite it is done to a copy.
      const inCopy = game.copyOnChange || (game.copyOnUndo && action === "undo");
      const request = { revision: game.revision, ...(inCopy && { copy: randomKey() }), ...body };
      const retryUntilSent = unsentMove.peek()?.id === game.id;
      const next = await (game.live && action === "move" ? postLive : post)(
        route(`games/{id}/${action}`, { id: game.id }),
        request,
        retryUntilSent ? undefined : abort,
      ).finally(() => {
        if (retryUntilSent) unsentMove.value = undefined;
        this.chosen.value = "";
      });
      if (next.id !== game.id && !this.closed) {
        this.game.value = { ...game, id: next.id };
        navigate(`/game/${next.id}`);
        done.value = { text: t("page.copied.game") };
      }
      await this.transitionTo(next, abort, note);
      return true;
    } catch (error) {
      const current = hasErrorCode(error, "stale-game") && error.details.game;
      if (!current) throw error;
      await this.transitionTo(current, abort);
      // A server that died just after saving a move refuses the second copy of it.
      return body.move !== undefined && current.moves === appendMove(game.moves, body.move);
    }
  }

  /** Animates the way to a game if it is one step on from what the board shows, and otherwise jumps there. */
  private async transitionTo(game: Game, abort: AbortSignal, note = "") {
    const known = this.game.peek();
    if (game.live && game.revision > (this.liveUpdate.peek()?.game.revision ?? 0)) this.receiveLiveUpdate(game);
    const swapAnswer =
      known?.swap?.open &&
      (game.swap?.answered || game.swap?.taken) &&
      game.moves === known.moves &&
      describeSwapAnswer(game);
    if (swapAnswer) done.value = this.swapNotice = { text: swapAnswer };
    const { last } = game.view;
    const follows = known && last && !known.view.ending && game.moves === appendMove(known.moves, last.move);
    if (!follows || this.boardState.view.peek() !== known.view) {
      if (game.moves !== known?.moves) announce(describeRows(game.view, game));
      return this.show(game);
    }
    this.game.value = game;
    await this.boardState.animateMove(game.view, game, abort, note, this.turnTimer.sowingLimit(game));
    if (game.view.ending) sound(game.view.winner === (soleHumanSide(game) ?? game.view.winner) ? "win" : "end");
  }

  private dismissSwapNotice() {
    if (done.peek() === this.swapNotice) done.value = undefined;
  }

  private show(game: Game) {
    batch(() => {
      this.game.value = game;
      this.boardState.show(game.view);
    });
  }

  private showLoadError(error: unknown) {
    this.errorMessage.value = messageOfError(error);
    this.game.value = undefined;
  }

  /** Plays the computer's moves for as long as it is its turn. */
  private async playComputerTurns(abort: AbortSignal, before: Game | undefined) {
    for (let game = this.game.peek(); game && !abort.aborted; game = this.game.peek()) {
      if (this.boardState.view.peek() !== game.view) this.boardState.show(game.view);
      if (!game.computerToMove) {
        const elsewhere = game.live && (game.live.waiting || game.live.you !== game.view.turn);
        this.phase.value = game.view.ending ? "over" : elsewhere ? "waiting" : "ready";
        const premove = this.phase.peek() === "ready" && this.turnTimer.begin(game);
        if (premove) return this.pick(premove);
        const { moves = [], chain = [] } = this.remainingHint ?? {};
        if (chain[0] && !game.view.ending && sameMoves(moves, splitMoves(game.moves)))
          this.hint.value = { move: chain[0], chain, text: describeChain(game.view, chain) };
        return announce(describeStatus(game.view, game));
      }
      // After an undo between two computers, the move that was taken back is not played again at once.
      // Nor does the computer play on in a game from a file unless it is told to.
      const waitForPerson =
        game.copyOnUndo || (isComputerOnly(game) && (game.canRedo || (game.id === before?.id && before.canRedo)));
      before = undefined;
      try {
        await this.computerMoves(game, waitForPerson, abort);
      } catch (error) {
        if (abort.aborted) return;
        showError(error);
        this.phase.value = "stuck";
        await this.resumeSignal.wait(abort);
        notice.value = "";
      }
    }
  }

  private async computerMoves(game: Game, waitForPerson: boolean, abort: AbortSignal) {
    batch(() => {
      this.phase.value = "thinking";
      this.progress.value = 0;
    });
    const timeToRead = sleep(sowingInterval() * (game.view.last?.cues.length ? 7 : 2.5), abort);
    if (game.swap?.open && !waitForPerson) {
      await timeToRead;
      return abort.aborted || this.sendChange(game, "swap", {}, abort); // the computer gives its own answer
    }
    const choice = await think(game, (fraction) => (this.progress.value = fraction), abort).catch((error) => {
      if (hasErrorCode(error, "stale-game") && error.details.game) return error.details.game;
      throw error;
    });
    if ("revision" in choice) return this.transitionTo(choice, abort);
    this.progress.value = 1;
    if (!abort.aborted && (waitForPerson || settings.peek().pause)) {
      this.chosen.value = choice.move;
      this.phase.value = "paused";
      this.boardState.refusal.value = undefined;
      announce(t("page.paused", { name: nameOf(game, game.view.turn), pit: moveLabel(game.view, choice.move) }));
      await this.resumeSignal.wait(abort);
    } else {
      await Promise.race([timeToRead, this.resumeSignal.wait(abort)]);
    }
    if (abort.aborted) return;
    this.chosen.value = "";
    this.phase.value = "busy";
    await this.sendChange(game, "move", { move: choice.move }, abort, choice.text);
  }
}
