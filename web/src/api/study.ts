// The shapes of the routes that study a game, and of game files.
import type { Side } from "../board/slots";

/** A final difference of the stores. */
export interface Value {
  seeds: number;
  certainty: "exact" | "bounds" | "estimate";
  lower: number;
  upper: number;
}

export interface Analysis {
  type: "analysis";
  done: boolean;
  turn: Side;
  depth: number;
  value: Value;
  best: string;
  chain: string;
  line: string;
  moves: { move: string; value: Value }[];
}

export interface Hint {
  move: string;
  chain: string;
  text: string;
}

export type Verdict = "best" | "inaccuracy" | "mistake" | "blunder";

export interface JudgedMove {
  move: string;
  side: Side;
  verdict: Verdict;
  loss: number;
  exact: boolean;
  forced: boolean;
  best: string;
  line: string;
  losses: Record<string, number>;
  text: string;
}

export type Performance = Record<"accuracy" | "choices" | "loss" | "inaccuracies" | "mistakes" | "blunders", number>;

export interface Review extends Record<Side, Performance> {
  type: "review";
  exact: boolean;
  advantage: Value[];
  moves: JudgedMove[];
  turningPoint: number;
  ogn: string;
}

export interface Line {
  comment: string;
  moves: { move: string; comment: string; clock?: number; variations: Line[] }[];
}

export interface Notes {
  /** False for a game that the caller has only watched. */
  own: boolean;
  revision: number;
  title: string;
  tags: { name: string; value: string }[];
  line: Line;
}

export interface Imported {
  imported: number;
  duplicates: number;
  updated?: number;
  archive?: boolean;
  failed: number;
  held: number;
  /** For a file of progress, the puzzles that it changed. */
  puzzles?: number;
  questions: ("rules" | "layout" | "numbering")[];
  games: string[];
  problems: { game: number; kind: string; message: string }[];
}
