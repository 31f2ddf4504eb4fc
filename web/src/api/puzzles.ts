// The page's names for the types of the routes for puzzles and for the explorer.
import type { Schemas } from "./routes";

export type Puzzle = Schemas["puzzles.Sheet"];
export type Puzzles = Schemas["training.Puzzles"];
export type Tally = Schemas["puzzles.Tally"];
export type Practice = Schemas["training.Practice"];
export type Rated = Schemas["training.Rated"];
export type Mistakes = Schemas["training.Mistakes"];
export type ExploredMove = Schemas["study.ExploredMove"];
export type Exploration = Schemas["study.Exploration"];
