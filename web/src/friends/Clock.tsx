import { WifiOff } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { online } from "../api/client";
import { clockText, t } from "../app/texts";
import type { Side } from "../board/slots";
import type { News } from "../play/match";
import { Icon } from "../ui/Icon";

const shortOfTime = 10_000;

/** A friend's clock, and whether they are there. */
export function Attendance({ news, side }: { news: News; side: Side }) {
  const { live, view } = news.game;
  const running = live?.clock?.running === side;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = running ? setInterval(() => tick(Date.now()), 100) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  if (!live) return null;
  const left = Math.max((live.clock?.[side] ?? 0) - (running ? Date.now() - news.at : 0), 0);
  const away = live.you === side ? !online.value : !live.waiting && !live.present.includes(side);
  return (
    <>
      {live.clock && (
        <span class="clock" role="timer" data-running={running} data-short={left < shortOfTime}>
          {left < shortOfTime ? `0:0${(Math.floor(left / 100) / 10).toFixed(1)}` : clockText(left / 1000)}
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
