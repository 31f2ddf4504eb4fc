// The page's names for a club's types, and its words for what they hold.
import { splitMoves } from "../api/moves";
import type { Schemas } from "../api/routes";
import { dayOf, formatDay } from "../app/format";
import { everydayName } from "../app/names";
import { t } from "../app/texts";
import { today } from "../puzzles/addresses";
import { pitLabel } from "../puzzles/labels";

export type Club = Schemas["clubs.Club"];
export type Member = Schemas["clubs.Member"];
export type Card = Schemas["clubs.Card"];
export type Heading = Pick<Given, "id" | "title" | "kind" | "rules" | "due" | "total">;
export type Given = Schemas["clubs.Given"];
export type Task = Schemas["clubs.Task"];
export type Sheet = Schemas["clubs.Sheet"];
export type Report = Schemas["clubs.Report"];
export type MemberGame = Schemas["clubs.Game"];

export const inDays = (days: number) => dayOf(Date.now() + days * 24 * 3600_000);

export const describeHeading = ({ kind, rules, due }: Heading) =>
  [t(`club.kind.${kind}`), kind !== "mistakes" && everydayName(rules), t("club.due", { date: formatDay(due) })]
    .filter(Boolean)
    .join(" · ");

/** A date is a day where the reader is, so this is judged here and not on the host. */
export function describeProgress({ due, total }: Heading, { done, finished }: Pick<Given, "done" | "finished">) {
  if (finished) return t(dayOf(finished) > due ? "club.done.late" : "club.done");
  return t(today() > due ? "club.overdue" : "club.progress", { done, total });
}

export const describeMoves = (task: Pick<Task, "rules" | "board">, moves: string) =>
  splitMoves(moves)
    .map((move) => pitLabel(task, move))
    .join(" ");
