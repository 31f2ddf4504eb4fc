// Shows where a move leads: an arrow along its first lap, and a flag where its last seed falls.
import { Flag } from "lucide";
import { type Move, slotOfLetter } from "../api/moves";
import type { View } from "../api/types";
import { bowlOutline, type Geometry, type Place, type Point } from "../board/geometry";
import { fourRowPits } from "../board/slots";
import { Medal, topCorner } from "./FourRowMarks";

export const placeOf = (geometry: Geometry, pitOrMove: string) =>
  geometry.places[slotOfLetter(fourRowPits, pitOrMove)] as Place;

const angleOf = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);

/** The pit that gets a move's first seed, and the way that the seeds are going there, in radians on the screen. */
export function firstStep(geometry: Geometry, view: View, move: Move): { place: Place; angle: number } {
  const { route = [], enters } = view.previews[move] ?? {};
  const place = placeOf(geometry, route[0] ?? move);
  if (!enters) return { place, angle: angleOf(placeOf(geometry, move).bowl, place.bowl) };
  const { surface, upright } = geometry;
  return {
    place,
    angle: angleOf(place.bowl, upright ? { ...place.bowl, y: surface.y } : { ...place.bowl, x: surface.x }),
  };
}

/** Captured seeds go along the middle of the board to the end where they enter. */
function pointsOf(geometry: Geometry, view: View, move: Move): Point[] {
  const { route = [], enters, captures = [] } = view.previews[move] ?? {};
  const sown = route.map((pit) => placeOf(geometry, pit).bowl);
  const origin = placeOf(geometry, (enters && captures[0]) || move).bowl;
  const first = sown[0] ?? origin;
  if (!enters) return [{ x: origin.x + (first.x - origin.x) * 0.4, y: origin.y + (first.y - origin.y) * 0.4 }, ...sown];
  const { surface, upright } = geometry;
  const inMiddle = ({ x, y }: Point) => (upright ? { x: surface.x, y } : { x, y: surface.y });
  return [origin, inMiddle(origin), inMiddle(first), ...sown];
}

interface Props {
  geometry: Geometry;
  view: View;
  move: Move;
  /** Which of the two colours it has. */
  way: number;
  /** It keeps to one side, since the other way is drawn too. */
  shared?: boolean;
  /** Only the end is shown, as the first lap has been sown already. */
  endOnly?: boolean;
}

export function Route({ geometry, view, move, way, shared, endOnly }: Props) {
  const lands = view.previews[move]?.lands;
  if (!lands) return null;
  const { pitch, countSize } = geometry;
  const shift = shared ? pitch * (way ? 0.06 : -0.06) : 0;
  const points = pointsOf(geometry, view, move).map(({ x, y }) => ({ x: x + shift, y: y + shift }));
  const [before, tip] = points.slice(-2) as [Point, Point];
  const barb = (turn: number) => {
    const angle = angleOf(tip, before) + turn;
    return `${tip.x + Math.cos(angle) * pitch * 0.2} ${tip.y + Math.sin(angle) * pitch * 0.2}`;
  };
  const path = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}M${barb(-0.65)}L${tip.x} ${tip.y}L${barb(0.65)}`;
  const line = Math.max(2.5, pitch * 0.055);
  const end = placeOf(geometry, lands);
  const corner = topCorner(end, "right");
  const flag = { ...corner, x: corner.x - (shared && way ? countSize * 0.7 : 0) };
  return (
    <g class={`route way-${way}`} data-route={move}>
      <rect {...bowlOutline(end, shared && way ? -line : 0)} stroke-width={line * 0.8} />
      {!endOnly && <path class="edge" d={path} stroke-width={line + 2.5} />}
      {!endOnly && <path d={path} stroke-width={line} />}
      <Medal kind="end" icon={Flag} at={flag} radius={countSize * 0.8} />
    </g>
  );
}
