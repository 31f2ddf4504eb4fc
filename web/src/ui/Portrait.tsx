// The bots' pictures. Each has a background of its own, so that it looks the same in every theme.

/** A colour, and the outline that it fills in a square of 40. A colour that starts with "~" draws a line. */
type Shape = [colour: string, path: string];

const oval = (x: number, y: number, rx: number, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

/** Two ovals, one on each side of the middle. */
const pair = (apart: number, y: number, rx: number, ry = rx) =>
  oval(20 - apart, y, rx, ry) + oval(20 + apart, y, rx, ry);

const ink = "#2a2018";
const line = `~${ink}`;
const eyes = (apart: number, y: number): Shape => [ink, pair(apart, y, 1.6)];

// biome-ignore format: a picture to a line or two
const pictures: Record<string, [background: string, ...Shape[]]> = {
  bot1: ["#8fd0ea", ["#ffd93b", `${oval(20, 23, 12)}M17 13l-2-7 4 3 2-5 1 5 4-2-3 6`], eyes(5, 20), ["#f08022", "M16 24l4-2 4 2-4 5z"]],
  bot2: ["#8fcf8a", ["#fff", pair(5, 12, 3.5, 9) + oval(20, 26, 11, 10)], ["#f7a8b8", `${pair(5, 11, 1.5, 6)}M18 26h4l-2 3z`], eyes(5, 23), [line, "M17 31q2 1 3-2q1 3 3 2"]],
  bot3: ["#ffe9a8", ["#58b04a", pair(7, 14, 5.5) + oval(20, 24, 14, 10)], ["#fff", pair(7, 14, 3.5)], eyes(7, 14), [line, "M12 25q8 7 16 0"]],
  bot4: ["#bfe3a0", ["#8a5630", pair(13, 20, 4.5) + oval(20, 20, 12)], ["#f5d3a6", pair(13.5, 20, 2) + pair(4, 18, 5) + oval(20, 25, 8, 6)], eyes(4, 18), [line, "M16 25q4 4 8 0M19 22h2"]],
  bot5: ["#b9d9f5", ["#e09a4a", pair(9, 11, 4) + oval(20, 21, 11) + pair(7, 26, 7.5, 7)], ["#fff3df", pair(6, 27, 7, 5.5)], eyes(5, 18), ["#d9607a", pair(9.5, 10.5, 1.8) + oval(20, 23, 2, 1.5)], [line, "M17 27q3 2 3-2q0 4 3 2"]],
  bot6: ["#f7dcae", ["#86b552", oval(31, 19, 5) + oval(11, 28, 3, 4) + oval(23, 28, 3, 4)], ["#47763a", "M4 27q1-16 13-16t13 16z"], ["~#cfe3a0", "M14 16h6l2 4-2 4h-6l-2-4zM8 20h4m10 0h4"], [ink, oval(32, 18, 1.2)]],
  bot7: ["#a9dcd0", ["#ea7426", "M7 6l9 7h8l9-7 1 16-14 12L6 22z"], ["#fff", "M6 22q11-1 14 10q3-11 14-10L20 34z"], eyes(6, 19), [ink, `${oval(20, 32, 2.2, 1.8)}M9 10l4 3-4 3zM31 10l-4 3 4 3z`]],
  bot8: ["#52609c", ["#b98d5e", "M8 7l7 4h10l7-4v16a12 12 0 0 1-24 0z"], ["#fff6dd", pair(5.5, 19, 5.5)], [ink, pair(5.5, 19, 2.5)], ["#ffb627", "M17.5 23h5L20 29z"]],
  bot9: ["#fbd0c0", ["#8391a6", pair(10, 18, 7.5, 9)], ["#aab6c8", `${oval(20, 18, 9.5, 10)}M16.5 24h7v9a3.5 3.5 0 0 1-7 0z`], ["#fff", "M15 24l-3 7 4.5-4zM25 24l3 7-4.5-4z"], eyes(4.5, 17), [line, "M19 28h2m-2 3h2"]],
  bot10: ["#7a4fa3", ["#b8561c", "M20 3l5 4 7 1 1 7 4 5-4 5-1 7-7 1-5 4-5-4-7-1-1-7-4-5 4-5 1-7 7-1z"], ["#f9c455", pair(7, 12, 3) + oval(20, 21, 10)], eyes(4, 18), [ink, "M17.5 22h5L20 25z"], [line, "M16 27q4 1 4-3q0 4 4 3"]],
};

/** The picture of a bot. Other players have none. */
export function Portrait({ player }: { player: string }) {
  const [background, ...shapes] = pictures[player] ?? [];
  if (!background) return null;
  return (
    <svg class="portrait" viewBox="0 0 40 40" aria-hidden="true">
      <circle cx="20" cy="20" r="20" fill={background} />
      {shapes.map(([colour, path]) =>
        colour.startsWith("~") ? (
          <path key={path} d={path} fill="none" stroke={colour.slice(1)} stroke-linecap="round" />
        ) : (
          <path key={path} d={path} fill={colour} />
        ),
      )}
    </svg>
  );
}
