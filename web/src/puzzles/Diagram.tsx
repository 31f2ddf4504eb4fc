import { cellsIn, hasFourRows, marksIn } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { plural, t } from "../app/texts";
import { fourRowPits, labelOf, letterOf, opponent, rowPits, type Side, sides, storeSlot } from "../board/slots";
import { labelStyle } from "../table/boardState";
import { describeTwoRows } from "../table/descriptions";
import { isClockwise } from "../table/direction";

const pitch = 30;

type Pictured = Pick<Puzzle, "board" | "turn" | "rules">;

/** A board drawn with numbers, as a book prints it, with the player's side at the bottom. */
export const Diagram = ({ puzzle }: { puzzle: Pictured }) =>
  hasFourRows(puzzle.board) ? <FourRows {...puzzle} /> : <TwoRows {...puzzle} />;

/** A house that is owned is square, a blocked pit has a dashed edge, and the reserves are at the right. */
function FourRows({ board, turn }: Pictured) {
  const { houses, blocked } = marksIn(board);
  const half = (side: Side) => {
    const [below, first] = [side === turn ? 1 : -1, sides.indexOf(side) * fourRowPits];
    const { pits, reserve } = board[side];
    return (
      <g key={side}>
        {pits.map((seeds, pit) => {
          const [slot, column, row] = [first + pit, pit % rowPits, Math.floor(pit / rowPits)];
          const [x, y] = [(column - (rowPits - 1) / 2) * pitch * below, (17 + row * 28) * below];
          return (
            <g key={slot}>
              <rect
                x={x - 13}
                y={y - 13}
                width="26"
                height="26"
                rx={houses.includes(slot) ? 2 : 13}
                stroke-dasharray={blocked.includes(slot) ? "3 2" : undefined}
              />
              <text x={x} y={y}>
                {seeds || ""}
              </text>
              {row === 0 && (
                <text x={x} y={below * 70} class="label">
                  {column + 1}
                </text>
              )}
              {column === 0 && (
                <text x="-132" y={y} class="label">
                  {letterOf(fourRowPits, slot).charAt(0)}
                </text>
              )}
            </g>
          );
        })}
        {reserve && (
          <text x="139" y={below * 31}>
            +{reserve}
          </text>
        )}
      </g>
    );
  };
  const description = sides.flatMap((side) => {
    const [name, { pits, reserve, house, blocked }] = [t(`side.${side}`), board[side]];
    return [
      describeTwoRows(name, pits),
      reserve && t("page.reserve.named", { name, seeds: plural("page.seeds", reserve) }),
      house && `${house}: ${t("page.pit.house")}.`,
      blocked && `${blocked}: ${t("page.pit.blocked")}.`,
    ].filter(Boolean);
  });
  return (
    <svg class="diagram" viewBox="-140 -78 296 156" role="img" aria-label={description.join(" ")}>
      <rect x="-123" y="-62" width="246" height="124" rx="12" />
      <path d="M-123 0H123" />
      {[opponent(turn), turn].map(half)}
    </svg>
  );
}

function TwoRows({ board, turn, rules }: Pictured) {
  const [pits, cells] = [board.south.pits.length, cellsIn(board)];
  const direction = isClockwise(rules) ? -1 : 1;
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
            {cells[slot] === "C" ? (
              <path d={`M-9 ${below * 15 - 9}l18 18m0-18-18 18`} />
            ) : (
              <text y={below * 15}>{cells[slot] === "0" ? "" : cells[slot]}</text>
            )}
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
