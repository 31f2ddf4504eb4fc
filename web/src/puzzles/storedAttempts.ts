// How far the player has got in each recent puzzle, and which puzzle each run is at. It is kept in localStorage, so
// that neither a reload nor another tab starts a puzzle again.
import type { Move } from "../api/moves";
import type { Puzzle, Rated } from "../api/puzzles";
import { LocalRecords } from "../app/localRecords";

export interface AttemptState {
  /** The moves of the solution that have been played. */
  played: string;
  /** A wrong move, a hint or the solution has been seen. */
  failed?: boolean;
  /** How many hints have been given for the move to find. */
  hints?: number;
  /** The wrong move that is being explained. */
  wrong?: Move;
  end?: "solved" | "shown";
  /** How many moves of the wrong move's line, or of the solution, are on the board. By default, up to its point. */
  step?: number;
  rated?: Rated;
}

export type PuzzleRef = Pick<Puzzle, "rules" | "position">;

const maxStoredAttempts = 200;

const attempts = new LocalRecords<{ state: AttemptState; time: number }>("sower.attempt.2");

export const attemptKey = ({ rules, position }: PuzzleRef) => attempts.keyOf(`${rules} ${position}`);

export const readAttempt = (puzzle: PuzzleRef) => attempts.get(attemptKey(puzzle))?.state;

/** With no state, it forgets the stored one. */
export const storeAttempt = (puzzle: PuzzleRef, state?: AttemptState) =>
  attempts.put(attemptKey(puzzle), state && { state, time: Date.now() });

export function forgetOldAttempts() {
  const latestFirst = attempts.all().sort((a, b) => b.time - a.time);
  for (const { key } of latestFirst.slice(maxStoredAttempts)) attempts.put(key);
}

/** The puzzle that each run last offered, by the run's game, mode and theme. */
export const storedRuns = new LocalRecords<PuzzleRef & { played: string; game: string }>("sower.run.1");
