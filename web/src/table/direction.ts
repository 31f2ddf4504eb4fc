import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { gameOf } from "../api/notation";
import { isFourRows } from "../app/catalogue";
import { settings } from "../app/settings";

/** Whether a game's board is mirrored. A four-row board never is, since its moves go either way. */
export function isClockwise(rules: string): boolean {
  const { direction } = settings.value;
  return !isFourRows(rules) && (direction === "auto" ? gameOf(rules) === "congkak" : direction === "clockwise");
}

/** The rules of the board on the screen, whose direction the things round it follow. */
export const rulesOnBoard = signal("");

/** `isClockwise`, for the screen's own board. */
export function useClockwise(rules: string): boolean {
  useLayoutEffect(() => {
    rulesOnBoard.value = rules;
  }, [rules]);
  return isClockwise(rules);
}
