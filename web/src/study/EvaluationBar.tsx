import { totalIn } from "../api/notation";
import type { Value } from "../api/study";
import type { View } from "../api/types";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import type { Study } from "./study";
import { describeLead, formatValue, scaleLead } from "./values";

/** A value, and the side whose value it is. */
export interface Evaluation {
  side: Side;
  value: Value;
}

/** A bar that shows who leads. Each side's share starts at the end of the board where its store is. */
export function EvaluationBar(props: { study: Study; view: View; near: Side; standing: Evaluation | undefined }) {
  const { study, view, near, standing } = props;
  const left = settings.value.direction === "clockwise" ? near : opponent(near);
  const lead = standing ? standing.value.seeds * (standing.side === left ? 1 : -1) : 0;
  const words = standing ? describeLead(study.seats, standing.side, standing.value) : t("page.analysing");
  const forLeader: Value | undefined = standing && {
    ...standing.value,
    seeds: Math.abs(lead),
    outcome: standing.value.outcome === "loss" ? "win" : standing.value.outcome,
  };
  return (
    <div class={`evaluation ${opponent(left)}`} role="img" aria-label={words}>
      <span class={left} style={{ width: `${50 + 50 * scaleLead(lead, totalIn(view.board))}%` }} />
      {forLeader && <b data-lead={Math.sign(lead)}>{formatValue(forLeader)}</b>}
    </div>
  );
}
