import { totalIn } from "../api/notation";
import type { Review } from "../api/study";
import type { View } from "../api/types";
import { nameOf } from "../app/names";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { nearSide } from "../study/StudyLayout";
import type { Study } from "../study/study";
import { describeLead, isExact, scaleLead } from "../study/values";
import { accuracyOf } from "./Report";

/** In a longer game, a mark for every error would hide the curve. */
const mostMarkedMoves = 400;

/** The advantage after each move. A slider lies over it, for the mouse, a finger, the keys and a screen reader. */
export function Graph({ study, view, review }: { study: Study; view: View; review: Review }) {
  const { advantage, moves, turningPoint } = review;
  const top = nearSide(study);
  const total = totalIn(view.board);
  const x = (index: number) => (100 * index) / moves.length;
  const y = (index: number) => 50 - 44 * scaleLead((advantage[index]?.seeds ?? 0) * (top === "south" ? 1 : -1), total);
  const point = (index: number) => `${x(index).toFixed(2)} ${y(index).toFixed(2)}`;
  const area = `M0 50L${advantage.map((_, index) => point(index)).join("L")}L100 50Z`;
  const proven = advantage.findLastIndex((value) => !isExact(value)) + 1;
  const curve = (from: number, to: number) =>
    advantage
      .slice(from, to)
      .map((_, index) => point(from + index))
      .join(" ");
  const shown = study.node.value.depth;
  const value = advantage[shown];
  const where = t("page.rewound", { move: shown, moves: moves.length });

  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {[top, opponent(top)].map((side, half) => (
          <g key={side} class={side}>
            <clipPath id={`half-${half}`}>
              <rect y={50 * half} width="100" height="50" />
            </clipPath>
            <path d={area} clip-path={`url(#half-${half})`} />
          </g>
        ))}
        <polyline class="axis" points="0 50 100 50" />
        <polyline class="estimated" points={curve(0, proven + 1)} />
        <polyline points={curve(proven, advantage.length)} />
        <polyline class="cursor" points={`${x(shown)} 0 ${x(shown)} 100`} />
      </svg>
      <div aria-hidden="true">
        {[top, opponent(top)].map((side) => (
          <span key={side}>
            <b>{accuracyOf(review[side])}</b> <bdi>{nameOf(study.seats, side)}</bdi>
          </span>
        ))}
        {moves.map(
          ({ verdict }, index) =>
            ((verdict !== "best" && moves.length <= mostMarkedMoves) || index + 1 === turningPoint) && (
              <i
                key={index}
                data-verdict={verdict}
                data-turning={index + 1 === turningPoint}
                style={{ left: `${x(index + 1)}%`, top: `${y(index + 1)}%` }}
              />
            ),
        )}
      </div>
      <input
        type="range"
        min={0}
        max={moves.length}
        value={shown}
        aria-label={t("page.graph")}
        aria-valuetext={value ? `${where}. ${describeLead(study.seats, "south", value)}` : where}
        onInput={(event) => study.go(study.root.mainLine[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}
