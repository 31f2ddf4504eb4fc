import type { BoardCounts } from "../api/types";

/** A board in miniature: each pit is a hollow, and its seeds are one dot that grows with them. */
export function Thumbnail({ board }: { board: BoardCounts }) {
  const pits = board.south.pits.length;
  const pitch = 66 / Math.max(pits, 5);
  const radius = pitch * 0.44;
  const hollow = (x: number, y: number, seeds: number, stretch = 0) => (
    <g key={`${x} ${y}`}>
      <rect
        class="hollow"
        x={x - radius}
        y={y - radius - stretch}
        width={2 * radius}
        height={2 * (radius + stretch)}
        rx={radius}
      />
      <circle cx={x} cy={y} r={radius * 0.8 * Math.min(1, Math.sqrt(seeds / (stretch ? 25 : 9)))} />
    </g>
  );
  const along = (pit: number) => (pit - (pits - 1) / 2) * pitch;
  return (
    <svg class="thumbnail" viewBox="-50 -19 100 38" aria-hidden="true">
      <rect x="-50" y="-19" width="100" height="38" rx="11" />
      {board.south.pits.map((seeds, pit) => hollow(along(pit), 7.5, seeds))}
      {board.north.pits.map((seeds, pit) => hollow(-along(pit), -7.5, seeds))}
      {hollow(40.5, 0, board.south.store, 7.5)}
      {hollow(-40.5, 0, board.north.store, 7.5)}
    </svg>
  );
}
