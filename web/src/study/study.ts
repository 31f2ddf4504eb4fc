// A game being looked through: its tree of moves, and the node that the board shows. It saves nothing.
import { batch, signal } from "@preact/signals";
import { gamePath, get, post } from "../api/client";
import type { Notes } from "../api/study";
import type { Game, Seats, View } from "../api/types";
import { human } from "../app/names";
import { announce, report } from "../app/notices";
import { settings } from "../app/settings";
import { TaskQueue } from "../app/tasks";
import { Scene } from "../table/scene";
import { rowsInWords } from "../table/speech";
import { graft, graftSpelled, Node, spell } from "./tree";

const anyone = { player: human, name: "" };

const unnamed: Seats = { south: anyone, north: anyone };

/** The address of a screen about some moves. Empty fields are left out, and the rest stay readable. */
export function addressOf(path: string, fields: Record<string, string | undefined>): string {
  const query = Object.entries(fields)
    .filter(([name, value]) => value || (name === "at" && value === ""))
    .map(([name, value = ""]) => `${name}=${encodeURIComponent(value).replace(/%3A|%3D|%2C/g, decodeURIComponent)}`);
  return query.length > 0 ? `${path}?${query.join("&")}` : path;
}

export class Study {
  readonly scene = new Scene();
  readonly root = new Node();
  /** The node that is wanted. The board is on it once `settled` is true. */
  readonly node = signal(this.root);
  readonly settled = signal(false);
  /** Counts the changes to the tree. */
  readonly edits = signal(0);
  readonly seats: Seats;
  private shown: Node | undefined;
  private readonly queue = new TaskQueue(report);

  private constructor(
    readonly rules: string,
    readonly start: string,
    readonly game?: Game,
    readonly notes?: Notes,
  ) {
    this.seats = game ?? unnamed;
    if (notes) graft(this.root, notes.line);
  }

  /** Reads an address: a saved game or `rules` and `position`, further `moves`, and the moves to be `at`. */
  static async open(id: string, query: URLSearchParams): Promise<Study> {
    let study: Study;
    if (id) {
      const [game, notes] = await Promise.all([get<Game>(gamePath(id)), get<Notes>(`${gamePath(id)}/notes`)]);
      study = new Study(game.rules, game.start, game, notes);
    } else {
      const rules = query.get("rules") ?? settings.peek().setup.rules;
      const start = await post<View>("view", { rules, position: query.get("position") ?? undefined });
      study = new Study(start.rules, start.position);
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

  /** What the server is told about a node. */
  question(node: Node) {
    return { rules: this.rules, position: this.start, moves: node.moves };
  }

  /** Whether the tree is that of the saved game. */
  get pristine() {
    const saved = new Node();
    if (this.notes) graft(saved, this.notes.line);
    return this.notes !== undefined && spell(saved.children[0]) === spell(this.root.children[0]);
  }

  /** An address that brings this study back, at a node. Without `saved` it needs no library. */
  address(screen: "analysis" | "review", node = this.node.peek(), saved = this.game !== undefined) {
    const moves = saved && this.pristine ? "" : spell(this.root.children[0]);
    const at = node === this.root.end ? undefined : node.moves;
    if (saved) return addressOf(`/${screen}/${this.game?.id}`, { moves, at });
    return addressOf(`/${screen}`, { rules: this.rules, position: this.start, moves, at });
  }

  /** The address of the main line's review. */
  get reviewAddress() {
    const { moves } = this.root.end;
    if (this.game?.moves === moves) return `/review/${this.game.id}`;
    return addressOf("/review", { rules: this.rules, position: this.start, moves });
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

  /** Changes the tree at the present node, and goes to the node that the change returns. */
  edit(change: (node: Node) => Node | undefined) {
    const next = change(this.node.peek());
    this.edits.value++;
    this.go(next);
  }

  private arrive(node: Node) {
    this.shown = node;
    batch(() => {
      this.node.value = node;
      this.settled.value = true;
    });
  }
}
