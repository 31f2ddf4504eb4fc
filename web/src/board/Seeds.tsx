import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Geometry, Point } from "./geometry";
import { handPlace, heap, pairs, seedRadius } from "./heap";
import { randomStream } from "./random";
import type { SeedState } from "./seedState";
import type { Slot } from "./slots";

const kinds = [0, 1, 2, 3, 4];
const seedOutline = "M10.4 0C10.4 3.6 4.6 7.7-1.4 7.7-6.6 7.7-10 4.4-10 0S-6.6-7.7-1.4-7.7C4.6-7.7 10.4-3.6 10.4 0Z";

/** The drawings that every seed refers to, 20 units long. */
function SeedShapes() {
  return (
    <defs>
      <radialGradient id="seed-shadow">
        <stop offset="0.55" stop-opacity="0.55" />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      <radialGradient id="seed-gloss">
        <stop stop-color="#fff" stop-opacity="0.75" />
        <stop offset="1" stop-color="#fff" stop-opacity="0" />
      </radialGradient>
      {kinds.map((kind) => (
        <g key={kind} class={`seed-kind-${kind}`}>
          <radialGradient id={`husk-${kind}`} cx="0.45" r="0.58">
            <stop class="husk-light" offset="0.25" />
            <stop class="husk-dark" offset="1" />
          </radialGradient>
          <g id={`seed-${kind}`}>
            <path class="husk" d={seedOutline} fill={`url(#husk-${kind})`} />
            <path class="seam" d="M9.4 .3C5 2.6-1 3.2-6.4 2M-7.4-2.6C-8.2-1.4-8.4-.4-8.3.6" />
          </g>
        </g>
      ))}
    </defs>
  );
}

function Seed({ id, transform, duration, look }: { id: number; transform: string; duration: number; look: string }) {
  const element = useRef<SVGGElement>(null);
  const previous = useRef(transform);
  const glide = useRef<Animation | undefined>(undefined);
  // A CSS transition would be cancelled whenever a seed changes its place in the drawing order.
  useLayoutEffect(() => {
    glide.current?.cancel(); // getAnimations would work out the page's styles again for each seed
    if (duration > 0 && previous.current !== transform) {
      glide.current = element.current?.animate(
        { transform: [previous.current, transform] },
        { duration, easing: "cubic-bezier(.35,.1,.35,1)" },
      );
    }
    previous.current = transform;
  }, [transform]);
  const body = useMemo(() => {
    const random = randomStream(id);
    const tilt = `rotate(${Math.round(random() * 360)}) scale(${(0.93 + random() * 0.12).toFixed(2)})`;
    return (
      <>
        <circle cx="1" cy="2.6" r="11.5" fill="url(#seed-shadow)" />
        <use href={`#seed-${Math.floor(random() * kinds.length)}`} transform={tilt} />
        <ellipse cx="-1.8" cy="-3" rx="4.4" ry="3.2" fill="url(#seed-gloss)" />
      </>
    );
  }, [id]);
  return (
    <g ref={element} class={`seed ${look}`} style={{ transform }}>
      {body}
    </g>
  );
}

interface Props {
  geometry: Geometry;
  seedState: SeedState;
  /** How many milliseconds a seed takes to glide to a new place. */
  duration: number;
  dimmed: readonly Slot[];
  /** The seeds of a pit lie in pairs. */
  parity: boolean;
}

export function Seeds({ geometry, seedState, duration, dimmed, parity }: Props) {
  const { places, width, height, pitch } = geometry;
  const total = seedState.piles.reduce((sum, pile) => sum + pile.length, seedState.hand.length);
  const { radius, heaps } = useMemo(() => {
    const radius = places[0] ? seedRadius(places[0].bowl, total / (places.length - 2)) : 0;
    const outward = ({ x, y }: Point) =>
      geometry.upright ? { x: Math.sign(x - width / 2), y: 0 } : { x: 0, y: Math.sign(y - height / 2) };
    const heaps = places.map(({ floor, slot, store }) =>
      parity && !store ? pairs(floor, radius, outward(floor)) : heap(floor, radius, slot),
    );
    return { radius, heaps };
  }, [places, total, parity]);
  const shapes = useMemo(() => <SeedShapes />, []);
  // When the board itself is resized or turned, the seeds go with it at once.
  const drawn = useRef(geometry);
  const transitionTime = drawn.current === geometry ? duration : 0;
  drawn.current = geometry;

  const elements = useMemo(() => new Map<number, VNode<{ transform: string; look: string }>>(), []);
  const seed = (id: number, centre: Point, offset: Point | undefined, size: number, look: string) => {
    const [x, y] = [centre.x + (offset?.x ?? 0), centre.y + (offset?.y ?? 0)];
    const transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) scale(${(size / 10).toFixed(3)})`;
    // Preact skips an element that it has rendered before, and most seeds lie still.
    const known = elements.get(id);
    if (known?.props.transform === transform && known.props.look === look) return known;
    const element = <Seed key={id} id={id} transform={transform} duration={transitionTime} look={look} />;
    elements.set(id, element);
    return element;
  };
  const restingSeeds = (stores: boolean) =>
    places
      .filter(({ store }) => store === stores)
      .flatMap(
        ({ slot, bowl }) =>
          seedState.piles[slot]?.map((id, index) =>
            seed(id, bowl, heaps[slot]?.(index), radius, dimmed.includes(slot) ? "dim" : ""),
          ) ?? [],
      );
  const below = places[seedState.over]?.bowl ?? { x: 0, y: 0 };
  const hand = { x: below.x, y: below.y - pitch * 0.32 };
  const held = seedState.hand.map((id, index) =>
    seed(id, hand, handPlace(index, radius * 1.25), radius * 1.25, "held"),
  );

  return (
    <svg class="seeds" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {shapes}
      <g>{[...restingSeeds(false), ...restingSeeds(true), ...held]}</g>
    </svg>
  );
}
