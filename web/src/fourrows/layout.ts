// Lays a four-row board out in pixels: first across the screen, with the near side's rows at the bottom and both reserves at
// the right, and then turned if it stands upright. It is never mirrored, since its moves are named by left and right.
import { type Box, clamp, type Geometry, type Orientation, type Place, type Point } from "../board/geometry";
import { fourRowPits, isStore, letterOf, ownerOf, rowPits, type Side, type Slot, sides } from "../board/slots";

/** Where a board has its square pit. */
const squarePit = 4;
const largestPitch = 150;
/** How much longer one way than the other a pit may be, to fill the room and take a finger. */
const longestStretch = 1.55;

/** The margins: for the labels in pixels, and in pitches for the wood round the pits, the strip between the front rows, and the
 * reserves' end of the board. */
const roomy = { gutter: 20, rimShare: 0.2, middleShare: 0.24, reserveShare: 0.78 };
const tight = { gutter: 13, rimShare: 0.15, middleShare: 0.2, reserveShare: 0.6 };

export function layOutFourRows(room: { width: number; height: number }, facing: Orientation, bare: boolean): Geometry {
  const { near, upright } = facing;
  const thickness = clamp(Math.min(room.width, room.height) / 60, 4, 10);
  const [along, across] = upright ? [room.height - thickness, room.width] : [room.width, room.height - thickness];
  const { gutter, rimShare, middleShare, reserveShare } = Math.min(along / 2, across) < 300 ? tight : roomy;
  const extra = { along: 2 * rimShare + (bare ? 0 : reserveShare), across: 2 * rimShare + middleShare };
  const free = { along: along - gutter, across: across - 2 * gutter };
  const pitch = clamp(
    Math.min(free.along / (rowPits + extra.along), free.across / (4 + extra.across)),
    12,
    largestPitch,
  );
  const stretch = clamp(64 / pitch, 1.04, longestStretch);
  const column = clamp((free.along - extra.along * pitch) / rowPits, pitch, pitch * stretch);
  const row = clamp((free.across - extra.across * pitch) / 4, pitch, pitch * stretch);
  const [length, breadth] = [rowPits * column + extra.along * pitch, 4 * row + extra.across * pitch];
  const [width, height] = upright ? [breadth + 2 * gutter, length + gutter] : [length + gutter, breadth + 2 * gutter];
  const [rim, middle, gap] = [rimShare * pitch, middleShare * pitch, pitch * 0.14];
  const countSize = clamp(pitch * 0.27, pitch < 38 ? 10.5 : 12.5, 22);

  // u runs along the board from its first column's end, and v from its middle towards the near side.
  const point = (u: number, v: number): Point =>
    upright ? { x: width / 2 - v, y: gutter + u } : { x: gutter + u, y: height / 2 + v };
  const box = (u: number, v: number, long: number, broad: number): Box => ({
    ...point(u, v),
    width: upright ? broad : long,
    height: upright ? long : broad,
  });
  const sign = (side: Side) => (side === near ? 1 : -1);
  const columnAt = (side: Side, index: number) =>
    rim + column * (rowPits / 2 + sign(side) * (index - (rowPits - 1) / 2));
  const rowAt = (side: Side, index: number) => sign(side) * (middle / 2 + row * (index + 0.5));

  const pit = (slot: Slot): Place => {
    const [side, index] = [ownerOf(fourRowPits, slot), slot % fourRowPits];
    const [u, v] = [columnAt(side, index % rowPits), rowAt(side, Math.floor(index / rowPits))];
    const bowl = box(u, v, column - gap, row - gap);
    // A count sits in the corner that a round bowl leaves free.
    const count = { x: bowl.x + bowl.width / 2 - countSize * 0.52, y: bowl.y + bowl.height / 2 - countSize * 0.48 };
    return {
      slot,
      side,
      store: false,
      bowl,
      corner: index === squarePit && !bare ? pitch * 0.09 : undefined,
      floor: bowl,
      target: box(u, v, column, row),
      count,
      label: count,
      badge: { x: bowl.x, y: bowl.y - bowl.height / 2 + countSize * 0.3 },
    };
  };
  const reserve = (slot: Slot): Place => {
    const side = ownerOf(fourRowPits, slot);
    const [u, v] = [length - rim - pitch * (reserveShare / 2 - 0.06), rowAt(side, 0.5)];
    const [long, broad] = [pitch * (reserveShare - 0.14), 2 * row - 2 * gap];
    const bowl = box(u, v, long, broad);
    const count = point(u, v + sign(side) * (broad / 2 - countSize * 0.75));
    const floor = box(u, v, long, broad - countSize * 2.4);
    return { slot, side, store: true, absent: bare, bowl, floor, target: bowl, count, label: count, badge: bowl };
  };

  const beyondEdge = (side: Side) =>
    sign(side) * (breadth / 2 + gutter * 0.56 + (!upright && side === near ? thickness : 0));
  const legend = sides.flatMap((side, number) => [
    ...Array.from({ length: rowPits }, (_, index) => ({
      ...point(columnAt(side, index), beyondEdge(side)),
      text: `${index + 1}`,
    })),
    ...[0, 1].map((index) => ({
      ...point(-gutter * 0.56, rowAt(side, index)),
      text: letterOf(fourRowPits, number * fourRowPits + index * rowPits).charAt(0),
    })),
  ]);
  const halves = sides.map((side) => ({
    side,
    box: box(rim + (column * rowPits) / 2, rowAt(side, 0.5), column * rowPits + gap * 0.6, 2 * row + gap * 0.6),
  }));
  return {
    width,
    height: height + thickness,
    upright,
    surface: box(length / 2, 0, length, breadth),
    corner: pitch * 0.46,
    thickness,
    pitch,
    countSize,
    places: Array.from({ length: 2 * fourRowPits + 2 }, (_, slot) =>
      (isStore(fourRowPits, slot) ? reserve : pit)(slot),
    ),
    arrows: [],
    fourRows: { halves, legend },
  };
}
