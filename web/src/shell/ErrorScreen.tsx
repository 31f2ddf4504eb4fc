import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { isSite } from "../site/mode";

/** A screen with an error message, and a link that reloads the page. */
export function ErrorScreen({ message }: { message: string }) {
  useTitle(t("page.deadEnd"));
  return (
    <main class="sheet dead-end">
      <h1>{t("page.deadEnd")}</h1>
      <p role="alert">{message}</p>
      <a href={isSite ? "./" : "/"} class="button is-primary">
        {t("page.nav.play")}
      </a>
    </main>
  );
}
