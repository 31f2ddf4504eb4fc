// What is drawn on the wood besides seeds: arrows, rings, counts and labels.
import { bowlOutline, type Geometry, outline, type Place, type Point } from "./geometry";
import { type LabelStyle, labelOf, opponent, type PitMarks, pitsOf, type Side, type Slot } from "./slots";

export type Ring = "playable" | "barred" | "last" | "pointed" | "chosen" | "named" | "lands" | "taken" | "refused";

interface Props {
  geometry: Geometry;
  counts: number[];
  marks: PitMarks;
  /** Odd counts look unlike even ones. */
  parity: boolean;
  labels: LabelStyle;
  /** The side whose arrow is lit. */
  active: Side | undefined;
  rings: (slot: Slot) => Ring[];
}

function Arrow({
  arrow,
  size,
  highlighted,
}: {
  arrow: Geometry["arrows"][number];
  size: number;
  highlighted: boolean;
}) {
  const { from, to, side } = arrow;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - size * 2.1;
  const barb = length - size * 2.6;
  const half = (sign: number) => [`0 ${sign * size * 0.08}`, `${neck} ${sign * size * 0.3}`, `${barb} ${sign * size}`];
  const shape = `M${[...half(-1), `${length} 0`, ...half(1).reverse()].join("L")}Z`;
  return (
    <path
      class={`arrow ${side}${highlighted ? " lit" : ""}`}
      d={shape}
      transform={`translate(${from.x} ${from.y}) rotate(${angle})`}
    />
  );
}

interface CountProps {
  place: Place;
  count: number;
  size: number;
  highlighted: boolean;
  parity: boolean;
  /** What the notation has after the count. */
  suffix?: string;
}

/** An odd count has a pointed tag, which tells it from an even one without any colour. */
export function Count({ place, count, size, highlighted, parity, suffix }: CountProps) {
  const digits = String(count).length;
  const fontSize = digits > 2 ? size * 0.86 : size;
  const height = size * 1.42;
  const pill = { ...place.count, height, width: Math.max(height * 1.18, fontSize * (0.62 * digits + 0.6)) };
  const odd = parity && !place.store && count % 2 === 1;
  const [tip, flat] = [pill.width / 2 + size * 0.14, pill.width / 2 - size * 0.3];
  return (
    <g class={`count ${place.side}${highlighted ? " lit" : ""}${count === 0 ? " none" : ""}${odd ? " odd" : ""}`}>
      {odd ? (
        <path
          d={`M${-tip} 0L${-flat} ${-height / 2}H${flat}L${tip} 0L${flat} ${height / 2}H${-flat}Z`}
          transform={`translate(${pill.x} ${pill.y})`}
        />
      ) : (
        <rect {...outline(pill)} />
      )}
      <text x={pill.x} y={pill.y} font-size={fontSize} data-suffix={suffix || undefined}>
        {count}
      </text>
    </g>
  );
}

/** A claimed pit shows its owner's flag, and has an X for its count. */
function Claim({ place, size }: { place: Place; size: number }) {
  const { bowl, count, side } = place;
  const scale = Math.min(bowl.width, bowl.height) / 34;
  return (
    <g class={`claim ${opponent(side)}`}>
      <rect {...outline(bowl)} />
      <path d="M-8 11V-11H-5.5L11-4.5-5.5 2V11Z" transform={`translate(${bowl.x} ${bowl.y}) scale(${scale})`} />
      <circle cx={count.x} cy={count.y} r={size * 0.71} />
      <text x={count.x} y={count.y} font-size={size}>
        X
      </text>
    </g>
  );
}

/** A closed pit has a lid, and no count. */
function Lid({ place }: { place: Place }) {
  const { x, y, width, height } = place.bowl;
  const reach = Math.min(width, height) * 0.17;
  return (
    <g class="lid">
      <rect {...bowlOutline(place, -1)} />
      <rect {...bowlOutline(place, -reach * 0.6)} />
      <path
        d={`M${x - reach} ${y - reach}L${x + reach} ${y + reach}M${x + reach} ${y - reach}L${x - reach} ${y + reach}`}
      />
    </g>
  );
}

/** Below this, the signs before neighbouring labels would run them together. */
const minPitchForSign = 27;

export function Marks({ geometry, counts, marks, parity, labels, active, rings }: Props) {
  const { width, height, places, arrows, pitch, countSize } = geometry;
  const line = Math.max(2, Math.min(3.5, pitch * 0.03));
  // A number would pass for a count without its sign. Beside an upright board, three characters fit only lengthwise.
  const lengthwise = geometry.upright && labels !== "letters";
  const turn = ({ x, y }: Point) => (lengthwise ? `rotate(${x < width / 2 ? -90 : 90} ${x} ${y})` : undefined);
  return (
    <svg class="marks" viewBox={`0 0 ${width} ${height}`} aria-hidden="true" style={{ "--line-width": `${line}px` }}>
      {arrows.map((arrow) => (
        <Arrow key={arrow.side} arrow={arrow} size={Math.max(5.5, pitch * 0.07)} highlighted={arrow.side === active} />
      ))}
      {places.map((place) => {
        const { slot, side, store, label } = place;
        const slotRings = rings(slot);
        return (
          <g key={slot}>
            {marks.houses.includes(slot) && <rect class={`owned ${side}`} {...bowlOutline(place)} />}
            {slotRings.map((ring) => (
              <rect key={ring} class={`ring ${ring} ${side}`} {...bowlOutline(place, line / 4)} />
            ))}
            {marks.claimed.includes(slot) ? (
              <Claim place={place} size={countSize} />
            ) : marks.closed.includes(slot) ? (
              <Lid place={place} />
            ) : geometry.fourRows ? null : (
              <Count
                place={place}
                count={counts[slot] ?? 0}
                size={store ? countSize * 1.25 : countSize}
                highlighted={store || slotRings.includes("playable") || slotRings.includes("chosen")}
                parity={parity}
              />
            )}
            {!store && !geometry.fourRows && (
              <text class="label" x={label.x} y={label.y} transform={turn(label)}>
                {labels !== "letters" && pitch >= minPitchForSign && "#"}
                {labelOf(labels, pitsOf(counts), slot)}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
