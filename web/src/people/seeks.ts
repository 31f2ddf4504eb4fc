import { post, randomKey, remove } from "../api/client";
import { type Body, route } from "../api/routes";
import type { Control, Seek } from "../api/types";
import { formatNumber } from "../app/format";
import { everydayName, gameName } from "../app/names";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { inbox } from "../friends/inbox";
import { followInbox, withdrawn } from "./followInbox";

export const quickClocks: Control[] = [
  ...[
    [1, 1],
    [3, 2],
    [5, 3],
    [10, 5],
    [30, 0],
  ].map(([minutes = 0, increment = 0]) => ({ seconds: 60 * minutes, increment })),
  ...[1, 3, 7, 14].map((days) => ({ seconds: 0, increment: 0, days })),
];

/** Such as "5+3" or "3 d". */
export const clockName = ({ seconds, increment, days }: Control) =>
  days
    ? t("page.unit.days", { number: days })
    : `${formatNumber(seconds / 60, { maximumFractionDigits: 2 })}+${increment}`;

export const describeTerms = ({ rules, clock, rated }: Seek) =>
  [
    rules.includes(":") ? `${gameName(rules)} (${rules})` : everydayName(rules),
    clockName(clock),
    t(rated ? "host.rated" : "host.casual"),
  ].join(" · ");

export const formatRating = ({ rating = 0, provisional }: { rating?: number; provisional?: boolean }) =>
  `${formatNumber(rating)}${provisional ? "?" : ""}`;

export const userPath = (name: string) => `/user/${encodeURIComponent(name)}`;

/** Goes to the game if someone is waiting. Otherwise the inbox tells when someone comes. */
export async function seek(request: Body<"post", "seeks">) {
  const { game, seek } = await post("seeks", { ...request, key: randomKey() });
  const known = inbox.peek();
  if (seek && !known.seeks.some(({ id }) => id === seek.id)) inbox.value = { ...known, seeks: [...known.seeks, seek] };
  followInbox();
  if (game) navigate(`/game/${game.id}`);
}

export const accept = ({ id }: Seek) =>
  post(route("seeks/{id}/accept", { id })).then((game) => navigate(`/game/${game.id}`), showError);

/** Withdraws or dismisses the person's own, or declines a challenge. */
export function dismiss({ id }: Seek) {
  withdrawn.add(id);
  remove(route("seeks/{id}", { id })).catch(showError);
}
