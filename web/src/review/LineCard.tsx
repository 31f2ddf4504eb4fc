import { useLayoutEffect, useRef } from "preact/hooks";
import { type Move, sideOf } from "../api/moves";
import type { View } from "../api/types";
import { nameOf } from "../app/names";
import { type Key, t } from "../app/texts";
import type { Study } from "../study/study";
import { moveLabel } from "../table/boardState";
import { Button } from "../ui/Button";

interface Props {
  study: Study;
  view: View;
  /** The move that the line is about. The line begins with it, or with a better one. */
  played: Move;
  text: string;
  leaveLabel: Key;
  onLeave(): void;
}

/** Steps through the study's side line. */
export function LineCard({ study, view, played, text, leaveLabel, onLeave }: Props) {
  const card = useRef<HTMLDivElement>(null);
  const [current, { first, forward }] = [study.node.value, study.steps];
  // The button that opened the line has gone, and had the focus.
  useLayoutEffect(() => card.current?.querySelector<HTMLElement>(".offers button")?.focus({ preventScroll: true }), []);
  useLayoutEffect(
    () => card.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" }),
    [current],
  );
  return (
    <div ref={card} class="side-line">
      <h2>{t(first.child(played) ? "page.line.reason" : "page.line.better")}</h2>
      <ol>
        {first.mainLine.slice(1).map((node) => {
          const [side, pit] = [sideOf(node.move), moveLabel(view, node.move)];
          return (
            <li key={node.depth}>
              <button
                type="button"
                class={`chip ${side}`}
                aria-current={node === current ? "step" : undefined}
                aria-label={t("page.moves.entry", { move: node.round, name: nameOf(study.seats, side), pit })}
                onClick={() => study.go(node)}
              >
                {pit}
              </button>
            </li>
          );
        })}
      </ol>
      <p>{text}</p>
      <div class="offers">
        <Button
          look={forward ? "primary" : "plain"}
          repeats
          label={t(forward ? "page.step.forward" : "page.line.again")}
          onClick={() => study.go(forward ?? first)}
        />
        <Button look={forward ? "plain" : "primary"} label={t(leaveLabel)} onClick={onLeave} />
      </div>
    </div>
  );
}
