// A tree of variations. The first child of each node is its main continuation.

import { type Move, separatorAfter, splitMoves } from "../api/moves";
import type { Line } from "../api/study";
import { nextRound } from "../table/rounds";
import { ownPart, type ReviewNote, withOwnPart } from "./comments";

export class Node {
  readonly children: Node[] = [];
  /** How many moves lead here. */
  readonly depth: number;
  /** The number that people know the move by. */
  readonly round: number;
  /** The whole comment, as a game file has it. */
  comment = "";
  /** The parts of the comment that a review wrote, as the server last named them. */
  reviewNotes?: ReviewNote[];
  /** The comment before the first move of a variation, or of the game. */
  preface = "";
  /** The seconds that the mover had left. */
  clock?: number;

  constructor(
    readonly parent?: Node,
    readonly move: Move = "",
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    this.round = parent ? nextRound(parent.round, parent.move, move) : 0;
  }

  /** What people wrote. Changing it leaves the review's notes as they are. */
  get ownComment(): string {
    return ownPart(this.comment, this.reviewNotes);
  }

  set ownComment(text: string) {
    this.comment = withOwnPart(this.comment, text, this.reviewNotes);
  }

  /** What a review says of the move, if it flagged it. */
  get reviewNote(): ReviewNote | undefined {
    return this.reviewNotes?.find(({ source }) => this.comment.includes(source));
  }

  child(move: Move): Node | undefined {
    return this.children.find((child) => child.move === move);
  }

  /** The node that some moves lead to, if the tree has it. */
  find(moves: readonly Move[]): Node | undefined {
    return moves.reduce<Node | undefined>((node, move) => node?.child(move), this);
  }

  /** The node that some moves lead to, which is added if it is new. */
  findOrAdd(moves: readonly Move[]): Node {
    let node: Node = this;
    for (const move of moves) {
      const child = node.child(move) ?? new Node(node, move);
      if (!node.children.includes(child)) node.children.push(child);
      node = child;
    }
    return node;
  }

  /** The nodes from the first move down to this one. */
  get path(): Node[] {
    const nodes: Node[] = [];
    for (let node: Node = this; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get moves(): Move[] {
    return this.path.map(({ move }) => move);
  }

  /** This node and its main continuation. */
  get mainLine(): Node[] {
    const nodes: Node[] = [];
    for (let node: Node | undefined = this; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** This node and every node below it, parents before their children. */
  get subtree(): Node[] {
    const nodes: Node[] = [this];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  get end(): Node {
    return this.mainLine.at(-1) ?? this;
  }

  /** The moves that could be played instead of this one, if it is the main one. */
  get alternatives(): Node[] {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  get isMain() {
    return this.path.every((node) => node.parent?.children[0] === node);
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  promote() {
    for (const node of this.path) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  /** Makes this tree equal to another. A node that is in both stays the same object, since the screen may be on it. */
  copyFrom(source: Node) {
    const pairs: [Node, Node][] = [[this, source]];
    for (const [node, { comment, reviewNotes, preface, clock, children }] of pairs) {
      Object.assign(node, { comment, reviewNotes, preface, clock });
      const copies = children.map((child) => {
        const copy = node.findOrAdd([child.move]);
        pairs.push([copy, child]);
        return copy;
      });
      node.children.splice(0, Infinity, ...copies);
    }
  }
}

/** One file or address may have two comments in a place where a tree has room for one. */
const joinComments = (first: string, second: string, separator = " ") =>
  first && second && first !== second ? first + separator + second : first || second;

/**
 * A variation that becomes the main continuation no longer has a place for its preface. In a game file, the text before
 * such a move is the comment on the previous one, so the preface goes there. The bar keeps it a part of its own, which
 * an import of an earlier copy then recognises.
 */
export function relocatePrefaces(root: Node) {
  for (const node of root.subtree) {
    const next = node.children[0];
    if (node !== root && next?.preface)
      [node.comment, next.preface] = [joinComments(node.comment, next.preface, " | "), ""];
  }
}

function addLine(from: Node, line: Line) {
  let node = from;
  for (const { move, comment, reviewNotes, clock, variations } of line.moves) {
    const parent = node;
    node = parent.findOrAdd([move]);
    node.comment = joinComments(node.comment, comment);
    node.clock ??= clock;
    if (reviewNotes) node.reviewNotes = [...(node.reviewNotes ?? []), ...reviewNotes];
    if (parent === from) node.preface = joinComments(node.preface, line.comment);
    for (const variation of variations) addLine(parent, variation);
  }
}

/** The tree of a line from the API, with its comments and variations. */
export function treeFromLine(line: Line): Node {
  const root = new Node();
  addLine(root, line);
  relocatePrefaces(root);
  return root;
}

/** The line that begins with a node, as the API takes it. */
export const lineFrom = (first: Node | undefined): Line => ({
  comment: first?.preface ?? "",
  moves: (first?.mainLine ?? []).map(({ move, comment, clock, alternatives }) => ({
    move,
    comment,
    clock,
    variations: alternatives.map(lineFrom),
  })),
});

/** A comment as a game file stores it: on one line, with no closing brace. */
export const normalizeComment = (comment: string) => comment.replaceAll("}", ")").replace(/\s+/g, " ").trim();

type CommentField = "comment" | "ownComment";

const inBraces = (comment = "") => comment && `{${comment}}`;

const formatLine = (first: Node | undefined, field: CommentField): string =>
  inBraces(first?.preface) +
  (first?.mainLine ?? [])
    .map(({ move, alternatives, [field]: comment }) => {
      const variations = alternatives.map((other) => `(${formatLine(other, field)})`);
      return move + inBraces(comment) + variations.join("") + separatorAfter(move);
    })
    .join("")
    .trimEnd();

/** A tree as an address writes it: "CF{Slow.}(Ab)b" has a comment on F, and the variation Ab in place of F. */
export const formatTree = (root: Node, field: CommentField = "comment") => formatLine(root.children[0], field);

/** Reads what `formatTree` wrote. Only the server can say whether the moves are legal. */
export function parseTree(text: string): Node {
  const root = new Node();
  const resumeAt: Node[] = [];
  let [node, atLineStart, preface] = [root, true, ""];
  for (const [part, comment] of text.matchAll(/\{([^}]*)\}?|[()]|[^{()]+/g)) {
    if (comment !== undefined) {
      if (atLineStart) preface = comment;
      else node.comment = joinComments(node.comment, comment);
    } else if (part === "(") {
      resumeAt.push(node);
      [node, atLineStart] = [node.parent ?? root, true];
    } else if (part === ")") {
      node = resumeAt.pop() ?? node;
    } else {
      for (const move of splitMoves(part)) {
        node = node.findOrAdd([move]);
        node.preface = joinComments(node.preface, preface);
        [atLineStart, preface] = [false, ""];
      }
    }
  }
  relocatePrefaces(root);
  return root;
}
