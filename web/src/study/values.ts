// Formats the engine's values, as numbers and as sentences.
import type { Value } from "../api/study";
import type { Seats } from "../api/types";
import { nameOf } from "../app/names";
import { plural, t } from "../app/texts";
import { opponent, type Side } from "../board/slots";

export const isExact = (value: Value) => value.certainty === "exact";

/** Bounds further apart than this, in seeds, are not shown, unless they rule out a win for one side. */
const maxUsefulWidth = 12;

export const hasUsefulBounds = ({ lower, upper }: Value) => lower >= 0 || upper <= 0 || upper - lower <= maxUsefulWidth;

export const signed = (seeds: number) => (seeds > 0 ? `+${seeds}` : seeds < 0 ? `−${-seeds}` : "0");

/** A value as it is written on a pit. */
export const formatValue = (value: Value) => (isExact(value) ? "" : "≈\u200a") + signed(value.seeds);

export const describeValue = (value: Value) =>
  t(isExact(value) ? "page.value.exact" : "page.value.estimate", { value: signed(value.seeds) });

/** Who is ahead, given one side's value. */
export function describeLead(seats: Seats, side: Side, value: Value): string {
  const sure = isExact(value) ? "exact" : "estimate";
  if (value.seeds === 0) return t(`page.even.${sure}`);
  const name = nameOf(seats, value.seeds > 0 ? side : opponent(side));
  return plural(`page.lead.${sure}`, Math.abs(value.seeds), { name });
}

/** A lead on a scale of -1 to 1, on which the first few seeds count most. */
export const scaleLead = (lead: number, totalSeeds: number) => Math.tanh((3 * lead) / Math.max(totalSeeds, 1));
