// The board in words, for screen readers.
import type { Move } from "../api/moves";
import { cellsIn, claimsIn, countsIn } from "../api/notation";
import type { Seats, View } from "../api/types";
import { about, nameOf, reason, whoWon } from "../app/names";
import { counted, sentences, t } from "../app/texts";
import { isStore, letterOf, opponent, ownerOf, type Slot, sides } from "../board/slots";
import { labelIn, pitsIn } from "./scene";

export function slotInWords(view: View, seats: Seats, slot: Slot): string {
  const pits = pitsIn(view);
  const seeds = claimsIn(view.board).includes(slot)
    ? t("page.claimedBy", { name: nameOf(seats, opponent(ownerOf(pits, slot))) })
    : counted("page.seeds", countsIn(view.board)[slot] ?? 0);
  const values = { seeds };
  if (isStore(pits, slot)) return about(seats, ownerOf(pits, slot), "store", values);
  return about(seats, ownerOf(pits, slot), "pit", { ...values, pit: labelIn(view, letterOf(pits, slot)) });
}

/** The score, then whose turn it is or the result. */
export function standingInWords(view: View, seats: Seats): string {
  const score = sides.map((side) => `${nameOf(seats, side)} ${view.board[side].store}`).join(", ");
  const state = view.ending ? `${whoWon(seats, view)}. ${reason(seats, view)}` : `${about(seats, view.turn, "turn")}.`;
  return `${score}. ${state}`;
}

export function rowsInWords(view: View, seats: Seats): string {
  const rows = sides.map((side, row) =>
    t("page.row", {
      name: nameOf(seats, side),
      counts: cellsIn(view.board)
        .slice(row * pitsIn(view), (row + 1) * pitsIn(view))
        .join(", "),
    }),
  );
  return sentences(...rows);
}

/** The advice to play a move, or a chain of them. */
export const chainInWords = (view: View, chain: Move[]) =>
  counted("page.best", chain.length, { pits: chain.map((move) => labelIn(view, move)).join(", ") });
