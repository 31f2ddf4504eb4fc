import { claimsIn } from "../api/notation";
import type { BoardCounts } from "../api/types";

/** A board in miniature: the seeds of each pit are drawn as one dot, whose size shows their number. */
export function Thumbnail({ board }: { board: BoardCounts }) {
  const pits = board.south.pits.length;
  const pitch = 66 / Math.max(pits, 5);
  const radius = pitch * 0.44;
  const bowl = (x: number, y: number, seeds: number | "claimed", stretch = 0) => (
    <g key={`${x} ${y}`}>
      <rect
        class="hollow"
        x={x - radius}
        y={y - radius - stretch}
        width={2 * radius}
        height={2 * (radius + stretch)}
        rx={radius}
      />
      {seeds === "claimed" ? (
        <path d={`M${x} ${y}m-1.8-1.8 3.6 3.6m0-3.6-3.6 3.6`} />
      ) : (
        <circle cx={x} cy={y} r={radius * 0.8 * Math.min(1, Math.sqrt(seeds / (stretch ? 25 : 9)))} />
      )}
    </g>
  );
  const claimed = claimsIn(board);
  const held = (slot: number, seeds: number) => (claimed.includes(slot) ? "claimed" : seeds);
  const along = (pit: number) => (pit - (pits - 1) / 2) * pitch;
  return (
    <svg class="thumbnail" viewBox="-50 -19 100 38" aria-hidden="true">
      <rect x="-50" y="-19" width="100" height="38" rx="11" />
      {board.south.pits.map((seeds, pit) => bowl(along(pit), 7.5, held(pit, seeds)))}
      {board.north.pits.map((seeds, pit) => bowl(-along(pit), -7.5, held(pits + pit, seeds)))}
      {bowl(40.5, 0, board.south.store, 7.5)}
      {bowl(-40.5, 0, board.north.store, 7.5)}
    </svg>
  );
}
