// Text descriptions of the board, for screen readers.
import type { Move } from "../api/moves";
import { cellsIn, countsIn, hasFourRows, marksIn, scoreOf } from "../api/notation";
import type { Live, Seats, View } from "../api/types";
import { describeEnding, describeWinner, human, nameOf, sentenceAbout, soleHumanSide } from "../app/names";
import { joinSentences, plural, t } from "../app/texts";
import { isStore, letterOf, opponent, ownerOf, rowPits, type Side, type Slot, sides } from "../board/slots";
import { moveLabel, pitsPerSide } from "./boardState";

export function describeSlot(view: View, seats: Seats, slot: Slot): string {
  const pits = pitsPerSide(view);
  const [owner, { claimed, closed, houses, blocked }] = [ownerOf(pits, slot), marksIn(view.board)];
  const seeds = [
    claimed.includes(slot)
      ? t("page.claimedBy", { name: nameOf(seats, opponent(owner)) })
      : closed.includes(slot)
        ? t("page.pit.closed")
        : plural("page.seeds", countsIn(view.board)[slot] ?? 0),
    houses.includes(slot) && t("page.pit.house"),
    blocked.includes(slot) && t("page.pit.blocked"),
  ]
    .filter(Boolean)
    .join(", ");
  if (isStore(pits, slot)) return sentenceAbout(seats, owner, hasFourRows(view.board) ? "reserve" : "store", { seeds });
  return sentenceAbout(seats, owner, "pit", { seeds, pit: moveLabel(view, letterOf(pits, slot)) });
}

/** The score, then whose turn it is or the result. */
export function describeStanding(view: View, seats: Seats): string {
  const score = sides.map((side) => `${nameOf(seats, side)} ${scoreOf(view.board, side)}`).join(", ");
  const state = view.ending
    ? `${describeWinner(seats, view)}. ${describeEnding(seats, view)}`
    : `${sentenceAbout(seats, view.turn, "turn")}.`;
  return `${score}. ${state}`;
}

/** The standing, and what limits the move if it is the listener's. */
export function describeStatus(view: View, seats: Seats & { live?: Live }): string {
  const you = soleHumanSide(seats);
  const isOwnTurn = you ? you === view.turn : !seats.live && seats[view.turn].player === human;
  return joinSentences(describeStanding(view, seats), isOwnTurn && view.forced);
}

export function describeRows(view: View, seats: Seats): string {
  const pits = pitsPerSide(view);
  const twoRows = (side: Side, row: number) =>
    t("page.row", {
      name: nameOf(seats, side),
      counts: cellsIn(view.board)
        .slice(row * pits, (row + 1) * pits)
        .join(", "),
    });
  if (!hasFourRows(view.board)) return joinSentences(...sides.map(twoRows));
  const { houses, blocked } = marksIn(view.board);
  const reserves = [2 * pits, 2 * pits + 1].filter((slot) => countsIn(view.board)[slot]);
  return joinSentences(
    ...sides.map((side) => describeTwoRows(nameOf(seats, side), view.board[side].pits)),
    ...[...new Set([...houses, ...blocked, ...reserves])].map((slot) => describeSlot(view, seats, slot)),
  );
}

/** One side of a four-row board. */
export const describeTwoRows = (name: string, pits: number[]) =>
  t("page.rows", { name, front: pits.slice(0, rowPits).join(", "), back: pits.slice(rowPits).join(", ") });

/** The advice to play a move, or a chain of them. */
export const describeChain = (view: View, chain: Move[]) =>
  hasFourRows(view.board)
    ? t("page.puzzle.hintMove", { move: chain.join(" ") })
    : plural("page.best", chain.length, { pits: chain.map((move) => moveLabel(view, move)).join(", ") });
