import { countsIn, hasFourRows, marksIn } from "../api/notation";
import type { BoardCounts } from "../api/types";
import { isStore, ownerOf, rowPits, type Slot } from "../board/slots";

/** A board in miniature: the seeds of each pit are drawn as one dot, whose size shows their number. */
export function Thumbnail({ board }: { board: BoardCounts }) {
  const [pits, fourRows, { claimed, closed, houses }] = [board.south.pits.length, hasFourRows(board), marksIn(board)];
  const columns = fourRows ? rowPits : pits;
  const pitch = fourRows ? 9.2 : 66 / Math.max(pits, 5);
  const radius = fourRows ? 3.9 : pitch * 0.44;
  const bowl = (seeds: number, slot: Slot) => {
    const [store, pit, out] = [isStore(pits, slot), slot % pits, ownerOf(pits, slot) === "south" ? 1 : -1];
    if (store && fourRows && seeds === 0) return null;
    const x = out * (store ? (fourRows ? 43 : 40.5) : ((pit % columns) - (columns - 1) / 2) * pitch);
    const y = store ? 0 : out * (fourRows ? 4.7 + 8.4 * Math.floor(pit / columns) : 7.5);
    const stretch = store ? 7.5 : 0;
    return (
      <g key={slot}>
        {!closed.includes(slot) && (
          <rect
            class="hollow"
            x={x - radius}
            y={y - radius - stretch}
            width={2 * radius}
            height={2 * (radius + stretch)}
            rx={houses.includes(slot) ? 0.6 : radius}
          />
        )}
        {claimed.includes(slot) || closed.includes(slot) ? (
          <path class={closed.includes(slot) ? "closed" : undefined} d={`M${x} ${y}m-1.8-1.8 3.6 3.6m0-3.6-3.6 3.6`} />
        ) : (
          <circle cx={x} cy={y} r={radius * 0.8 * Math.min(1, Math.sqrt(seeds / (store ? 25 : 9)))} />
        )}
      </g>
    );
  };
  return (
    <svg class="thumbnail" viewBox="-50 -19 100 38" aria-hidden="true">
      <rect x="-50" y="-19" width="100" height="38" rx={fourRows ? 6 : 11} />
      {countsIn(board).map(bowl)}
    </svg>
  );
}
