import { type Move, sideOf, slotOfLetter, splitMoves } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { catalogue } from "../app/catalogue";
import { gameName } from "../app/names";
import { t, textFor } from "../app/texts";
import { labelOf } from "../board/slots";
import { labelStyle } from "../table/boardState";

export const rulesName = (rules: string) =>
  catalogue.value.games.some(({ name }) => name === rules) ? gameName(rules) : rules;

/** What the player can count on, in a sentence that follows the task. */
export const ruleOf = ({ goal, claim, turns }: Puzzle) =>
  textFor(`page.puzzle.find.${claim ? "claim" : goal === "win" && turns ? "win-in" : goal}`);

export const proofOf = ({ proof }: Puzzle) => textFor(`puzzles.proof.${proof}`);

export const themeName = (theme: string) => textFor(`puzzles.theme.${theme}`);

export const difficultyName = (difficulty: string) => textFor(`page.puzzles.difficulty.${difficulty}`);

/** What the board calls a pit or a move. A four-row move is more than its pit, and is written whole. */
export function pitLabel({ rules, board }: Pick<Puzzle, "rules" | "board">, move: Move) {
  if (hasFourRows(board)) return move;
  const pits = board.south.pits.length;
  return labelOf(labelStyle(rules), pits, slotOfLetter(pits, move));
}

/** Tells the player to play a move, or that it was played in their game. */
export function sayMove(puzzle: Puzzle, sentence: "hint" | "played", move: Move) {
  return hasFourRows(puzzle.board)
    ? t(`page.puzzle.${sentence}Move`, { move })
    : t(`page.puzzle.${sentence}`, { pit: pitLabel(puzzle, move) });
}

/** A reason's words, with the pits named as the puzzle's board labels them. */
export const reasonOf = (puzzle: Puzzle, reason = puzzle.reason) =>
  reason?.template.replace(/\{([\w>]+)\}/g, (_, pit: string) => pitLabel(puzzle, pit)) ?? "";

/** The solution, followed by the moves that show its point. */
export const wholeLine = ({ line, continuation }: Puzzle) => [...splitMoves(line), ...splitMoves(continuation)];

/** The moves from `from` up to `to` of the whole line, in the game's notation, with the replies in brackets. */
function writeMoves(puzzle: Puzzle, from: number, to?: number): string {
  const moves = wholeLine(puzzle).slice(from, to);
  const notation = labelStyle(puzzle.rules) === "side" ? puzzle.notation : undefined;
  const isReply = (move?: Move) => move !== undefined && sideOf(move) !== puzzle.turn;
  return moves
    .map((move, index) => {
      const text = notation?.[from + index] ?? pitLabel(puzzle, move);
      if (!isReply(move)) return text;
      return `${isReply(moves[index - 1]) ? "" : "["}${text}${isReply(moves[index + 1]) ? "" : "]"}`;
    })
    .join(" ");
}

export const solutionOf = (puzzle: Puzzle) => writeMoves(puzzle, 0, splitMoves(puzzle.line).length);

export const continuationOf = (puzzle: Puzzle) => writeMoves(puzzle, splitMoves(puzzle.line).length);

/** The themes and the rating, which would give the solution away. */
export const describeThemesAndRating = ({ themes, rating }: Puzzle) =>
  [...themes.map(themeName), t("page.puzzle.rating", { rating })].join(" · ");
