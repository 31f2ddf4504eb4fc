import { defaultOptionsOf } from "../app/catalogue";

/** Where the seeds of a pit lie, as offsets from its middle. */
const heap = [
  [-1.7, -1.5],
  [1.8, -1.2],
  [-1.3, 1.9],
  [1.9, 1.8],
] as const;

/** A game's board as people know it: the games of Central Asia have long pits, and their stores between the rows. */
export function GamePicture({ game }: { game: string }) {
  const options = defaultOptionsOf(game);
  const [pits, seeds] = [Number(options.pits), Number(options.seeds)];
  const long = options.capture === "even";
  const stores = options.store === "sown";
  const pitch = (stores ? 68 : 88) / pits;
  const pit = (x: number, y: number, index: number) => {
    const radius = Math.min(pitch * 0.44, 6.3);
    const offsets = long
      ? Array.from({ length: seeds }, (_, seed) => [
          seed % 2 ? 1.35 : -1.35,
          (Math.floor(seed / 2) - seeds / 4 + 0.25) * 2.3,
        ])
      : heap;
    const reach = long ? 7 : radius;
    return (
      <g key={index} transform={`translate(${x} ${y})`}>
        <rect
          class="hollow"
          x={-radius}
          y={-reach}
          width={2 * radius}
          height={2 * reach}
          rx={Math.min(radius, 4 + (long ? 0 : radius))}
        />
        {offsets.map(([dx, dy], seed) => (
          <circle key={seed} class={`stone-${(index + seed) % 4}`} cx={dx} cy={dy} r={long ? 1.2 : 1.75} />
        ))}
      </g>
    );
  };
  const rows = [-1, 1].flatMap((row) =>
    Array.from({ length: pits }, (_, index) =>
      pit((index - (pits - 1) / 2) * pitch, row * (long ? 12 : 8), index + (row + 1) * pits + row + 1),
    ),
  );
  const height = long ? 43 : 35;
  return (
    <svg class="game-picture" data-game={game} viewBox="-50 -23 100 47" aria-hidden="true">
      <rect class="edge" x="-49" y={2 - height / 2} width="98" height={height} rx={long ? 6 : stores ? 13 : 9} />
      <rect class="wood" x="-49" y={-height / 2} width="98" height={height} rx={long ? 6 : stores ? 13 : 9} />
      {!long && !stores && <path d="M-49 0H49" />}
      {rows}
      {stores &&
        [-46, 35.5].map((x) => <rect key={x} class="hollow" x={x} y="-13" width="10.5" height="26" rx="5.25" />)}
      {long && [-43, 2].map((x) => <rect key={x} class="hollow" x={x} y="-3" width="41" height="6" rx="3" />)}
    </svg>
  );
}
