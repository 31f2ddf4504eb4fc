import { Library } from "lucide";
import { useState } from "preact/hooks";
import { route } from "../api/routes";
import type { Profile } from "../api/types";
import { formatNumber } from "../app/format";
import { gameName } from "../app/names";
import { addressOf } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { me, type Search, searchInAddress, titleOf } from "./Filters";
import { Habits } from "./Habits";
import { MistakeLink } from "./MistakeLink";
import { Record } from "./Record";

const columns = ["wins", "draws", "losses", "open"] as const;

function Results({ results }: Pick<Profile, "results">) {
  const total = (column: (typeof columns)[number]) => results.reduce((sum, row) => sum + row[column], 0);
  return (
    <section class="record" aria-labelledby="results">
      <h2 id="results">{t("page.profile.results")}</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("page.game")}</th>
            {columns.map((column) => (
              <th key={column} scope="col">
                {t(`page.record.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map((row) => (
            <tr key={row.game + row.side}>
              <th scope="row">
                {gameName(row.game)} <small>{t(`side.${row.side}`)}</small>
              </th>
              {columns.map((column) => (
                <td key={column}>{formatNumber(row[column])}</td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">{t("page.record.all")}</th>
            {columns.map((column) => (
              <td key={column}>
                <b>{formatNumber(total(column))}</b>
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </section>
  );
}

/** One player's results, habits and costliest mistakes. */
function PlayerPage({ search }: { search: Search }) {
  const [reviewed, setReviewed] = useState(0);
  const { answer, errorMessage } = useFetch(route("profile", search), reviewed);
  const name = titleOf({ key: search.player, name: answer?.name ?? "" });
  useTitle(name);
  if (!answer) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  return (
    <main class="sheet library">
      <h1 dir="auto">{name}</h1>
      <div class="transfers">
        <p class="lead">{t("page.profile.lead")}</p>
        <Link to={addressOf("/games", search)} class="button is-plain">
          <Icon shape={Library} />
          {t("page.profile.games")}
        </Link>
      </div>
      <div class="beside">
        <Results results={answer.results} />
      </div>
      <div>
        <Habits search={search} onReviewed={() => setReviewed((count) => count + 1)} />
        {answer.mistakes.length > 0 && (
          <section class="shelf" aria-labelledby="mistakes">
            <h2 id="mistakes">{t("page.profile.mistakes")}</h2>
            <ol class="games">
              {answer.mistakes.map((mistake) => (
                <MistakeLink key={mistake.game.id + mistake.number} {...mistake} />
              ))}
            </ol>
          </section>
        )}
      </div>
    </main>
  );
}

/** The habits of the person themselves, who needs no name for that. */
function OwnPage({ search }: { search: Search }) {
  useTitle(t("page.habits.own"));
  return (
    <main class="sheet library">
      <h1>{t("page.habits.own")}</h1>
      <div class="transfers">
        <p class="lead">{t("page.habits.own.lead")}</p>
      </div>
      <Habits search={search} />
      <div class="beside">
        <Record version="" />
      </div>
    </main>
  );
}

/** The page of the player of the address's search, from the games of that search. */
export function PlayerScreen() {
  const search = searchInAddress();
  return search.player === me ? <OwnPage search={search} /> : <PlayerPage search={search} />;
}
