// Text descriptions of the board, for screen readers.
import type { Move } from "../api/moves";
import { cellsIn, claimsIn, countsIn } from "../api/notation";
import type { Seats, View } from "../api/types";
import { describeEnding, describeWinner, nameOf, sentenceAbout } from "../app/names";
import { joinSentences, plural, t } from "../app/texts";
import { isStore, letterOf, opponent, ownerOf, type Slot, sides } from "../board/slots";
import { moveLabel, pitsPerSide } from "./boardState";

export function describeSlot(view: View, seats: Seats, slot: Slot): string {
  const pits = pitsPerSide(view);
  const seeds = claimsIn(view.board).includes(slot)
    ? t("page.claimedBy", { name: nameOf(seats, opponent(ownerOf(pits, slot))) })
    : plural("page.seeds", countsIn(view.board)[slot] ?? 0);
  const values = { seeds };
  if (isStore(pits, slot)) return sentenceAbout(seats, ownerOf(pits, slot), "store", values);
  return sentenceAbout(seats, ownerOf(pits, slot), "pit", { ...values, pit: moveLabel(view, letterOf(pits, slot)) });
}

/** The score, then whose turn it is or the result. */
export function describeStatus(view: View, seats: Seats): string {
  const score = sides.map((side) => `${nameOf(seats, side)} ${view.board[side].store}`).join(", ");
  const state = view.ending
    ? `${describeWinner(seats, view)}. ${describeEnding(seats, view)}`
    : `${sentenceAbout(seats, view.turn, "turn")}.`;
  return `${score}. ${state}`;
}

export function describeRows(view: View, seats: Seats): string {
  const rows = sides.map((side, row) =>
    t("page.row", {
      name: nameOf(seats, side),
      counts: cellsIn(view.board)
        .slice(row * pitsPerSide(view), (row + 1) * pitsPerSide(view))
        .join(", "),
    }),
  );
  return joinSentences(...rows);
}

/** The advice to play a move, or a chain of them. */
export const describeChain = (view: View, chain: Move[]) =>
  plural("page.best", chain.length, { pits: chain.map((move) => moveLabel(view, move)).join(", ") });
