export type Side = "south" | "north";

export const sides: readonly Side[] = ["south", "north"];

export const opponent = (side: Side): Side => (side === "south" ? "north" : "south");

/** A pit or a store, numbered as in a position: South's pits, North's pits, South's store, North's store. */
export type Slot = number;

export const storeSlot = (pits: number, side: Side): Slot => 2 * pits + sides.indexOf(side);

export const isStore = (pits: number, slot: Slot) => slot >= 2 * pits;

export const ownerOf = (pits: number, slot: Slot): Side => (slot < pits || slot === 2 * pits ? "south" : "north");

export const pitsOf = (slots: readonly unknown[]) => slots.length / 2 - 1;

/** A side of a four-row board has a front row and then a back row of this many pits. Its reserve has its store's slot. */
export const rowPits = 8;
export const fourRowPits = 2 * rowPits;

/** The name of a pit, such as "C" or "A6". On a two-row board it is also the move that is played from it. */
export function letterOf(pits: number, slot: Slot): string {
  const letter = (index: number) => String.fromCharCode((slot < pits ? 65 : 97) + index);
  const pit = slot % pits;
  return pits === fourRowPits ? letter(Math.floor(pit / rowPits)) + ((pit % rowPits) + 1) : letter(pit);
}

/** The pits that are more than a count of seeds. */
export interface PitMarks {
  /** They belong to the other side. */
  claimed: readonly Slot[];
  closed: readonly Slot[];
  /** The houses that are still owned. */
  houses: readonly Slot[];
  blocked: readonly Slot[];
}

export const noMarks: PitMarks = { claimed: [], closed: [], houses: [], blocked: [] };

export type LabelStyle = "numbers" | "distance" | "side" | "letters";

export function labelOf(style: LabelStyle, pits: number, slot: Slot): string {
  if (style === "letters" || pits === fourRowPits) return letterOf(pits, slot);
  if (style === "side") return String((slot % pits) + 1);
  return String(style === "numbers" ? slot + 1 : pits - (slot % pits));
}
