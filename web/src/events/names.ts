// The page's names for an event's types, and its words for what they hold.
import type { Schemas } from "../api/routes";
import { everydayName } from "../app/names";
import { formatNumber, plural, t } from "../app/texts";

export type Tournament = Schemas["events.View"];
export type Summary = Schemas["events.Summary"];
export type Setup = Schemas["events.Setup"];
export type Player = Schemas["events.Player"];
export type Board = Schemas["events.BoardView"];
export type Result = Board["result"];
export type Outcome = Schemas["pairing.Outcome"];
export type Step = Schemas["events.StepRequest"];
export type Entrant = Schemas["pairing.Entrant"];

/** An event, with its players by ID. */
export type Shown = Tournament & { player(id: number): Player };

export function withPlayers(event: Tournament): Shown {
  const byId = new Map(event.players.map((player) => [player.id, player]));
  return { ...event, player: (id) => byId.get(id) as Player };
}

/** 2½, as on a wall chart. Sonneborn-Berger has quarters too. */
export function formatPoints(points: number) {
  const fraction = ["", "¼", "½", "¾"][(points % 1) * 4] ?? "";
  return `${points >= 1 || !fraction ? formatNumber(Math.floor(points)) : ""}${fraction}`;
}

/** What South and North get. */
export const marksOf = (result: Result): [string, string] =>
  (
    ({
      south: ["1", "0"],
      draw: ["½", "½"],
      north: ["0", "1"],
      "north-absent": ["+", "−"],
      "south-absent": ["−", "+"],
      "both-absent": ["−", "−"],
      "": ["", ""],
    }) satisfies Record<Result, [string, string]>
  )[result];

export const byeMark = (outcome: Outcome) => (outcome === "half-bye" ? "½" : "1");

export const byeOutcomes = ["bye", "half-bye", "absent"] as const;

export const byeName = (outcome: string) =>
  t(`event.bye.${outcome === "absent" || outcome === "half-bye" ? outcome : "bye"}`);

/** Why a player has no board in a round. */
export const describeBye = ({ outcome, reason }: Schemas["events.Bye"]) =>
  reason ? t(`event.reason.${reason}`) : byeName(outcome);

/** The result of a board, with the score of its match. */
export function describeResult({ result, games, score: [south = 0, north = 0] }: Board) {
  const match = games.some(Boolean) && `${formatPoints(south)} : ${formatPoints(north)}`;
  return result ? `${marksOf(result).join(" : ")}${match ? ` (${match})` : ""}` : match ? `(${match})` : "";
}

export const describeEntrant = ({ rating, club, group, sex }: Entrant) =>
  [rating, club, group, sex && t(`event.sex.${sex}`)].filter(Boolean).join(" · ");

export const categoryName = ({ group, sex }: Schemas["events.Category"]) =>
  [group, sex && t(`event.category.${sex}`)].filter(Boolean).join(" · ");

export const describeProgress = ({ paired, planned, finished }: Summary) =>
  t(finished ? "event.finished" : paired ? "event.progress" : "event.notBegun", { round: paired, rounds: planned });

export const describeEvent = (event: Summary) =>
  [
    everydayName(event.setup.rules),
    event.setup.online && t("event.online"),
    plural("event.entered", event.entered),
    describeProgress(event),
  ]
    .filter(Boolean)
    .join(" · ");

/** Warns of a Swiss that is likely to run out of opponents. */
export const roundsWarning = (setup: Pick<Setup, "system" | "rounds">, players: number, safe: number) =>
  setup.system === "swiss" && players > 1 && setup.rounds > safe
    ? t("event.tooFew", { players, rounds: setup.rounds, safe })
    : "";
