import { WifiOff } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { online } from "../api/client";
import { sideOf, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { clockText, t } from "../app/texts";
import type { Side } from "../board/slots";
import type { LiveUpdate } from "../play/controller";
import { Icon } from "../ui/Icon";

const lowTimeThreshold = 10_000;

export function Clock({ milliseconds, running = false }: { milliseconds: number; running?: boolean }) {
  const short = milliseconds < lowTimeThreshold;
  return (
    <span class="clock" role="timer" data-running={running} data-short={short}>
      {short ? `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}` : clockText(milliseconds / 1000)}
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
    const timer = running ? setInterval(() => tick(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  if (!live) return null;
  const left =
    pastMoveCount === undefined
      ? Math.max((live.clock?.[side] ?? 0) - (running ? Date.now() - liveUpdate.at : 0), 0)
      : timeAfter(liveUpdate.game, pastMoveCount, side);
  const away = live.you === side ? !online.value : !live.waiting && !live.present.includes(side);
  return (
    <>
      {live.clock && <Clock milliseconds={left} running={running} />}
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
