import type { ComponentChildren } from "preact";
import { sideOf } from "../api/moves";
import type { Verdict } from "../api/study";
import type { View } from "../api/types";
import { formatClock } from "../app/format";
import { nameOf } from "../app/names";
import { t, textFor } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { signs } from "../review/verdicts";
import { moveNumber } from "../table/rounds";
import { visibleMovesAround } from "../table/visibleMoves";
import { useScrollToCurrent } from "../ui/useScrollToCurrent";
import { GameDetails } from "./GameDetails";
import { MoveNotes } from "./MoveNotes";
import type { Study } from "./study";
import type { Node } from "./tree";
import { useMoveNotation } from "./useMoveNotation";

interface Props {
  study: Study;
  view: View;
  /** A move's verdict, where that is not to be taken from its notes. */
  verdictOf?(node: Node): Verdict | undefined;
  /** Shown while there are no moves. */
  empty?: ComponentChildren;
  onDone?(): void;
}

const opensRound = ({ round, parent }: Node) => round !== parent?.round;

export function MoveTree({ study, view, verdictOf = (node) => node.reviewNote?.verdict, empty, onDone }: Props) {
  const notationOf = useMoveNotation(study, view);
  const current = study.node.value;
  const first = study.root.children[0];
  // On a line that is not in the tree, the list stays at the move where that line starts.
  const outside = current.path.find((node) => !node.parent?.children.includes(node));
  const nearest = outside ? (outside.parent?.child(outside.move) ?? outside.parent) : current;
  const tabStop = nearest?.parent && nearest.path[0]?.parent === study.root ? nearest : first;
  const box = useScrollToCurrent<HTMLElement>([current, study.notes.edits.value]);

  const move = (node: Node) => {
    const [side, pit, verdict] = [sideOf(node.move), notationOf(node), verdictOf(node)];
    const name = t("page.moves.entry", { move: node.round, name: nameOf(study.seats, side), pit });
    const choose = () => {
      onDone?.();
      study.go(node);
    };
    return (
      <button
        type="button"
        class={`chip ${side}`}
        data-verdict={verdict}
        tabIndex={node === tabStop ? 0 : -1}
        aria-current={node === current ? "step" : undefined}
        aria-label={verdict ? `${name}, ${textFor(`verdict.${verdict}`)}` : name}
        onClick={choose}
      >
        {pit}
        {verdict && signs[verdict] && <sup>{signs[verdict]}</sup>}
        {node.clock !== undefined && <small> {formatClock(node.clock)}</small>}
      </button>
    );
  };

  const isVisible = visibleMovesAround(current.depth);
  // Wherever the path to the current move leaves a line, that move is shown too, for its variations.
  const forks = new Set(current.path.filter((node) => node.parent?.children[0] !== node).map(({ parent }) => parent));
  const line = (from: Node): ComponentChildren[] => {
    const parts: ComponentChildren[] = [
      <MoveNotes
        key="preface"
        view={view}
        comment={from.preface}
        current={from === tabStop && (from !== first || current === study.root)}
      />,
    ];
    let interrupted = true;
    let row: Record<Side, ComponentChildren[]> = { south: [], north: [] };
    for (const node of from.mainLine) {
      if (!isVisible(node.depth) && !forks.has(node.parent)) {
        interrupted = true;
        continue;
      }
      if (opensRound(node) || interrupted) {
        row = { south: [], north: [] };
        parts.push(
          <span class="round">
            <small aria-hidden="true">{moveNumber(node.round, sideOf(node.move))}</small>
            <span>{row.south}</span>
            <span>{row.north}</span>
          </span>,
        );
      }
      row[sideOf(node.move)].push(move(node));
      const variations = node.alternatives.map((other) => (
        // biome-ignore lint/a11y/useSemanticElements: a variation is no group of form fields
        <div key={other.move} class="variation" role="group" aria-label={t("page.variation")}>
          {line(other)}
        </div>
      ));
      interrupted = node.comment !== "" || node.reviewNote !== undefined || variations.length > 0;
      if (interrupted)
        parts.push(
          <MoveNotes view={view} comment={node.ownComment} reviewNote={node.reviewNote} current={node === current} />,
          variations,
        );
    }
    return parts;
  };

  return (
    <section ref={box} class="tree" aria-label={t("page.moves")}>
      <GameDetails study={study} />
      {first && (
        <div class="moves-head" aria-hidden="true">
          {sides.map((side) => (
            <bdi key={side} class={side}>
              {nameOf(study.seats, side)}
            </bdi>
          ))}
        </div>
      )}
      {first ? line(first) : empty}
    </section>
  );
}
