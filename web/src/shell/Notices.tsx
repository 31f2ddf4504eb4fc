import { Hourglass, WifiOff, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { online, queued } from "../api/client";
import { storageError } from "../api/engine";
import { done, notice } from "../app/notices";
import { path } from "../app/router";
import { joinSentences, t } from "../app/texts";
import { gamesElsewhere, inbox, isRealTime, runningClocks } from "../friends/inbox";
import { unsentMove } from "../play/unsentMove";
import { applyUpdate, offlineCopy, update } from "../site/install";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { people } from "./scripts";

const isOffTheBoard = () => /^\/(event|club|homework|member|report|card)/.test(path.value);

function offlineText() {
  if (runningClocks.value === 0 && !gamesElsewhere.value.some(({ clock }) => isRealTime(clock)))
    return t(unsentMove.value ? "page.offline.move" : isOffTheBoard() ? "page.offline.elsewhere" : "page.offline");
  return joinSentences(t("page.offline.clock"), unsentMove.value && t("page.offline.clock.move"));
}

/** A strip along the bottom. The screen gives up that much height, so that nothing is covered. */
export function Notices() {
  const strip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = () => document.body.style.setProperty("--notices", `${strip.current?.offsetHeight}px`);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (strip.current) observer.observe(strip.current);
    return () => observer.disconnect();
  }, []);
  const [knowsOfCopy, setKnowsOfCopy] = useState(false);
  const InboxNotice = inbox.value.games.length + inbox.value.seeks.length > 0 && people.loaded?.InboxNotice;
  const undo = () => {
    done.peek()?.undo?.();
    done.value = undefined;
  };
  return (
    <div ref={strip} class="notices" role="alert">
      {!online.value && (
        <p class="notice lasting">
          <Icon shape={WifiOff} />
          {offlineText()}
        </p>
      )}
      {InboxNotice && <InboxNotice />}
      {storageError.value && <p class="notice lasting">{t("page.storage.none")}</p>}
      {offlineCopy.value === "failed" && !knowsOfCopy && (
        <p class="notice done" data-offline="failed">
          <span>{t("page.copy.failed")}</span>
          <Button look="icon" icon={X} label={t("page.close")} onClick={() => setKnowsOfCopy(true)} />
        </p>
      )}
      {update.value && (
        <p class="notice done">
          <span>{t("page.update")}</span>
          <Button label={t("page.update.take")} onClick={applyUpdate} />
          <Button look="icon" icon={X} label={t("page.update.later")} onClick={() => (update.value = undefined)} />
        </p>
      )}
      {queued.value && (
        <p class="notice lasting">
          <Icon shape={Hourglass} />
          {t("page.queued")}
        </p>
      )}
      {done.value && (
        <p class="notice done">
          <span>{done.value.text}</span>
          {done.value.undo && <Button label={t("page.takeBack")} onClick={undo} />}
          <Button look="icon" icon={X} label={t("page.close")} onClick={() => (done.value = undefined)} />
        </p>
      )}
      {notice.value && (
        <p class="notice">
          <span>{notice.value}</span>
          <Button look="icon" icon={X} label={t("page.close")} onClick={() => (notice.value = "")} />
        </p>
      )}
    </div>
  );
}
