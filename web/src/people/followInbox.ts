import { get, hasErrorCode, post } from "../api/client";
import { route } from "../api/routes";
import type { Inbox, Seek } from "../api/types";
import { catalogue, isGuest } from "../app/catalogue";
import { done } from "../app/notices";
import { navigate, path } from "../app/router";
import { t } from "../app/texts";
import { follow } from "../friends/follow";
import { inbox, isRealTime } from "../friends/inbox";
import { sound } from "../table/boardState";
import { onSignedOut } from "./session";

const renewInterval = 15_000;
/** A page that has been out of view for longer lets its seeks lapse, so that nobody is paired with an empty chair. */
const longestUnseen = 10 * 60_000;

export const isOpenSeek = ({ own, game, declined }: Seek) => own && !game && !declined;

export const isPlayingHere = () =>
  inbox.value.games.some(({ id, clock, waiting }) => path.value === `/game/${id}` && isRealTime(clock) && !waiting);

/** The seeks that this page has withdrawn, whose going needs no word. */
export const withdrawn = new Set<string>();

/** A failure only means that the seek has gone, or that the next round has to do it. */
const renew = ({ id }: Seek) => post(route("seeks/{id}/renew", { id }), undefined, AbortSignal.abort()).catch(() => {});

function receive(latest: Inbox) {
  const [before, wasPlaying] = [inbox.peek(), isPlayingHere()];
  inbox.value = latest;
  const awaited = before.seeks.filter((seek) => isOpenSeek(seek) && isRealTime(seek.clock));
  const now = (seek: Seek) => latest.seeks.find(({ id }) => id === seek.id);
  const begun = awaited.map((seek) => now(seek)?.game).find(Boolean);
  const isNew = ({ id }: { id: string }, known: { id: string }[]) => !known.some((old) => old.id === id);
  if (begun && !wasPlaying) {
    sound("end");
    navigate(`/game/${begun}`);
  } else if (
    awaited.some((seek) => !now(seek) && !withdrawn.has(seek.id)) &&
    !latest.games.some((game) => isNew(game, before.games))
  ) {
    done.value = { text: t("host.seek.lapsed") };
  }
  const missed = before.games.find(
    (game) => game.event && game.arranged && isNew(game, latest.games) && path.peek() !== `/game/${game.id}`,
  );
  if (missed) done.value = { text: t("host.turn.missed") };
  // The rating that a seek accepts widens as it waits, so an old one may fit by now.
  for (const seek of latest.seeks)
    if (isOpenSeek(seek) && !isRealTime(seek.clock) && isNew(seek, before.seeks)) void renew(seek);
}

let following: AbortController | undefined;

function startStream() {
  following?.abort();
  following = new AbortController();
  follow("inbox/events", (line) => line.inbox && receive(line.inbox), following.signal).catch((error) => {
    if (hasErrorCode(error, "forbidden")) onSignedOut();
  });
}

/** Follows the inbox from now on. */
export function followInbox() {
  if (following || isGuest()) return;
  startStream();
  let seenAt = Date.now();
  const renewAll = () => {
    if (!document.hidden) seenAt = Date.now();
    if (Date.now() - seenAt > longestUnseen) return;
    for (const seek of inbox.peek().seeks) if (isOpenSeek(seek) && isRealTime(seek.clock)) void renew(seek);
  };
  setInterval(renewAll, renewInterval);
  document.addEventListener("visibilitychange", () => {
    renewAll();
    // Moves that the person followed on another device were not sent here.
    if (!document.hidden) startStream();
  });
}

/** Follows the inbox if anything can come to it. Most visitors only play the computer, and need no socket. */
export async function checkInbox() {
  if (following || isGuest()) return;
  const first = catalogue.peek().account ? undefined : await get("inbox").catch(() => inbox.peek());
  if (!first || first.games.length + first.seeks.length > 0) followInbox();
}

document.addEventListener("visibilitychange", () => document.hidden || checkInbox());
