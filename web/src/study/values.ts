// Formats the engine's values, as numbers and as sentences. A value is a margin in seeds or, in a four-row game, a
// chance of winning.

import type { Move } from "../api/moves";
import type { Analysis, Value } from "../api/study";
import type { Seats } from "../api/types";
import { formatNumber, formatPercent, signed } from "../app/format";
import { nameOf } from "../app/names";
import { plural, t, textFor } from "../app/texts";
import { opponent, type Side } from "../board/slots";

const evenChance = 50;
const about = "≈\u200a";

/** How far ahead a value's owner is, in seeds or in percentage points. */
export const leadOf = ({ seeds = 0, chance }: Value) => (chance === undefined ? seeds : chance - evenChance);

/** A proven win or loss that is shown in place of a figure. */
export const decisiveOutcome = ({ outcome }: Value) => (outcome === "win" || outcome === "loss" ? outcome : undefined);

/** Whether what is shown of a value is proven. */
export const isExact = (value: Value) => value.certainty === "exact" || Boolean(value.outcome);

/** Puts the better value first. Among wins that is the quicker, and among losses the slower. */
export const compareValues = (a: Value, b: Value) => leadOf(b) - leadOf(a) || (a.winIn ?? 0) - (b.winIn ?? 0);

/** Some moves with their values: the chosen one, and then the others from the best down. */
export const bestFirst = (moves: Analysis["moves"] = [], chosen?: Move) =>
  moves.toSorted((a, b) => Number(b.move === chosen) - Number(a.move === chosen) || compareValues(a.value, b.value));

/** The value for whichever side is ahead. */
export function forLeader(value: Value): Value {
  const { seeds = 0, lower = 0, upper = 0, chance, winIn = 0, outcome } = value;
  if (leadOf(value) >= 0) return value;
  const figures =
    chance === undefined ? { seeds: -seeds, lower: -upper, upper: -lower } : { chance: 100 - chance, winIn: -winIn };
  return { ...value, ...figures, outcome: outcome === "loss" ? "win" : outcome };
}

/** Bounds further apart than this, in seeds, are not shown, unless they rule out a win for one side. */
const maxUsefulWidth = 12;

export const hasUsefulBounds = ({ lower = 0, upper = 0 }: Value) =>
  lower >= 0 || upper <= 0 || upper - lower <= maxUsefulWidth;

export const formatBounds = ({ lower = 0, upper = 0 }: Value) => ({ lower: signed(lower), upper: signed(upper) });

export function formatValue(value: Value): string {
  const { chance, winIn } = value;
  const outcome = decisiveOutcome(value);
  if (winIn) return textFor(winIn > 0 ? "outcome.win-in" : "outcome.loss-in", { moves: Math.abs(winIn) });
  if (outcome) return textFor(`outcome.${outcome}`);
  if (chance !== undefined) return isExact(value) ? textFor("outcome.drawn") : about + formatPercent(chance);
  return (isExact(value) ? "" : about) + signed(leadOf(value));
}

/** A value as it is written on a pit. The pits of four rows have room for no words. */
export function formatOnPit(value: Value): string {
  const { chance, winIn } = value;
  if (winIn) return (winIn > 0 ? "✓" : "✗") + formatNumber(Math.abs(winIn));
  return chance === undefined ? formatValue(value) : formatPercent(chance);
}

export function describeValue(value: Value): string {
  const { chance, winIn } = value;
  if (winIn) return `${formatValue(value)}.`;
  if (chance === undefined) {
    const kind = decisiveOutcome(value) ?? (isExact(value) ? "exact" : "estimate");
    return t(`page.value.${kind}`, { value: signed(leadOf(value)) });
  }
  return isExact(value) ? `${formatValue(value)}.` : t("page.value.chance", { percent: formatPercent(chance) });
}

/** Who is ahead, given one side's value. */
export function describeLead(seats: Seats, side: Side, value: Value): string {
  const [sure, lead] = [isExact(value) ? "exact" : "estimate", leadOf(value)] as const;
  if (lead === 0) return t(`page.even.${sure}`);
  const name = nameOf(seats, lead > 0 ? side : opponent(side));
  if (value.winIn) return plural("page.lead.wins-in", Math.abs(value.winIn), { name });
  if (decisiveOutcome(value)) return t("page.lead.wins", { name });
  if (value.chance === undefined) return plural(`page.lead.${sure}`, Math.abs(lead), { name });
  return t("page.lead.chance", { name, percent: formatPercent(evenChance + Math.abs(lead)) });
}

/** A value on a scale of -1 to 1, on which the first few seeds count most. */
export const scaleValue = (value: Value, totalSeeds: number) =>
  value.chance === undefined ? Math.tanh((3 * leadOf(value)) / Math.max(totalSeeds, 1)) : leadOf(value) / evenChance;
