// A tree of variations. The first child of each node is its main continuation.
import type { Line } from "../api/study";

export class Node {
  readonly children: Node[] = [];
  /** How many moves lead here. */
  readonly depth: number;
  comment = "";
  /** The comment before the first move of a variation. */
  preface = "";
  /** The seconds that the mover had left. */
  clock?: number;

  constructor(
    readonly parent?: Node,
    readonly move = "",
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** The node that some moves lead to, which is added if it is new. */
  after(moves: string): Node {
    let node: Node = this;
    for (const move of moves) {
      const child = node.children.find((known) => known.move === move) ?? new Node(node, move);
      if (!node.children.includes(child)) node.children.push(child);
      node = child;
    }
    return node;
  }

  /** The nodes from the first move down to this one. */
  get trail(): Node[] {
    const nodes: Node[] = [];
    for (let node: Node = this; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get moves() {
    return this.trail.map(({ move }) => move).join("");
  }

  /** This node and its main continuation. */
  get onward(): Node[] {
    const nodes: Node[] = [];
    for (let node: Node | undefined = this; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  get end(): Node {
    return this.onward.at(-1) ?? this;
  }

  /** The moves that could be played instead of this one, if it is the main one. */
  get alternatives(): Node[] {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  get isMain() {
    return this.trail.every((node) => node.parent?.children[0] === node);
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  promote() {
    for (const node of this.trail) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }
}

/** Keeps both of two comments, unless one has the other in it. */
const merged = (own: string, other: string) =>
  own.includes(other) ? own : other.includes(own) ? other : `${own} ${other}`;

/** Adds a game file's line, with its comments and variations, after a node. */
export function graft(from: Node, line: Line) {
  let node = from;
  for (const { move, comment, clock, variations } of line.moves) {
    const parent = node;
    node = parent.after(move);
    node.comment = merged(node.comment, comment);
    node.clock ??= clock;
    if (parent === from) node.preface = merged(node.preface, line.comment);
    for (const variation of variations) graft(parent, variation);
  }
}

/** The line that begins with a node, as a game file has it. */
export const lineFrom = (first: Node | undefined): Line => ({
  comment: first?.preface ?? "",
  moves: (first?.onward ?? []).map(({ move, comment, clock, alternatives }) => ({
    move,
    comment,
    clock,
    variations: alternatives.map(lineFrom),
  })),
});

/** A comment as a game file keeps it. */
export const tidied = (comment: string) => comment.replaceAll("}", ")").replace(/\s+/g, " ").trim();

const braced = (comment = "") => comment && `{${comment}}`;

/** The line that begins with a node, as an address has it: "CF{Slow.}(Ab)b" has a comment on F, and Ab in its place. */
export const spell = (first: Node | undefined): string =>
  braced(first?.preface) +
  (first?.onward ?? [])
    .map(
      ({ move, comment, alternatives }) =>
        move + braced(comment) + alternatives.map((other) => `(${spell(other)})`).join(""),
    )
    .join("");

/** Adds what `spell` wrote. Whether the moves are legal is for the server to say. */
export function graftSpelled(root: Node, text: string) {
  const open: Node[] = [];
  let [node, opening, preface] = [root, true, ""];
  for (const [sign, comment] of text.matchAll(/\{([^}]*)\}?|\S/gu)) {
    if (comment !== undefined) {
      if (opening) preface = comment;
      else node.comment = merged(node.comment, comment);
    } else if (sign === "(") {
      open.push(node);
      [node, opening] = [node.parent ?? root, true];
    } else if (sign === ")") {
      node = open.pop() ?? node;
    } else {
      node = node.after(sign);
      node.preface = merged(node.preface, preface);
      [opening, preface] = [false, ""];
    }
  }
}
