import type { Review } from "../api/study";
import { formatPercent } from "../app/format";
import { nameOf } from "../app/names";
import { joinSentences, t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import { nearSide } from "../study/StudyLayout";
import type { Study } from "../study/study";
import { describeLead, isExact } from "../study/values";
import { describePlace } from "../table/rounds";
import { describeChances } from "./verdicts";

/** In a longer game, a mark for every error would hide the curve. */
const mostMarkedMoves = 400;

/** The winning chances after each move. A slider lies over them, for a mouse, a finger, keys and a screen reader. */
export function Graph({ study, review }: { study: Study; review: Review }) {
  const { advantage, chances, moves, turningPoint } = review;
  const top = nearSide(study);
  const chanceOf = (side: Side, index: number) =>
    side === "south" ? (chances[index] ?? 50) : 100 - (chances[index] ?? 50);
  const x = (index: number) => (100 * index) / moves.length;
  const y = (index: number) => 50 - 0.88 * (chanceOf(top, index) - 50);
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
  const where = describePlace(
    moves.map(({ move }) => move),
    shown,
  );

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
          <span key={side} class={side}>
            <b>{formatPercent(chanceOf(side, shown))}</b> <bdi>{nameOf(study.seats, side)}</bdi>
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
        aria-label={t("page.graph.chances")}
        aria-valuetext={joinSentences(
          `${where}.`,
          describeChances(study.seats, chanceOf("south", shown)),
          value && describeLead(study.seats, "south", value),
        )}
        onInput={(event) => study.go(study.root.mainLine[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}
