import type { BoardCounts } from "../api/types";
import { defaultOptionsOf, presetOf } from "../app/catalogue";
import { fourRowPits, letterOf, rowPits, sides } from "../board/slots";

/** Where the seeds of a pit lie, as offsets from its middle. */
const heap = [
  [-1.7, -1.5],
  [1.8, -1.2],
  [-1.3, 1.9],
  [1.9, 1.8],
] as const;

/** A game's board as people know it. */
export function GamePicture({ game }: { game: string }) {
  const preset = presetOf(game);
  return (
    <svg class="game-picture" data-game={game} viewBox="-50 -23 100 47" aria-hidden="true">
      {preset?.fourRows ? <FourRows start={preset.start} /> : <TwoRows game={game} />}
    </svg>
  );
}

function FourRows({ start }: { start: BoardCounts }) {
  const half = sides.map((side, number) =>
    start[side].pits.map((seeds, pit) => {
      const out = number ? -1 : 1;
      const isHouse = letterOf(fourRowPits, number * fourRowPits + pit) === start[side].house;
      const [x, y] = [out * ((pit % rowPits) - 3.5) * 11.2, out * (5.6 + Math.floor(pit / rowPits) * 9.9)];
      return (
        <g key={`${side}${pit}`} transform={`translate(${x} ${y})`}>
          <rect class="hollow" x="-4.6" y="-4.4" width="9.2" height="8.8" rx={isHouse ? 0.8 : 4.4} />
          {[heap[0], heap[3], heap[1], heap[2]].slice(0, seeds).map(([dx, dy], seed) => (
            <circle key={seed} cx={dx * (isHouse ? 1 : 0.7)} cy={dy * (isHouse ? 1 : 0.7)} r="1.55" />
          ))}
        </g>
      );
    }),
  );
  return (
    <>
      <rect class="edge" x="-47" y="-20" width="94" height="44" rx="5" />
      <rect class="wood" x="-47" y="-22" width="94" height="44" rx="5" />
      <path d="M-47 0H47" />
      {half}
    </>
  );
}

/** Congkak's board is a boat. */
const boat = "M-50 0C-47-13-36-17-24-17H24C36-17 47-13 50 0C47 13 36 17 24 17H-24C-36 17-47 13-50 0Z";

/** The games of Central Asia have long pits, and their stores between the rows. */
function TwoRows({ game }: { game: string }) {
  const options = defaultOptionsOf(game);
  const [pits, seeds] = [Number(options.pits), Number(options.seeds)];
  const long = options.capture === "even";
  const stores = options.store === "sown";
  const isBoat = game === "congkak";
  const pitch = (isBoat ? 66 : stores ? 68 : 88) / pits;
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
          <circle
            key={seed}
            class={`stone-${(index + seed) % 4}`}
            cx={dx}
            cy={dy}
            r={long ? 1.2 : isBoat ? 1.4 : 1.75}
          />
        ))}
      </g>
    );
  };
  const rows = [-1, 1].flatMap((row) =>
    Array.from({ length: pits }, (_, index) =>
      pit((index - (pits - 1) / 2) * pitch, row * (long ? 12 : isBoat ? 6.5 : 8), index + (row + 1) * pits + row + 1),
    ),
  );
  if (isBoat) {
    return (
      <>
        <path class="edge" d={boat} transform="translate(0 2)" />
        <path class="wood" d={boat} />
        {rows}
        {[-46, 33.5].map((x) => (
          <rect key={x} class="hollow" x={x} y="-6.25" width="12.5" height="12.5" rx="6.25" />
        ))}
      </>
    );
  }
  const height = long ? 43 : 35;
  return (
    <>
      <rect class="edge" x="-49" y={2 - height / 2} width="98" height={height} rx={long ? 6 : stores ? 13 : 9} />
      <rect class="wood" x="-49" y={-height / 2} width="98" height={height} rx={long ? 6 : stores ? 13 : 9} />
      {!long && !stores && <path d="M-49 0H49" />}
      {rows}
      {stores &&
        [-46, 35.5].map((x) => <rect key={x} class="hollow" x={x} y="-13" width="10.5" height="26" rx="5.25" />)}
      {long && [-43, 2].map((x) => <rect key={x} class="hollow" x={x} y="-3" width="41" height="6" rx="3" />)}
    </>
  );
}
