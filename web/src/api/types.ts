// The shapes of docs/reference/http-api.md.
import type { Side } from "../board/slots";

export type BoardCounts = Record<Side, { pits: number[]; store: number; claimed?: Spot }>;

/** A pit's letter, or a side for that side's store. */
export type Spot = string;

export interface Preview {
  illegal: string;
  lands: Spot;
  captures: Spot[];
  takes: number;
  extra: boolean;
  claims?: boolean;
  text: string;
}

export interface MoveEvent {
  kind: string;
  at: Spot;
  seeds: number;
  drops?: Spot[];
  to?: Side;
}

export interface Step {
  move: string;
  side: Side;
  before: BoardCounts;
  events: MoveEvent[];
  cues: { kind: string; event: number; text: string }[];
}

export interface Outcome {
  ending: string;
  winner: Side | "draw" | "";
}

export interface View extends Outcome {
  rules: string;
  position: string;
  board: BoardCounts;
  turn: Side;
  legal: string;
  previews: Record<string, Preview>;
  threats: { pit: Spot; seeds: number }[];
  decided: Side | "";
  last: Step | null;
  notation?: string[];
}

export interface Seat {
  player: string;
  name: string;
}

export type Seats = Record<Side, Seat>;

interface Saved extends Seats {
  id: string;
  revision: number;
  updated: string;
  rules: string;
  origin: "" | "imported" | "analysis" | "friend";
}

export interface Control {
  seconds: number;
  increment: number;
}

export type Proposal = "draw" | "agree" | "takeback" | "rematch";

export interface Live {
  you: Side | "";
  waiting: boolean;
  present: Side[];
  clock: (Control & Record<Side, number> & { running: Side | "" }) | null;
  offer: { kind: Proposal | ""; by: Side | "" };
  rematch: string;
  link: string;
}

export interface Game extends Saved {
  live?: Live;
  invitation?: string;
  start: string;
  moves: string;
  canUndo: boolean;
  canRedo: boolean;
  copyOnUndo: boolean;
  copyOnChange: boolean;
  resigner: Side;
  computerToMove: boolean;
  shuffled: boolean;
  view: View;
}

export interface ListedGame extends Saved, Outcome {
  moveCount: number;
  date: string;
  caption: string;
  board: BoardCounts;
}

export interface GameList {
  total: number;
  next: string;
  games: ListedGame[];
}

export interface Setup extends Seats {
  rules: string;
  first: Side | "random";
  shuffled: boolean;
}

export interface NewGame extends Partial<Setup> {
  seeds?: string;
  position?: string;
  rematch?: string;
  clock?: Control;
}

export type Options = Record<string, string>;

export interface Catalogue {
  language: string;
  languages: string[];
  games: { name: string; options: Options }[];
  options: { name: string; values: string[] }[];
  levels: string[];
  role: "owner" | "visitor" | "guest";
  friends: boolean;
  limits: { name: number; totalSeeds: number };
}

export interface RulesSummary {
  rules: string;
  summary: string[];
  tagline: string;
  tips: Lesson["tips"];
}

export interface LevelResults {
  level: string;
  wins: number;
  draws: number;
  losses: number;
}

export interface Reading {
  layout: string;
  numbering: string;
  start: string;
  moves: string;
  board: BoardCounts;
}

export interface Player {
  key: string;
  name: string;
  games: number;
}

export interface Profile {
  name: string;
  results: { game: string; side: Side; wins: number; draws: number; losses: number; open: number }[];
  mistakes: { number: number; loss: number; exact: boolean; game: ListedGame; moves: string; before: BoardCounts }[];
}

export interface LessonStep {
  title: string;
  position: string;
  text: string;
  answers: string[];
  success: string;
  hint: string;
}

export interface Lesson {
  game: string;
  rules: string;
  steps: LessonStep[];
  tips: { title: string; text: string }[];
}

export interface Fault {
  code: string;
  values: Record<string, string>;
  message: string;
  game?: Game;
}

export interface Choice {
  type: "move";
  move: string;
  text: string;
}

export type Thought = { type: "waiting" } | { type: "progress"; fraction: number } | Choice;
