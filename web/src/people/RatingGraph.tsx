import type { Schemas } from "../api/routes";
import { formatDay, formatNumber } from "../app/format";
import { t } from "../app/texts";

/** A rating after each game. */
export function RatingGraph({ history }: { history: Schemas["users.Point"][] }) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last || first === last) return null;
  const ratings = history.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings
    .map((rating, game) => `${(100 * game) / (ratings.length - 1)},${95 - (90 * (rating - low)) / (high - low || 1)}`)
    .join(" ");
  return (
    <div class="rating-graph" role="img" aria-label={t("host.profile.graph", { from: first.rating, to: last.rating })}>
      <small class="scale">
        <span>{formatNumber(high)}</span>
        <span>{formatNumber(low)}</span>
      </small>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${points} 100,100`} />
        <polyline points={points} />
      </svg>
      <small class="dates">
        <span>{formatDay(first.date)}</span>
        <span>{formatDay(last.date)}</span>
      </small>
    </div>
  );
}
