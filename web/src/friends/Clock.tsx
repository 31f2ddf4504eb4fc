import { WifiOff } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { online } from "../api/client";
import { sideOf, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { formatClock, formatClockTenths, formatDuration, formatNumber } from "../app/format";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import type { LiveUpdate } from "../play/controller";
import { Icon } from "../ui/Icon";
import { runningClocks } from "./inbox";

const lowTimeThreshold = 10_000;

/** The least that a running clock shows, since only the server can say that time has run out. */
const lastTick = 100;

const hour = 3_600_000;

/** Days and hours for a correspondence game, and otherwise as a clock shows it. */
export const formatTimeLeft = (milliseconds: number) =>
  milliseconds >= 24 * hour ? formatDuration(Math.round(milliseconds / hour) * 3600) : formatClock(milliseconds / 1000);

/** Renders again every so many milliseconds while `on`. */
export function useTicks(on: boolean, interval: number) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!on) return;
    const timer = setInterval(() => tick(Date.now()), interval);
    return () => clearInterval(timer);
  }, [on]);
}

export function Clock(props: { milliseconds: number; running?: boolean; uncertain?: boolean }) {
  const { milliseconds, running = false, uncertain = false } = props;
  const short = milliseconds < lowTimeThreshold;
  return (
    <span class="clock" role="timer" data-running={running} data-short={short}>
      {uncertain && "≈"}
      {short ? formatClockTenths(milliseconds) : formatTimeLeft(milliseconds)}
    </span>
  );
}

/** The milliseconds that a side had left once some of a game's moves had been played. */
function timeAfter({ live, moves }: Game, count: number, side: Side): number {
  const lastMove = splitMoves(moves).findLastIndex((move, index) => index < count && sideOf(move) === side);
  return live?.clock?.times[lastMove] ?? 1000 * (live?.clock?.seconds ?? 0) + 24 * hour * (live?.clock?.days ?? 0);
}

interface Props {
  liveUpdate: LiveUpdate;
  side: Side;
  /** How many moves are on the board, while an earlier position is looked at. */
  viewedMoveCount?: number;
}

/** A friend's clock, and whether they are there. */
export function ClockAndPresence({ liveUpdate, side, viewedMoveCount }: Props) {
  const { live, view } = liveUpdate.game;
  // Someone who is still playing must see their time run, wherever they look.
  const pastMoveCount = live?.you && !view.ending ? undefined : viewedMoveCount;
  const running = pastMoveCount === undefined && live?.clock?.running === side;
  useTicks(running, 100);
  useEffect(() => {
    if (!running) return;
    runningClocks.value++;
    return () => void runningClocks.value--;
  }, [running]);
  // Clocks stop while the host is down, but run on if only this device is cut off. The page cannot tell which
  // it is, so it shows the worse case.
  const uncertain = !online.value && pastMoveCount === undefined && Boolean(live?.clock?.running);
  const elapsed = running ? Math.max(Date.now() - liveUpdate.at, 0) : 0;
  if (!live) return null;
  const left =
    pastMoveCount === undefined
      ? Math.max((live.clock?.[side] ?? 0) - elapsed, running ? lastTick : 0)
      : timeAfter(liveUpdate.game, pastMoveCount, side);
  const away = live.you === side ? !online.value : !live.waiting && !live.clock?.days && !live.present.includes(side);
  return (
    <>
      {live.rated && <span class="rating">{formatNumber(live[side].rating ?? 0)}</span>}
      {live.clock && <Clock milliseconds={left} running={running} uncertain={uncertain} />}
      {away ? (
        <span class="away">
          <Icon shape={WifiOff} />
          <span>{t("host.friend.away")}</span>
        </span>
      ) : (
        !live.clock &&
        !live.waiting &&
        !view.ending &&
        view.turn === side && <b>{t(live.you === side ? "page.turn.you" : "page.toMove")}</b>
      )}
    </>
  );
}
