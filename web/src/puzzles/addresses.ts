// The addresses of the puzzles' screens, which hold all that a reload or a link needs.

import { ask, get, hasErrorCode } from "../api/client";
import { gameOf } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { route } from "../api/routes";
import { dayOf } from "../app/format";
import { notice } from "../app/notices";
import { addressOf, query } from "../app/router";
import { settings } from "../app/settings";
import { asSentence } from "../app/texts";

export const maxSetSize = 36;

export interface PuzzleSet {
  rules: string;
  positions: string[];
  title: string;
}

export const rulesInAddress = () =>
  query().get("rules") || settings.peek().puzzles || gameOf(settings.peek().setup.rules);

export const setInAddress = (): PuzzleSet => ({
  rules: rulesInAddress(),
  positions: [...new Set(query().get("set")?.split(",").filter(Boolean))],
  title: query().get("title") ?? "",
});

export const setAddress = (path: string, { rules, positions, title }: PuzzleSet, position?: string) =>
  addressOf(path, { rules, position, title, set: positions.join() });

/** The person's date, which decides the daily puzzle. */
export const today = () => dayOf(Date.now());

/** The puzzles at some positions. Those that Sower does not have are proven now, and left out if they are not puzzles. */
export async function fetchPuzzles(rules: string, positions: string[], abort: AbortSignal): Promise<Puzzle[]> {
  if (positions.length === 0) return [];
  const known = await get(route("puzzles", { rules, positions: positions.join() }), abort);
  if (known.warning) notice.value = asSentence(known.warning);
  const found: Puzzle[] = [];
  for (const position of positions) {
    try {
      found.push(
        known.puzzles.find((puzzle) => puzzle.position === position) ??
          (await ask("puzzle", { rules, position }, abort)),
      );
    } catch (error) {
      if (positions.length === 1 || !hasErrorCode(error, "not-a-puzzle")) throw error;
    }
  }
  return found;
}
