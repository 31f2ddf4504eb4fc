import { bowlOutline, type Geometry, outline } from "./geometry";
import { grain } from "./grain";

/** One band of shade or light inside the edge of a shape, cast from `dy` pixels above. */
function InnerEdge({ tone, dy, blur }: { tone: string; dy: number; blur: number }) {
  return (
    <>
      <feGaussianBlur in="SourceAlpha" stdDeviation={blur} />
      <feOffset dy={dy} dx={dy * 0.35} result="moved" />
      <feFlood class={tone} />
      <feComposite in2="moved" operator="out" />
      <feComposite in2="SourceAlpha" operator="in" result={tone} />
    </>
  );
}

function Relief({ id, edges }: { id: string; edges: Parameters<typeof InnerEdge>[0][] }) {
  return (
    <filter id={id} x="-5%" y="-10%" width="110%" height="120%" color-interpolation-filters="sRGB">
      {edges.map((edge) => (
        <InnerEdge key={edge.tone} {...edge} />
      ))}
      <feMerge>
        {edges.map(({ tone }) => (
          <feMergeNode key={tone} in={tone} />
        ))}
      </feMerge>
    </filter>
  );
}

/** The wooden board with its pits and stores. It is a layer of its own, drawn once, so that its filters cost nothing while seeds move. */
export function BoardSurface({ geometry }: { geometry: Geometry }) {
  const { width, height, surface, corner, thickness, pitch, places, upright } = geometry;
  const top = outline(surface, 0, corner);
  const bowls = (grow = 0) =>
    places.map((place) => !place.absent && <rect key={place.slot} {...bowlOutline(place, grow)} />);
  const fibres = upright ? grain(surface.height, surface.width) : grain(surface.width, surface.height);
  const lip = Math.max(1, pitch * 0.018);
  return (
    <svg class="slab" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      <defs>
        <linearGradient id="wood" x2="0.35" y2="1">
          <stop class="wood-light" />
          <stop class="wood-dark" offset="1" />
        </linearGradient>
        <clipPath id="slab-top">
          <rect {...top} />
        </clipPath>
        <Relief
          id="carve"
          edges={[
            { tone: "depth", dy: pitch * 0.09, blur: pitch * 0.19 },
            { tone: "glow", dy: -pitch * 0.06, blur: pitch * 0.05 },
            { tone: "shade", dy: pitch * 0.06, blur: pitch * 0.03 },
          ]}
        />
        <Relief
          id="bevel"
          edges={[
            { tone: "bowl", dy: -thickness * 0.3, blur: thickness * 0.55 },
            { tone: "shine", dy: thickness * 0.3, blur: thickness * 0.2 },
          ]}
        />
      </defs>
      <rect class="slab-edge" {...top} y={top.y + thickness} />
      <rect class="slab-top" {...top} fill="url(#wood)" />
      <g class="relief" clip-path="url(#slab-top)">
        <g transform={`translate(${top.x} ${top.y})${upright ? " matrix(0 1 1 0 0 0)" : ""}`} fill="none">
          {fibres.map((fibre) => (
            <path
              key={fibre.path}
              class={`fibre-${fibre.tone}`}
              d={fibre.path}
              stroke-width={fibre.width}
              stroke-opacity={fibre.opacity}
              stroke-dasharray={fibre.dashes}
            />
          ))}
        </g>
        <rect {...top} filter="url(#bevel)" />
        <g class="lips" stroke-width={lip} transform={`translate(${lip * 0.2} ${lip * 0.6})`}>
          {bowls(lip * 0.2)}
        </g>
      </g>
      <g class="hollows">{bowls()}</g>
      <g class="relief" filter="url(#carve)">
        {bowls()}
      </g>
    </svg>
  );
}
