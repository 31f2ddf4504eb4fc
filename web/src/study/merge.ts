// The three-way merge of a game's notes. `base` is the version that both sides started from, `mine` has this tab's
// edits, and `theirs` is what is saved now.

import { type Move, sameMoves } from "../api/moves";
import { ownPart } from "./comments";
import { Node, relocatePrefaces } from "./tree";

export interface TitledTree {
  title: string;
  root: Node;
}

/** Names one text: the title, or the comment or preface of the node that `moves` lead to. */
export interface TextLocation {
  field: "title" | "comment" | "preface";
  moves: Move[];
}

/** A text that both sides changed. Theirs stays in the tree, and `text` is mine. */
export interface Conflict extends TextLocation {
  text: string;
}

const commentFields = ["comment", "preface"] as const;

/** The merged text, or undefined if the two sides changed it differently. */
export const mergeText = (base: string, mine: string, theirs: string) =>
  mine === base || mine === theirs ? theirs : theirs === base ? mine : undefined;

/** Whether a variation has a move or a text that its base does not. */
function hasAdditions(variation: Node, base: Node): boolean {
  const pairs: [Node, Node | undefined][] = [[variation, base]];
  for (const [node, old] of pairs) {
    if (!old || commentFields.some((field) => node[field] && node[field] !== old[field])) return true;
    for (const child of node.children) pairs.push([child, old.child(child.move)]);
  }
  return false;
}

const nextMoves = (node: Node | undefined) => node?.children.map(({ move }) => move) ?? [];

/** The moves of both sides: in my order if I promoted one, and otherwise in theirs. */
function mergeOrder(base: Move[], mine: Move[], theirs: Move[]): Set<Move> {
  const unpromoted = new Set([...base.filter((move) => mine.includes(move)), ...mine]);
  return new Set(sameMoves([...unpromoted], mine) ? [...theirs, ...mine] : [...mine, ...theirs]);
}

export function mergeNotes(base: TitledTree, mine: TitledTree, theirs: TitledTree) {
  const conflicts: Conflict[] = [];
  const title = mergeText(base.title, mine.title, theirs.title);
  if (title === undefined) conflicts.push({ field: "title", moves: [], text: mine.title });

  const root = new Node();
  const queue: { merged: Node; old?: Node; my?: Node; their?: Node }[] = [
    { merged: root, old: base.root, my: mine.root, their: theirs.root },
  ];
  for (const { merged, old, my, their } of queue) {
    merged.clock = their?.clock ?? my?.clock;
    merged.reviewNotes = their?.reviewNotes ?? my?.reviewNotes;
    for (const field of commentFields) {
      const [oldText, myText, theirText] = [old?.[field] ?? "", my?.[field] ?? "", their?.[field] ?? ""];
      const text = mergeText(oldText, myText, theirText);
      merged[field] = text ?? theirText;
      if (text !== undefined) continue;
      // A review that was saved meanwhile is no conflict with what a person wrote.
      const notes = field === "comment" ? [my, their].flatMap((node) => node?.reviewNotes ?? []) : [];
      const ownText = mergeText(ownPart(oldText, notes), ownPart(myText, notes), ownPart(theirText, notes));
      if (ownText === undefined) conflicts.push({ field, moves: merged.moves, text: ownPart(myText, notes) });
      else merged.ownComment = ownText;
    }
    for (const move of mergeOrder(nextMoves(old), nextMoves(my), nextMoves(their))) {
      const [oldChild, myChild, theirChild] = [old?.child(move), my?.child(move), their?.child(move)];
      // A variation that one side deleted is dropped, unless the other side has added to it. Then it stays whole.
      const onOneSide = myChild && theirChild ? undefined : (myChild ?? theirChild);
      if (oldChild && onOneSide && !hasAdditions(onOneSide, oldChild)) continue;
      queue.push({
        merged: merged.findOrAdd([move]),
        old: oldChild,
        my: myChild ?? oldChild,
        their: theirChild ?? oldChild,
      });
    }
  }
  relocatePrefaces(root);
  return { title: title ?? theirs.title, root, conflicts };
}
