// How far the player has got in the open puzzle. It is held in sessionStorage, so that a reload does not lose it.
import type { Puzzle } from "../api/puzzles";

interface OpenAttempt {
  played: number;
  failed: boolean;
}

const key = "sower.attempt.1";

const idOf = ({ rules, position, line }: Puzzle) => `${rules} ${position} ${line}`;

export function readOpenAttempt(puzzle: Puzzle): OpenAttempt | undefined {
  try {
    const stored = JSON.parse(sessionStorage.getItem(key) ?? "null");
    return stored?.id === idOf(puzzle) ? stored : undefined;
  } catch {
    return undefined; // storage is denied
  }
}

/** With no attempt, it forgets the stored one. */
export function storeOpenAttempt(puzzle: Puzzle, attempt?: OpenAttempt) {
  try {
    if (attempt) sessionStorage.setItem(key, JSON.stringify({ id: idOf(puzzle), ...attempt }));
    else sessionStorage.removeItem(key);
  } catch {
    // The attempt still goes on for as long as the page stays open.
  }
}
