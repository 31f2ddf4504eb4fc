const block = 200;

/**
 * Tells which moves, counted from 1, a list renders around the current one. Thousands of buttons would
 * make every step slow, so a long game shows a few hundred; going to one near the edge brings more.
 */
export function visibleMovesAround(current: number): (move: number) => boolean {
  const here = Math.floor(current / block);
  return (move) => Math.abs(Math.floor(move / block) - here) <= 1;
}
