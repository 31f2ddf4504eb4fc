import { cellsIn } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { labelOf, opponent, type Side, sides, storeSlot } from "../board/slots";
import { labelStyle } from "../table/boardState";

const pitch = 30;

/** A board drawn with numbers, as a book prints it, with the player's row at the bottom. */
export function Diagram({ puzzle }: { puzzle: Pick<Puzzle, "board" | "turn" | "rules"> }) {
  const { board, turn, rules } = puzzle;
  const [pits, cells] = [board.south.pits.length, cellsIn(board)];
  const direction = settings.value.direction === "clockwise" ? -1 : 1;
  const end = ((pits + 1.2) * pitch) / 2;
  const half = end + pitch * 0.65;
  const slotsOf = (side: Side) => board[side].pits.map((_, pit) => sides.indexOf(side) * pits + pit);
  const row = (side: Side) => {
    const below = side === turn ? 1 : -1;
    return (
      <g key={side}>
        {slotsOf(side).map((slot, pit) => (
          <g key={slot} transform={`translate(${(pit - (pits - 1) / 2) * pitch * below * direction})`}>
            <circle cy={below * 15} r="13" />
            <text y={below * 15}>{cells[slot] === "0" ? "" : cells[slot]}</text>
            <text y={below * 41} class="label">
              {labelOf(labelStyle(rules), pits, slot)}
            </text>
          </g>
        ))}
        <rect x={end * below * direction - 14} y="-28" width="28" height="56" rx="13" />
        <text x={end * below * direction}>{cells[storeSlot(pits, side)]}</text>
      </g>
    );
  };
  const description = sides.map((side) =>
    t("page.puzzles.row", {
      name: t(`side.${side}`),
      counts: slotsOf(side)
        .map((slot) => cells[slot])
        .join(", "),
      store: board[side].store,
    }),
  );
  return (
    <svg class="diagram" viewBox={`${-half - 1} -49 ${2 * half + 2} 98`} role="img" aria-label={description.join(" ")}>
      <rect x={-half} y="-33" width={2 * half} height="66" rx="18" />
      {[opponent(turn), turn].map(row)}
      <path d="M-9 0H9M4-4 9 0 4 4" transform={`translate(${end * direction} 41) scale(${direction} 1)`} />
    </svg>
  );
}
