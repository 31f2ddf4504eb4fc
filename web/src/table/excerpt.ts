const block = 200;

/**
 * Says which moves, counted from 1, a list shows when it is at one of them. Thousands of buttons would
 * make every step slow, so a long game shows a few hundred; going to one near the edge brings more.
 */
export function excerptAt(current: number): (move: number) => boolean {
  const here = Math.floor(current / block);
  return (move) => Math.abs(Math.floor(move / block) - here) <= 1;
}
