// A game being looked through: its tree of moves, and the node that the board shows.
import { batch, signal } from "@preact/signals";
import { gamePath, get, post, Refusal } from "../api/client";
import type { Notes } from "../api/study";
import type { Game, Seats, View } from "../api/types";
import { human, nameOf, namesInSentences } from "../app/names";
import { announce, report } from "../app/notices";
import { addressOf } from "../app/router";
import { settings } from "../app/settings";
import { TaskQueue } from "../app/tasks";
import { textFor } from "../app/texts";
import type { Side } from "../board/slots";
import { Scene } from "../table/scene";
import { rowsInWords } from "../table/speech";
import { Keeper } from "./keeper";
import { graftSpelled, Node, spell } from "./tree";

const personCalled = (name: string | null) => ({ player: human, name: name ?? "" });

export class Study {
  readonly scene = new Scene();
  readonly root = new Node();
  /** The node that is wanted. The board is on it once `settled` is true. */
  readonly node = signal(this.root);
  readonly settled = signal(false);
  /** Counts the changes to the tree. */
  readonly edits = signal(0);
  seats: Seats = { south: personCalled(""), north: personCalled("") };
  title = "";
  private readonly keeper?: Keeper;
  private shown: Node | undefined;
  private readonly queue = new TaskQueue(report);

  private constructor(
    readonly rules: string,
    readonly start: string,
    game?: Game,
    readonly notes?: Notes,
  ) {
    if (!game || !notes) return;
    this.keeper = new Keeper(game, notes, this.root);
    [this.seats, this.title] = [game, notes.title];
  }

  /**
   * Reads an address: a saved game, or `rules`, `position`, `south`, `north` and `title`; further `moves`; and the moves
   * to be `at`.
   */
  static async open(id: string, query: URLSearchParams): Promise<Study> {
    let study: Study;
    if (id) {
      const [game, notes] = await Promise.all([get<Game>(gamePath(id)), get<Notes>(`${gamePath(id)}/notes`)]);
      if (game.live?.you && !game.view.ending)
        throw new Refusal({ code: "game-is-live", values: {}, message: textFor("error.game-is-live") });
      study = new Study(game.rules, game.start, game, notes);
    } else {
      const [rules, position] = [query.get("rules") ?? settings.peek().setup.rules, query.get("position") ?? undefined];
      const start = await post<View>("view", { rules, position });
      study = new Study(start.rules, start.position);
      study.seats = { south: personCalled(query.get("south")), north: personCalled(query.get("north")) };
      study.title = query.get("title") ?? "";
    }
    graftSpelled(study.root, query.get("moves") ?? "");
    const at = query.get("at");
    const node = at === null ? study.root.end : study.root.after(at);
    // A fault anywhere in the main line is told now, and not when it is stepped on.
    if (node !== study.root.end) await post("view", study.question(study.root.end));
    study.scene.show(await post<View>("view", study.question(node)));
    study.arrive(node);
    return study;
  }

  close() {
    this.queue.stop();
  }

  get game(): Game | undefined {
    return this.keeper?.game.value;
  }

  /** Whether changes to the tree are saved with a game. */
  get kept() {
    return this.keeper?.keeps ?? false;
  }

  /** Whether the tree is that of the saved game. */
  get pristine() {
    return this.keeper?.behind === false;
  }

  /** What the server is told about a node. */
  question(node: Node) {
    const { moves } = node;
    const last = this.game?.moves === moves;
    const playedOn = last ? this.game?.view.ending !== "repetition" : node.children.length > 0;
    return { rules: this.rules, position: this.start, moves, playedOn, ...namesInSentences(this.seats) };
  }

  /** The title and the names, for a copy that needs no library. */
  get credits() {
    const named = (side: Side) =>
      this.seats[side].name || this.seats[side].player !== human ? nameOf(this.seats, side) : "";
    return { title: this.title, south: named("south"), north: named("north") };
  }

  /** An address that brings this study back, at a node. Without `saved` it needs no library. */
  address(screen: "analysis" | "review", node = this.node.peek(), saved = this.game !== undefined) {
    const moves = saved && this.pristine ? "" : spell(this.root.children[0]);
    const at = node === this.root.end ? undefined : node.moves;
    if (saved) return addressOf(`/${screen}/${this.game?.id}`, { moves, at });
    return addressOf(`/${screen}`, { rules: this.rules, position: this.start, ...this.credits, moves, at });
  }

  /** Goes to a node, playing its move out if it follows the one on the board. */
  go(node: Node | undefined) {
    if (!node) return;
    batch(() => {
      this.node.value = node;
      this.settled.value = false;
    });
    this.queue.start(async (abort) => {
      if (abort.aborted) return;
      try {
        const view = await post<View>("view", this.question(node), abort);
        if (abort.aborted) return;
        const follows = node.parent === this.shown;
        this.shown = node;
        if (follows) {
          await this.scene.perform(view, this.seats, abort);
        } else {
          this.scene.show(view);
          announce(rowsInWords(view, this.seats));
        }
      } finally {
        if (!abort.aborted) this.arrive(this.shown ?? this.root);
      }
    });
  }

  /** Whether a person's click on a pit is a move. If not, it skips the animation or is told why. */
  permits(move: string): boolean {
    if (this.settled.peek()) return this.scene.permits(move);
    this.scene.stage.skip();
    return false;
  }

  play(moves: string) {
    this.edit((node) => node.after(moves));
  }

  /** Changes the tree at the present node, and goes to the node that the change returns, if any. */
  edit(change: (node: Node) => Node | undefined) {
    const next = change(this.node.peek());
    this.edits.value++;
    if (next) this.go(next);
    if (!this.keeper) return;
    this.keeper.title = this.title;
    void this.keeper.save();
  }

  private arrive(node: Node) {
    this.shown = node;
    batch(() => {
      this.node.value = node;
      this.settled.value = true;
    });
  }
}
