// The shapes of the routes for puzzles and for the explorer.
import type { Side } from "../board/slots";
import type { Value } from "./study";
import type { BoardCounts, ListedGame } from "./types";

export interface Puzzle {
  rules: string;
  position: string;
  board: BoardCounts;
  turn: Side;
  goal: "win" | "draw" | "most";
  line: string;
  themes: string[];
  rating: number;
  wrong?: Record<string, { line: string; text: string }>[];
}

export interface Puzzles {
  puzzles: Puzzle[];
  warning: string;
}

export interface Tally {
  count: number;
  solved: number;
}

export interface Practice {
  rating: number;
  puzzles: Tally;
  themes: (Tally & { theme: string })[];
  own: Tally;
  dailySolved: boolean;
  due: number;
  waiting: number;
  next: { rules: string; position: string; played: string; game: string } | null;
  warning: string;
}

export interface Rated {
  rating: number;
  change: number;
}

export interface Mistakes {
  found: number;
  games: number;
  left: number;
}

export interface ExploredMove extends Record<"lower" | "upper" | "games" | "south" | "draws" | "north", number> {
  value?: number;
  certainty?: Value["certainty"];
}

export interface Exploration {
  moves: Record<string, ExploredMove>;
  games: (ListedGame & { at: string; move: string })[];
  warning: string;
}
