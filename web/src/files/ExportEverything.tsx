import { FileDown } from "lucide";
import { getFile } from "../api/client";
import { route } from "../api/routes";
import { showError } from "../app/notices";
import { settingsSaved } from "../app/settings";
import { t } from "../app/texts";
import { isSite } from "../site/mode";
import { postponeReminder } from "../site/risk";
import { Button } from "../ui/Button";
import { download } from "./download";

export const archiveName = "sower-archive.jsonl";

export async function saveArchive() {
  await settingsSaved();
  download(archiveName, await getFile(route("export", { format: "archive" })));
  if (isSite) postponeReminder();
}

/** Saves one file with the person's games, notes, lessons, puzzles and settings, to import on another device. */
export const ExportEverything = () => (
  <Button icon={FileDown} label={t("page.export.all")} onClick={() => saveArchive().catch(showError)} />
);
