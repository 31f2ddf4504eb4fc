// The page's names for the API's types. docs/reference/http-api.md explains their fields.
import type { Side } from "../board/slots";
import type { Schemas } from "./routes";

export type BoardCounts = Schemas["analysis.Board"];

/** A pit's letter, or a side for that side's store. */
export type Spot = string;

export type Preview = Schemas["analysis.Preview"];
export type MoveEvent = Schemas["analysis.Event"];
export type Step = Schemas["analysis.Step"];
export type View = Schemas["analysis.View"];
export type Outcome = Pick<View, "ending" | "winner">;

export type Seat = Schemas["model.Seat"];
export type Seats = Pick<Game, Side>;
export type Control = Schemas["model.TimeControl"];
export type Proposal = Schemas["model.Proposal"];
export type Live = Schemas["game.LiveStatus"];
export type Game = Schemas["game.Snapshot"];
export type NewGame = Schemas["play.StartRequest"];
export type Setup = Seats & Required<Pick<NewGame, "rules" | "first" | "shuffled">> & Pick<NewGame, "match" | "swap">;
export type Match = Schemas["game.MatchStatus"];
export type Choice = Schemas["api.MoveLine"];

export type Inbox = Schemas["lobby.Inbox"];
export type InboxGame = Schemas["lobby.InboxGame"];
export type Seek = Schemas["lobby.Seek"];

export type ListedGame = Schemas["library.Summary"];
export type GameList = Schemas["library.Page"];
export type LevelResults = Schemas["model.Tally"];
export type Rating = Schemas["library.Rating"];
export type Player = Schemas["model.Player"];
export type Profile = Schemas["library.Profile"];

export type Catalogue = Schemas["reference.Catalogue"];
export type Options = Schemas["reference.Preset"]["options"];
export type RulesSummary = Schemas["reference.ExplainedRules"];
export type Reading = Schemas["reference.Reading"];
export type Course = Schemas["lessons.Course"];
export type LessonOutline = Schemas["lessons.Outline"];
export type Lesson = Schemas["lessons.Lesson"];
export type LessonStep = Schemas["lessons.Step"];

export type Fault = Schemas["api.Fault"];
