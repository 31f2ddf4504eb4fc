import { Download } from "lucide";
import { storageError } from "../api/engine";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { installPrompt, persistent, worksOffline } from "./install";

/** Where the site's games are, and how safe. */
export function Storage() {
  const install = () => {
    installPrompt.peek()?.prompt();
    installPrompt.value = undefined;
  };
  return (
    <div class="storage">
      <small data-offline={worksOffline.value}>
        {t(storageError.value ? "page.storage.none" : persistent.value ? "page.storage.kept" : "page.storage.frail")}{" "}
        {worksOffline.value && t("page.storage.offline")}
      </small>
      {installPrompt.value && <Button icon={Download} label={t("page.install")} onClick={install} />}
    </div>
  );
}
