// Formats the engine's values, as numbers and as sentences.

import type { Value } from "../api/study";
import type { Seats } from "../api/types";
import { signed } from "../app/format";
import { nameOf } from "../app/names";
import { plural, t, textFor } from "../app/texts";
import { opponent, type Side } from "../board/slots";

/** A proven win or loss that is shown in place of a figure. */
export const decisiveOutcome = ({ outcome }: Value) => (outcome === "win" || outcome === "loss" ? outcome : undefined);

/** Whether what is shown of a value is proven. */
export const isExact = (value: Value) => value.certainty === "exact" || Boolean(value.outcome);

/** Bounds further apart than this, in seeds, are not shown, unless they rule out a win for one side. */
const maxUsefulWidth = 12;

export const hasUsefulBounds = ({ lower, upper }: Value) => lower >= 0 || upper <= 0 || upper - lower <= maxUsefulWidth;

/** A value as it is written on a pit. */
export function formatValue(value: Value): string {
  const outcome = decisiveOutcome(value);
  return outcome ? textFor(`outcome.${outcome}`) : (isExact(value) ? "" : "≈\u200a") + signed(value.seeds);
}

export const describeValue = (value: Value) =>
  t(`page.value.${decisiveOutcome(value) ?? (isExact(value) ? "exact" : "estimate")}`, { value: signed(value.seeds) });

/** Who is ahead, given one side's value. */
export function describeLead(seats: Seats, side: Side, value: Value): string {
  const sure = isExact(value) ? "exact" : "estimate";
  if (value.seeds === 0) return t(`page.even.${sure}`);
  const name = nameOf(seats, value.seeds > 0 ? side : opponent(side));
  if (decisiveOutcome(value)) return t("page.lead.wins", { name });
  return plural(`page.lead.${sure}`, Math.abs(value.seeds), { name });
}

/** A lead on a scale of -1 to 1, on which the first few seeds count most. */
export const scaleLead = (lead: number, totalSeeds: number) => Math.tanh((3 * lead) / Math.max(totalSeeds, 1));
