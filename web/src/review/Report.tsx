import type { Performance, Review } from "../api/study";
import { isFourRows } from "../app/catalogue";
import { formatNumber, formatPercent } from "../app/format";
import { nameOf } from "../app/names";
import { t } from "../app/texts";
import { sides } from "../board/slots";
import type { Study } from "../study/study";
import { signs } from "./verdicts";

const rows = [
  ["inaccuracies", "inaccuracy"],
  ["mistakes", "mistake"],
  ["blunders", "blunder"],
] as const;

/** A player who never had a choice has no accuracy. */
export const accuracyOf = ({ accuracy, choices }: Performance) => (choices > 0 ? formatPercent(accuracy) : "–");

export function certaintyOf({ exact, moves }: Review): string {
  const proven = moves.filter((move) => move.exact).length;
  return exact ? t("page.review.exact") : t("page.review.partly", { proven, moves: moves.length });
}

export function Report({ study, review }: { study: Study; review: Review }) {
  const cells = (cell: (tally: Performance) => string) => sides.map((side) => <td key={side}>{cell(review[side])}</td>);
  return (
    <div class="report">
      <table>
        <thead>
          <tr>
            <td />
            {sides.map((side) => (
              <th key={side} scope="col" class={side}>
                <bdi>{nameOf(study.seats, side)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class="accuracy">
            <th scope="row">{t("page.accuracy")}</th>
            {cells(accuracyOf)}
          </tr>
          {rows.map(([field, verdict]) => (
            <tr key={field}>
              <th scope="row">
                <b data-verdict={verdict} aria-hidden="true">
                  {signs[verdict]}
                </b>
                {t(`page.${field}`)}
              </th>
              {cells((tally) => formatNumber(tally[field]))}
            </tr>
          ))}
          {!isFourRows(review.rules) && (
            <tr>
              <th scope="row">{t("page.seedsLost")}</th>
              {cells((tally) => formatNumber(tally.loss))}
            </tr>
          )}
        </tbody>
      </table>
      <small>{certaintyOf(review)}</small>
    </div>
  );
}
