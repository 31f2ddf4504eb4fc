// What the position editor's fields hold. A cell is written as in a position string: a count, X for a claimed pit, C for
// a closed one or, with four rows, a count and then h for a house and x for a block.
import { effectiveOptions, hasBareBoard, isFourRows } from "../app/catalogue";

export type Mark = "claim" | "closed" | "house" | "blocked";

export const markLetters: Record<Mark, string> = { claim: "X", closed: "C", house: "H", blocked: "X" };

/** The letters that type each mark, with those that look the same on a Cyrillic keyboard. */
const typedMarks: Record<Mark, RegExp> = { claim: /[xх]/i, closed: /[cс]/i, house: /[hн]/i, blocked: /[xх]/i };

/** The marks that a position may have under some rules. */
export function marksUnder(rules: string): Mark[] {
  if (isFourRows(rules)) return hasBareBoard(rules) ? ["blocked"] : ["house", "blocked"];
  const { claim, relay = "no" } = effectiveOptions(rules);
  return claim === "yes" ? ["claim"] : relay === "no" ? [] : ["closed"];
}

/** Whether a mark takes the place of a count. The others follow one. */
export const replacesCount = (mark: Mark) => mark === "claim" || mark === "closed";

export const countIn = (cell: string) => Number.parseInt(cell, 10) || 0;

/** The cell that some typing means. */
export function cellOfText(text: string, marks: Mark[]): string {
  const typed = marks.filter((mark) => typedMarks[mark].test(text));
  const whole = typed.find(replacesCount);
  if (whole) return markLetters[whole];
  return (/\d{1,3}/.exec(text)?.[0] ?? "") + typed.map((mark) => markLetters[mark].toLowerCase()).join("");
}

/** Puts a mark on a cell, or takes a house or a block off again. */
export function toggleMark(cell: string, mark: Mark, marks: Mark[]): string {
  const isOn = !replacesCount(mark) && typedMarks[mark].test(cell);
  return cellOfText(isOn ? cell.replace(typedMarks[mark], "") : cell + markLetters[mark], marks);
}

/** A cell with another count. A house or a block stays while the pit has seeds. */
export const withCount = (cell: string, count: number) => count + (count > 0 ? cell.replace(/[^hx]/g, "") : "");

/** A cell as a position string has it, whatever is missing from the field. */
export const completeCell = (cell: string) => (/^[XC]$/.test(cell) ? cell : countIn(cell) + cell.replace(/\d/g, ""));
