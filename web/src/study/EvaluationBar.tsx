import { totalIn } from "../api/notation";
import type { Value } from "../api/study";
import type { View } from "../api/types";
import { t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import { isClockwise } from "../table/direction";
import type { Study } from "./study";
import { describeLead, forLeader, formatValue, scaleValue } from "./values";

/** A value, and the side whose value it is. */
export interface Evaluation {
  side: Side;
  value: Value;
}

/** A bar that shows who leads. Each side's share starts at the end of the board where its store is. */
export function EvaluationBar(props: { study: Study; view: View; near: Side; standing: Evaluation | undefined }) {
  const { study, view, near, standing } = props;
  const left = isClockwise(view.rules) ? near : opponent(near);
  const lead = standing ? scaleValue(standing.value, totalIn(view.board)) * (standing.side === left ? 1 : -1) : 0;
  const words = standing ? describeLead(study.seats, standing.side, standing.value) : t("page.analysing");
  return (
    <div class={`evaluation ${opponent(left)}`} role="img" aria-label={words}>
      <span class={left} style={{ width: `${50 + 50 * lead}%` }} />
      {standing && <b data-lead={Math.sign(lead)}>{formatValue(forLeader(standing.value))}</b>}
    </div>
  );
}
