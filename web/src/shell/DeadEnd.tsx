import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { isSite } from "../site/mode";

/** A screen that has only a fault to show, and a way on that loads the page afresh. */
export function DeadEnd({ message }: { message: string }) {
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
