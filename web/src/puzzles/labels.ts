import { type Move, slotOfLetter, splitMoves } from "../api/moves";
import type { Puzzle } from "../api/puzzles";
import { catalogue } from "../app/catalogue";
import { gameName } from "../app/names";
import { t, textFor } from "../app/texts";
import { labelOf } from "../board/slots";
import { labelStyle } from "../table/boardState";
import { roundsOf } from "../table/rounds";

export const rulesName = (rules: string) =>
  catalogue.value.games.some(({ name }) => name === rules) ? gameName(rules) : rules;

export const taskOf = ({ goal, turn }: Puzzle) => textFor(`puzzles.goal.${goal}`, { name: t(`side.${turn}`) });

export const themeName = (theme: string) => textFor(`puzzles.theme.${theme}`);

export const difficultyName = (difficulty: string) => textFor(`page.puzzles.difficulty.${difficulty}`);

/** What the board calls the pit of a move. */
export function pitLabel({ rules, board }: Puzzle, move: Move) {
  const pits = board.south.pits.length;
  return labelOf(labelStyle(rules), pits, slotOfLetter(pits, move));
}

/** The solution, with the replies in brackets. */
export function solutionOf(puzzle: Puzzle): string {
  const moves = splitMoves(puzzle.line);
  return roundsOf(moves)
    .flatMap(({ south, north }) => [south, north])
    .filter((turn) => turn.length > 0)
    .map((turn) => turn.map((index) => pitLabel(puzzle, moves[index] ?? "")).join(" "))
    .map((turn, index) => (index % 2 ? `(${turn})` : turn))
    .join(" ");
}

/** The themes and the rating, which would give the solution away. */
export const describeThemesAndRating = ({ themes, rating }: Puzzle) =>
  [...themes.map(themeName), t("page.puzzle.rating", { rating })].join(" · ");
