import { Download } from "lucide";
import { unsaved } from "../api/engine";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { installer, persistent, worksOffline } from "./install";

/** Where the site's games are, and how safe. */
export function Storage() {
  const install = () => {
    installer.peek()?.prompt();
    installer.value = undefined;
  };
  return (
    <div class="storage">
      <small data-offline={worksOffline.value}>
        {t(unsaved.value ? "page.storage.none" : persistent.value ? "page.storage.kept" : "page.storage.frail")}{" "}
        {worksOffline.value && t("page.storage.offline")}
      </small>
      {installer.value && <Button icon={Download} label={t("page.install")} onClick={install} />}
    </div>
  );
}
