export type Side = "south" | "north";

export const sides: readonly Side[] = ["south", "north"];

export const opponent = (side: Side): Side => (side === "south" ? "north" : "south");

/** A pit or a store, numbered as in a position: South's pits, North's pits, South's store, North's store. */
export type Slot = number;

export const storeSlot = (pits: number, side: Side): Slot => 2 * pits + sides.indexOf(side);

export const isStore = (pits: number, slot: Slot) => slot >= 2 * pits;

export const ownerOf = (pits: number, slot: Slot): Side => (slot < pits || slot === 2 * pits ? "south" : "north");

export const pitsOf = (slots: readonly unknown[]) => slots.length / 2 - 1;

/** The letter that names a pit of a two-row board, which is also the move that is played from it. */
export const letterOf = (pits: number, slot: Slot) => String.fromCharCode((slot < pits ? 65 : 97) + (slot % pits));

export type LabelStyle = "numbers" | "distance" | "side" | "letters";

export function labelOf(style: LabelStyle, pits: number, slot: Slot): string {
  if (style === "letters") return letterOf(pits, slot);
  if (style === "side") return String((slot % pits) + 1);
  return String(style === "numbers" ? slot + 1 : pits - (slot % pits));
}
