import { showError } from "../app/notices";
import { defaults, settings } from "../app/settings";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { startGame } from "../play/newGame";
import { Button } from "../ui/Button";
import { siteHost } from "./mode";

/** What the static site has in place of games with other people. */
export function NoServer() {
  useTitle(t("page.nav.friend"));
  const playHere = () =>
    startGame({ ...settings.peek().setup, south: defaults.setup.south, north: defaults.setup.south });
  return (
    <main class="sheet dead-end">
      <h1>{t("page.nav.friend")}</h1>
      <p>{siteHost ? t("page.people.host", { host: new URL(siteHost).host }) : t("page.people.none")}</p>
      {siteHost && (
        <a href={`${siteHost}/lobby`} class="button is-primary">
          {t("page.nav.lobby")}
        </a>
      )}
      <Button
        look={siteHost ? "plain" : "primary"}
        label={t("page.people.here")}
        onClick={() => playHere().catch(showError)}
      />
    </main>
  );
}
