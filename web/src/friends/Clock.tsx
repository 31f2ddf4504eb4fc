import { signal } from "@preact/signals";
import { WifiOff } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { online } from "../api/client";
import { sideOf, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { formatClock, formatClockTenths } from "../app/format";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import type { LiveUpdate } from "../play/controller";
import { Icon } from "../ui/Icon";

const lowTimeThreshold = 10_000;

/** The least that a running clock shows, since only the server can say that time has run out. */
const lastTick = 100;

/** How many clocks on the screen were running when the server was last heard. */
export const runningClocks = signal(0);

export function Clock(props: { milliseconds: number; running?: boolean; uncertain?: boolean }) {
  const { milliseconds, running = false, uncertain = false } = props;
  const short = milliseconds < lowTimeThreshold;
  return (
    <span class="clock" role="timer" data-running={running} data-short={short}>
      {uncertain && "≈"}
      {short ? formatClockTenths(milliseconds) : formatClock(milliseconds / 1000)}
    </span>
  );
}

/** The milliseconds that a side had left once some of a game's moves had been played. */
function timeAfter({ live, moves }: Game, count: number, side: Side): number {
  const lastMove = splitMoves(moves).findLastIndex((move, index) => index < count && sideOf(move) === side);
  return live?.clock?.times[lastMove] ?? 1000 * (live?.clock?.seconds ?? 0);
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
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Date.now()), 100);
    runningClocks.value++;
    return () => {
      clearInterval(timer);
      runningClocks.value--;
    };
  }, [running]);
  // Clocks stop while the host is down, but run on if only this device is cut off. The page cannot tell which it is.
  const uncertain = !online.value && pastMoveCount === undefined && Boolean(live?.clock?.running);
  const lastOnline = useRef(0);
  if (online.value) lastOnline.current = Date.now();
  const elapsed = running ? Math.max(lastOnline.current - liveUpdate.at, 0) : 0;
  if (!live) return null;
  const left =
    pastMoveCount === undefined
      ? Math.max((live.clock?.[side] ?? 0) - elapsed, running ? lastTick : 0)
      : timeAfter(liveUpdate.game, pastMoveCount, side);
  const away = live.you === side ? !online.value : !live.waiting && !live.present.includes(side);
  return (
    <>
      {live.clock && <Clock milliseconds={left} running={running} uncertain={uncertain} />}
      {away ? (
        <span class="away">
          <Icon shape={WifiOff} />
          <span>{t("page.friend.away")}</span>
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
