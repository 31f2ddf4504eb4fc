// A game being analysed or reviewed: its tree of moves, and the node that the board shows.

import { batch, signal } from "@preact/signals";
import { post, postForFile } from "../api/client";
import { joinMoves, type Move, splitMoves } from "../api/moves";
import type { Game, Seats } from "../api/types";
import { human, nameOf, namesInSentences } from "../app/names";
import { announce, errorOfCode, showError } from "../app/notices";
import { addressOf } from "../app/router";
import { settings } from "../app/settings";
import { TaskQueue } from "../app/tasks";
import type { Side } from "../board/slots";
import { BoardState } from "../table/boardState";
import { describeRows } from "../table/descriptions";
import { EditableNotes } from "./notes";
import { formatTree, lineFrom, Node, parseTree } from "./tree";

const humanSeat = (name: string | null) => ({ player: human, name: name ?? "" });

export class Study {
  readonly root: Node;
  /** The selected node. The board shows it once `settled` is true. */
  readonly node;
  readonly settled = signal(false);
  /** The positions of a line that the board is stepping through, and that is no part of the tree. */
  readonly sideLine = signal<Node[] | undefined>(undefined);
  seats: Seats;
  private shown: Node | undefined;
  private readonly queue = new TaskQueue(showError);

  private constructor(
    readonly rules: string,
    readonly start: string,
    readonly notes: EditableNotes,
    readonly boardState = new BoardState(),
  ) {
    this.root = notes.root;
    this.node = signal(this.root);
    this.seats = notes.game.peek() ?? { south: humanSeat(""), north: humanSeat("") };
  }

  /**
   * Reads an address: a saved game, or `rules`, `position`, `south`, `north` and `title`; further `moves`; and the moves
   * to be `at`.
   */
  static async open(id: string, query: URLSearchParams): Promise<Study> {
    let study: Study;
    const notes = id ? await EditableNotes.open(id) : new EditableNotes();
    const game = notes.game.peek();
    if (game) {
      if (game.live?.you && !game.view.ending) throw await errorOfCode("game-is-live");
      study = new Study(game.rules, game.start, notes);
    } else {
      const [rules, position] = [query.get("rules") ?? settings.peek().setup.rules, query.get("position") ?? undefined];
      const start = await post("view", { rules, position });
      study = new Study(start.rules, start.position, notes);
      study.seats = { south: humanSeat(query.get("south")), north: humanSeat(query.get("north")) };
      notes.title = query.get("title") ?? "";
    }
    const atText = query.get("at");
    const at = atText === null ? undefined : splitMoves(atText);
    const added = parseTree(query.get("moves") ?? "");
    if (at && !study.root.find(at)) added.findOrAdd(at);
    if (added.children.length > 0) {
      // An illegal move would make every later save fail. Exporting the tree has the server check all of it first.
      if (notes.autosaves) await postForFile("export", { game: game?.id, line: lineFrom(added.children[0]) });
      notes.addTree(added);
    }
    const node = (at && study.root.find(at)) ?? study.root.end;
    // An illegal move anywhere in the main line is reported now, and not only when it is reached.
    if (node !== study.root.end) await post("view", study.positionRequest(study.root.end));
    study.boardState.show(await post("view", study.positionRequest(node)));
    study.settleOn(node);
    notes.onMerge = study.leaveDeletedNode;
    study.leaveDeletedNode();
    return study;
  }

  /** Some moves with no notes and no saved game. The board shows them from the first call of `go`. */
  static ofMoves(rules: string, start: string, seats: Seats, moves: Move[], boardState: BoardState): Study {
    const study = new Study(rules, start, new EditableNotes(), boardState);
    study.seats = seats;
    study.root.findOrAdd(moves);
    return study;
  }

  close() {
    this.queue.stop();
    if (this.notes.onMerge === this.leaveDeletedNode) this.notes.onMerge = undefined;
  }

  get game(): Game | undefined {
    return this.notes.game.value;
  }

