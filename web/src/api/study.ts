// The page's names for the types of the routes that study a game, and of game files.
import type { Schemas } from "./routes";

/** A final difference of the stores. */
export type Value = Schemas["analysis.Value"];
export type Analysis = Schemas["api.AnalysisLine"];
export type Hint = Schemas["analysis.Hint"];
export type Verdict = Schemas["analysis.Verdict"];
export type JudgedMove = Schemas["analysis.Judgement"];
export type Performance = Schemas["analysis.Performance"];
export type Review = Schemas["library.Review"];
export type HabitReport = Schemas["habits.Report"];
export type Habit = Schemas["habits.Habit"];
export type Notes = Schemas["library.Notes"];
export type Line = Notes["line"];
export type Imported = Schemas["archive.Imported"];
export type Reason = Schemas["reasons.Reason"];
