// A text that is pasted or dropped may be a board, or bare numbered moves, and not a game file.
import { ApiError, hasErrorCode, post } from "../api/client";
import type { Reading } from "../api/types";
import { catalogue } from "../app/catalogue";

export const maxBoardTextLength = 10_000;

/** The fewest numbers in a board of one of the named games. */
const fewestCounts = 10;

const countNumbers = (text: string) => (text.match(/\d+/g) ?? []).length;

/** What a text may be, and the rules that it was read under. */
export interface Found {
  rules: string;
  readings: Reading[];
  /** Why a text that has enough numbers for a board is not one. */
  boardError?: string;
}

export const nothingFound: Found = { rules: "", readings: [] };

/** Reads a board under some rules or, if it names another game, under that game. */
export async function readBoard(rules: string, position: string): Promise<Found> {
  try {
    return await post("readings", { rules, position });
  } catch (error) {
    if (!hasErrorCode(error, "position-game")) throw error;
    return post("readings", { position });
  }
}

/** The boards that a text may be under some rules or, if it is only numbers, the games that they may be the moves of. */
async function readUnder(rules: string, text: string): Promise<Found> {
  const hasCounts = countNumbers(text) >= fewestCounts && !/^\s*1\.\s/m.test(text);
  const boards = await readBoard(rules, text).catch(
    (error): Found => ({
      rules,
      readings: [],
      boardError: hasCounts && error instanceof ApiError ? error.message : undefined,
    }),
  );
  if (/\p{L}|\d\.\s/u.test(text)) return boards;
  const moves = await post("readings", { rules, moves: text }).catch(() => nothingFound);
  return { ...boards, readings: [...boards.readings, ...moves.readings] };
}

/** Reads a text under the chosen rules. With none chosen, a board that does not fit the usual rules is tried under each game. */
export async function findReadings(text: string, chosen: string, usual: string): Promise<Found> {
  if (!text.trim() || text.length >= maxBoardTextLength || /\[\s*\p{L}+\s+"/u.test(text)) return nothingFound;
  const found = await readUnder(chosen || usual, text);
  if (chosen || found.readings.length > 0 || !/\d/.test(text)) return found;
  for (const { name } of catalogue.value.games) {
    const fitting = await readBoard(name, text).catch(() => undefined);
    if (fitting) return fitting;
  }
  return found;
}

export const hasBoard = ({ readings }: Found) => readings.some(({ moves }) => !moves);

/** Whether a text is one board and cannot be moves. A score sheet may fit a layout by chance, but has no long rows. */
export const isOnlyBoard = (found: Found, text: string) =>
  found.readings.length === 1 &&
  hasBoard(found) &&
  text.split("\n").some((line) => countNumbers(line) >= fewestCounts / 2);
