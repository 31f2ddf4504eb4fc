import { FileDown, FileUp } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { showError } from "../app/notices";
import { t } from "../app/texts";
import { archiveName, saveArchive } from "../files/ExportEverything";
import { importCount, openImportDialog } from "../files/importInput";
import { Button } from "../ui/Button";
import { isSite } from "./mode";
import { canMoveToApp, dueReminder, postponeReminder, safety } from "./risk";

const SaveCopy = ({ onSaved }: { onSaved?(): void }) => (
  <Button
    look="primary"
    icon={FileDown}
    label={t("page.keep.save")}
    onClick={() => saveArchive().then(onSaved, showError)}
  />
);

/** The steps from Safari to the installed app, which cannot see what Safari has stored. */
export const MoveToApp = () => (
  <details class="move-to-app">
    <summary>{t("page.keep.move")}</summary>
    <ol>
      <li>
        <p>{t("page.keep.move.save")}</p>
        <SaveCopy />
      </li>
      <li>{t(navigator.maxTouchPoints > 0 ? "page.keep.move.homeScreen" : "page.keep.move.dock")}</li>
      <li>{t("page.keep.move.open", { button: t("page.keep.open") })}</li>
    </ol>
  </details>
);

function OpenCopy() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button look="primary" icon={FileUp} label={t("page.keep.open")} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          openImportDialog({ files: [...(currentTarget.files ?? [])] });
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}

/**
 * On the static site, reminds a person whose games are at risk to save a copy, offers an empty app to open one, and
 * says if the offline copy has failed. With nothing to say, it shows its children, if it has any.
 */
export function KeepSafe({ children }: { children?: ComponentChildren }) {
  const [reminder, setReminder] = useState<"save" | "open">();
  useEffect(() => {
    // A library that cannot be read is reported by the screens that show it.
    if (isSite) dueReminder().then(setReminder, () => {});
  }, [safety.value, importCount.value]);
  const close = () => {
    postponeReminder();
    setReminder(undefined);
  };
  const saving = reminder === "save";
  return (
    <>
      {reminder ? (
        <div class="keep-safe" data-reminder={reminder}>
          <b>{t(saving ? "page.keep.title" : "page.keep.empty.title")}</b>
          <p>
            {saving ? t("page.storage.week") : t("page.keep.empty", { games: t("page.nav.games"), file: archiveName })}
          </p>
          <div>
            {saving ? <SaveCopy onSaved={close} /> : <OpenCopy />}
            <Button look="quiet" label={t("page.keep.later")} onClick={close} />
          </div>
          {saving && canMoveToApp && <MoveToApp />}
        </div>
      ) : (
        children
      )}
    </>
  );
}
