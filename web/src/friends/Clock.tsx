import { WifiOff } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { online } from "../api/client";
import { clockText, t } from "../app/texts";
import type { Side } from "../board/slots";
import type { LiveUpdate } from "../play/controller";
import { Icon } from "../ui/Icon";

const lowTimeThreshold = 10_000;

/** A friend's clock, and whether they are there. */
export function ClockAndPresence({ liveUpdate, side }: { liveUpdate: LiveUpdate; side: Side }) {
  const { live, view } = liveUpdate.game;
  const running = live?.clock?.running === side;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = running ? setInterval(() => tick(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  if (!live) return null;
  const left = Math.max((live.clock?.[side] ?? 0) - (running ? Date.now() - liveUpdate.at : 0), 0);
  const away = live.you === side ? !online.value : !live.waiting && !live.present.includes(side);
  return (
    <>
      {live.clock && (
        <span class="clock" role="timer" data-running={running} data-short={left < lowTimeThreshold}>
          {left < lowTimeThreshold ? `0:0${(Math.floor(left / 100) / 10).toFixed(1)}` : clockText(left / 1000)}
        </span>
      )}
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
