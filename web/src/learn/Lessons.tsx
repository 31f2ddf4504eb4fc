import { Check, ChevronRight } from "lucide";
import { catalogue } from "../app/catalogue";
import { gameName, tagline } from "../app/names";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { Link } from "../ui/Button";
import { GameIcon } from "../ui/GameIcon";
import { Icon } from "../ui/Icon";

export function Lessons() {
  useTitle(t("page.nav.learn"));
  const learned = settings.value.learned.split(" ");
  return (
    <main class="sheet">
      <h1>{t("page.nav.learn")}</h1>
      <p class="lead">{t("page.learn.lead")}</p>
      <div class="lessons">
        {catalogue.value.games.map(({ name }) => (
          <Link key={name} to={`/learn/${name}`} class="card">
            <GameIcon game={name} />
            <span>
              <b>{gameName(name)}</b> <small>{tagline(name)}</small>
            </span>
            {learned.includes(name) ? (
              <span class="learned" role="img" aria-label={t("page.lesson.done")}>
                <Icon shape={Check} />
              </span>
            ) : (
              <Icon shape={ChevronRight} />
            )}
          </Link>
        ))}
      </div>
    </main>
  );
}
