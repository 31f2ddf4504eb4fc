// Lays the board out in pixels. It is first laid out horizontally, with the near row at the bottom and sown
// from left to right, and then mirrored or turned vertical.
import { isStore, ownerOf, type Side, type Slot, sides } from "./slots";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle around its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Orientation {
  /** The side whose row is at the bottom, or whose store is when the board stands upright. */
  near: Side;
  clockwise: boolean;
  upright: boolean;
}

export interface Place {
  slot: Slot;
  side: Side;
  store: boolean;
  bowl: Box;
  /** The radius of the bowl's corners, if its ends are not round. */
  corner?: number;
  /** The board has no such place. */
  absent?: boolean;
  /** The part of the bowl where seeds lie. */
  floor: Box;
  /** The bowl with its count: the area that takes a click. */
  target: Box;
  count: Point;
  label: Point;
  /** On the rim, towards the middle of the board. */
  badge: Point;
}

export interface Geometry {
  width: number;
  height: number;
  upright: boolean;
  surface: Box;
  corner: number;
  thickness: number;
  /** The distance between neighbouring pits, which scales everything else. */
  pitch: number;
  countSize: number;
  places: Place[];
  arrows: { side: Side; from: Point; to: Point }[];
  /** What only a four-row board has: each side's part of it, and the names of the rows and columns in place of the pits'. */
  fourRows?: { halves: { side: Side; box: Box }[]; legend: (Point & { text: string })[] };
}

const labelGutter = 18;
const largestPitch = 200;
const bowlShare = 0.88;
/** The length, in pitches, from the last pit to the end of the board: a store and its margins. */
const endLength = 1.3;

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** The sizes of the counts, the rim and the strip between the rows, for a given distance between pits. */
function bandSizes(pitch: number, upright: boolean) {
  const countSize = clamp(
    pitch * (upright ? 0.36 : 0.2),
    pitch < 44 ? 14 : 15.5,
    upright ? Math.max(21, pitch * 0.22) : 30,
  );
  return { countSize, rim: countSize * (upright ? 2.75 : 1.9), middle: clamp(pitch * 0.33, 23, 56) };
}

function fit(pits: number, length: number, breadth: number, upright: boolean) {
  const roomForPit = (pitch: number) => {
    const { rim, middle } = bandSizes(pitch, upright);
    return (breadth - 2 * rim - middle) / 2;
  };
  let pitch = clamp(length / (pits + 2 * endLength), 12, largestPitch);
  while (pitch > 12 && roomForPit(pitch) < pitch * bowlShare) pitch -= 0.5;
  // Narrow pits are stretched across the board, to hold their seeds and take a finger.
  const longest = Math.max(
    pitch * 1.16,
    upright ? Math.min(pitch * 3.5, Math.max(104, pitch * 1.8)) : Math.min(pitch * 2.7, 120),
  );
  return { pitch, pitBreadth: clamp(roomForPit(pitch), pitch * bowlShare, longest), ...bandSizes(pitch, upright) };
}

export function layOut(pits: number, room: { width: number; height: number }, facing: Orientation): Geometry {
  const { near, clockwise, upright } = facing;
  const thickness = clamp(Math.min(room.width, room.height) / 60, 4, 10);
  const [along, across] = upright ? [room.height - thickness, room.width] : [room.width, room.height - thickness];
  const { pitch, pitBreadth, countSize, rim, middle } = fit(pits, along, across - 2 * labelGutter, upright);
  const length = (pits + 2 * endLength) * pitch;
  const breadth = 2 * (pitBreadth + rim) + middle;
  const [width, height] = upright ? [breadth + 2 * labelGutter, length] : [length, breadth + 2 * labelGutter];

  const point = (u: number, v: number): Point =>
    upright
      ? { x: width / 2 + (clockwise ? v : -v), y: height / 2 + u }
      : { x: width / 2 + (clockwise ? -u : u), y: height / 2 + v };
  const box = (u: number, v: number, long: number, broad: number): Box => ({
    ...point(u, v),
    width: upright ? broad : long,
    height: upright ? long : broad,
  });
  const sign = (side: Side) => (side === near ? 1 : -1);

  const place = (slot: Slot): Place => {
    const side = ownerOf(pits, slot);
    const store = isStore(pits, slot);
    const out = sign(side);
    const u = out * pitch * (store ? pits / 2 + 0.57 : (slot % pits) - (pits - 1) / 2);
    // A store's count sits on the end of its bowl, clear of the board's rounded corner.
    const countOffset = store ? breadth / 2 - rim * (upright ? 0.72 : 0.95) : breadth / 2 - rim * 0.54;
    const bowl = store
      ? box(u, 0, pitch * 0.96, breadth - 2 * rim)
      : box(u, (out * (middle + pitBreadth)) / 2, pitch * bowlShare, pitBreadth);
    const edgeBelow = !upright && out > 0 ? thickness : 0;
    return {
      slot,
      side,
      store,
      bowl,
      floor: store ? box(u, 0, pitch * 0.96, breadth - 2 * rim - countSize * 1.3) : bowl,
      target: store ? bowl : box(u, (out * breadth) / 4, pitch, breadth / 2),
      count: point(u, out * countOffset),
      label: point(u, out * (breadth / 2 + labelGutter * 0.56 + edgeBelow)),
      badge: store ? point(u, 0) : point(u, out * (middle / 2 + 3)),
    };
  };

  const reach = Math.max(pits / 2 - 0.5, 0.3) * pitch;
  return {
    width,
    height: height + thickness,
    upright,
    surface: box(0, 0, length, breadth),
    corner: Math.min(pitch * 0.72, breadth * 0.24),
    thickness,
    pitch,
    countSize,
    places: Array.from({ length: 2 * pits + 2 }, (_, slot) => place(slot)),
    arrows: sides.map((side) => ({
      side,
      from: point(-sign(side) * reach, sign(side) * middle * 0.17),
      to: point(sign(side) * reach, sign(side) * middle * 0.17),
    })),
  };
}

/** The attributes of an SVG rectangle, with fully round ends unless a corner radius is given. */
export function outline(box: Box, grow = 0, corner = Math.min(box.width, box.height) / 2) {
  return {
    x: box.x - box.width / 2 - grow,
    y: box.y - box.height / 2 - grow,
    width: box.width + 2 * grow,
    height: box.height + 2 * grow,
    rx: Math.max(0, corner + grow),
  };
}

export const bowlOutline = ({ bowl, corner }: Place, grow = 0) => outline(bowl, grow, corner);

/** The pit that an arrow key leads to, or the same pit at the edge of the board. */
export function neighbour(places: Place[], from: Place, direction: Point): Place {
  let best = from;
  let shortest = Infinity;
  for (const place of places) {
    const dx = place.bowl.x - from.bowl.x;
    const dy = place.bowl.y - from.bowl.y;
    const ahead = dx * direction.x + dy * direction.y;
    const distance = Math.hypot(dx, dy);
    if (!place.store && ahead > distance * 0.99 && distance < shortest) [best, shortest] = [place, distance];
  }
  return best;
}