  /** Whether the tree and the title are those of a saved game. */
  get matchesSavedGame() {
    return this.game !== undefined && !this.notes.hasUnsavedChanges;
  }

  /** The fields of an API request that name a node's position. */
  positionRequest(node: Node) {
    const moves = joinMoves(node.moves);
    const last = this.game?.moves === moves;
    const playedOn = last ? this.game?.view.ending !== "repetition" : node.children.length > 0;
    return { rules: this.rules, position: this.start, moves, playedOn, ...namesInSentences(this.seats) };
  }

  /** The title and the names, for a copy that needs no library. */
  get titleAndNames() {
    const named = (side: Side) =>
      this.seats[side].name || this.seats[side].player !== human ? nameOf(this.seats, side) : "";
    return { title: this.notes.title, south: named("south"), north: named("north") };
  }

  /**
   * An address that brings this study back, at a node. Without `saved` it needs no library. It leaves out
   * a review's notes, which would pass for a person's there.
   */
  address(screen: "analysis" | "review", node = this.node.peek(), saved = this.game !== undefined) {
    // Changes that are saved with the game stay out of the address, or going back to it would undo later ones.
    const moves = saved && (this.notes.autosaves || this.matchesSavedGame) ? "" : formatTree(this.root, "ownComment");
    const at = node === this.root.end ? undefined : joinMoves(node.moves);
    if (saved) return addressOf(`/${screen}/${this.game?.id}`, { moves, at });
    return addressOf(`/${screen}`, { rules: this.rules, position: this.start, ...this.titleAndNames, moves, at });
  }

  /** Where the stepper and the arrow keys lead. They stay within a side line. */
  get steps() {
    const [node, first] = [this.node.value, this.sideLine.value?.[0] ?? this.root];
    return { first, back: node === first ? undefined : node.parent, forward: node.children[0], last: node.end };
  }

  /** Shows some moves from a node as a side line, at its start. Going to any other node leaves the line. */
  showSideLine(from: Node, moves: Move[]) {
    const start = new Node(from.parent, from.move);
    start.findOrAdd(moves);
    batch(() => {
      this.sideLine.value = start.mainLine;
      this.go(start);
    });
  }

  /** Goes to a node, animating its move if it follows the one on the board. */
  go(node: Node | undefined) {
    if (!node) return;
    batch(() => {
      if (!this.sideLine.peek()?.includes(node)) this.sideLine.value = undefined;
      this.node.value = node;
      this.settled.value = false;
    });
    this.queue.start(async (abort) => {
      if (abort.aborted) return;
      try {
        const view = await post("view", this.positionRequest(node), abort);
        if (abort.aborted) return;
        const follows = node.parent === this.shown;
        this.shown = node;
        if (follows) {
          await this.boardState.animateMove(view, this.seats, abort);
        } else {
          this.boardState.show(view);
          announce(describeRows(view, this.seats));
        }
      } finally {
        if (!abort.aborted) this.settleOn(this.shown ?? this.root);
      }
    });
  }

  /** Whether a person's click on a pit is a move. If not, it skips the animation or is told why. */
  checkMove(move: Move): boolean {
    if (this.settled.peek()) return this.boardState.checkMove(move);
    this.boardState.animator.skip();
    return false;
  }

  play(moves: Move[]) {
    this.edit((node) => node.findOrAdd(moves));
  }

  /** Changes the tree at the current node, and goes to the node that the change returns, if any. */
  edit(change: (node: Node) => Node | undefined) {
    const next = change(this.node.peek());
    this.notes.changed();
    if (next) this.go(next);
  }

  /** Steps back to the nearest move that is still in the tree, if a merge has deleted the selected one. */
  private readonly leaveDeletedNode = () => {
    if (this.sideLine.peek()) return;
    const deleted = this.node.peek().path.find((node) => !node.parent?.children.includes(node));
    this.go(deleted?.parent);
  };

  private settleOn(node: Node) {
    this.shown = node;
    batch(() => {
      this.node.value = node;
      this.settled.value = true;
    });
  }
}
