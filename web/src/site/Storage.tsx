import { Download } from "lucide";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { installPrompt, offlineCopy } from "./install";
import { KeepSafe, MoveToApp } from "./KeepSafe";
import { canMoveToApp, safety } from "./risk";

/** Where the site's games are, how safe, and whether it works offline. */
export function Storage() {
  const install = () => {
    installPrompt.peek()?.prompt();
    installPrompt.value = undefined;
  };
  const copy = offlineCopy.value;
  return (
    <div class="storage">
      <KeepSafe>
        <small data-safety={safety.value}>{t(`page.storage.${safety.value}`)}</small>
        {canMoveToApp && safety.value !== "none" && <MoveToApp />}
      </KeepSafe>
      <small data-offline={copy === "ready"}>{t(`page.copy.${copy}`)}</small>
      {installPrompt.value && <Button icon={Download} label={t("page.install")} onClick={install} />}
    </div>
  );
}
