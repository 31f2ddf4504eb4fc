import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sideOf } from "../api/moves";
import type { View } from "../api/types";
import { nameOf } from "../app/names";
import { clockText, t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { visibleMovesAround } from "../table/visibleMoves";
import type { Study } from "./study";
import type { Node } from "./tree";
import { useMoveNotation } from "./useMoveNotation";

/** What a review says of a move. */
export interface Annotation {
  kind: string;
  sign: string;
  words: string;
}

interface Props {
  study: Study;
  view: View;
  annotate?(node: Node): Annotation | undefined;
  onDone?(): void;
}

/** Follows a review's reason in a comment, so that a later review can tell it from a person's words. */
const reasonMark = / \[%why \w+\]/g;

/** A round is South's turn and then North's. */
const opensRound = ({ move, parent }: Node) =>
  !parent?.move || (sideOf(move) === "south" && sideOf(parent.move) === "north");

export function MoveTree({ study, view, annotate, onDone }: Props) {
  const box = useRef<HTMLElement>(null);
  const notationOf = useMoveNotation(study, view);
  const current = study.node.value;
  const first = study.root.children[0];
  // On a line that is not in the tree, the list stays at the move where that line starts.
  const outside = current.path.find((node) => !node.parent?.children.includes(node));
  const nearest = outside ? (outside.parent?.child(outside.move) ?? outside.parent) : current;
  const tabStop = nearest?.parent && nearest.path[0]?.parent === study.root ? nearest : first;
  useLayoutEffect(() => {
    const [list, button] = [box.current, box.current?.querySelector<HTMLElement>("[tabindex='0']")];
    if (!list || !button) return;
    if (list.contains(document.activeElement)) button.focus();
    // This runs once at the start too.
    const observer = new ResizeObserver(() => {
      list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, [current, study.notes.edits.value]);

  const move = (node: Node) => {
    const [side, pit, note] = [sideOf(node.move), notationOf(node), annotate?.(node)];
    const name = t("page.moves.entry", { move: node.depth, name: nameOf(study.seats, side), pit });
    const choose = () => {
      onDone?.();
      study.go(node);
    };
    return (
      <button
        type="button"
        class={`chip ${side}`}
        data-verdict={note?.kind}
        tabIndex={node === tabStop ? 0 : -1}
        aria-current={node === current ? "step" : undefined}
        aria-label={note ? `${name}, ${note.words}` : name}
        onClick={choose}
      >
        {pit}
        {node.clock !== undefined && <small> {clockText(node.clock)}</small>}
        {note?.sign && <sup>{note.sign}</sup>}
      </button>
    );
  };
  const remark = (text: string) => text && <p dir="auto">{text.replace(reasonMark, "")}</p>;

  const isVisible = visibleMovesAround(current.depth);
  // Wherever the path to the current move leaves a line, that move is shown too, for its variations.
  const forks = new Set(current.path.filter((node) => node.parent?.children[0] !== node).map(({ parent }) => parent));
  const line = (from: Node, roundsBefore: number): ComponentChildren[] => {
    const parts: ComponentChildren[] = [remark(from.preface)];
    let [round, interrupted] = [roundsBefore, true];
    let row: Record<Side, ComponentChildren[]> = { south: [], north: [] };
    for (const node of from.mainLine) {
      const before = round;
      if (opensRound(node)) round++;
      if (!isVisible(node.depth) && !forks.has(node.parent)) {
        interrupted = true;
        continue;
      }
      if (opensRound(node) || interrupted) {
        row = { south: [], north: [] };
        parts.push(
          <span class="round">
            <small aria-hidden="true">{opensRound(node) ? `${round}.` : `${round}…`}</small>
            <span>{row.south}</span>
            <span>{row.north}</span>
          </span>,
        );
      }
      row[sideOf(node.move)].push(move(node));
      const variations = node.alternatives.map((other) => (
        // biome-ignore lint/a11y/useSemanticElements: a variation is no group of form fields
        <div key={other.move} class="variation" role="group" aria-label={t("page.variation")}>
          {line(other, before)}
        </div>
      ));
      interrupted = node.comment !== "" || variations.length > 0;
      if (interrupted) parts.push(remark(node.comment), variations);
    }
    return parts;
  };

  return (
    <section ref={box} class="tree" aria-label={t("page.moves")}>
      {first && (
        <div class="moves-head" aria-hidden="true">
          {sides.map((side) => (
            <bdi key={side} class={side}>
              {nameOf(study.seats, side)}
            </bdi>
          ))}
        </div>
      )}
      {first ? line(first, 0) : <p class="empty">{t("page.tree.empty")}</p>}
    </section>
  );
}
