// What lies over the seeds of a four-row board, whose pits are too close for anything to go between them.
import { House, type IconNode, Lock } from "lucide";
import { h } from "preact";
import { suffixOf } from "../api/notation";
import { type Geometry, outline, type Place, type Point } from "../board/geometry";
import { Count, type Ring } from "../board/Marks";
import type { SeedState } from "../board/seedState";
import type { Side, Slot } from "../board/slots";

interface Props {
  geometry: Geometry;
  seedState: SeedState;
  /** The side whose half is lit. */
  active: Side | undefined;
  rings(slot: Slot): Ring[];
}

/** An icon on a disc. */
export function Medal({ kind, icon, at, radius }: { kind: string; icon: IconNode; at: Point; radius: number }) {
  return (
    <g class={`medal ${kind}`} transform={`translate(${at.x} ${at.y}) scale(${radius / 17}) translate(-12 -12)`}>
      <circle cx="12" cy="12" r="17" />
      <g>{icon.map(([tag, attributes]) => h(tag, attributes))}</g>
    </g>
  );
}

/** The top corners of a pit, whose count is at the bottom right. */
export const topCorner = ({ bowl, count }: Place, end: "left" | "right"): Point => ({
  x: end === "right" ? count.x : 2 * bowl.x - count.x,
  y: 2 * bowl.y - count.y,
});

export function FourRowMarks({ geometry, seedState, active, rings }: Props) {
  const { width, height, places, pitch, countSize, fourRows } = geometry;
  const { marks, piles } = seedState;
  return (
    <svg class="marks four-rows" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {fourRows?.halves.map(({ side, box }) => (
        <rect key={side} class={`half ${side}${side === active ? " lit" : ""}`} {...outline(box, 0, pitch * 0.38)} />
      ))}
      {fourRows?.legend.map(({ x, y, text }, index) => (
        <text key={index} class="label" x={x} y={y}>
          {text}
        </text>
      ))}
      {places.map((place) => {
        const { slot, side, store } = place;
        const [count, isBlocked] = [piles[slot]?.length ?? 0, marks.blocked.includes(slot)];
        const medal = { at: topCorner(place, "left"), radius: countSize * 0.78 };
        return (
          <g key={slot}>
            {marks.houses.includes(slot) && <Medal kind={`house ${side}`} icon={House} {...medal} />}
            {isBlocked && <Medal kind="blocked" icon={Lock} at={place.bowl} radius={pitch * 0.24} />}
            <Count
              place={place}
              count={count}
              size={countSize}
              highlighted={store ? count > 0 : rings(slot).some((ring) => ring === "playable" || ring === "chosen")}
              parity={false}
              suffix={suffixOf(marks, slot)}
            />
          </g>
        );
      })}
    </svg>
  );
}
