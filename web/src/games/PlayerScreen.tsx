import { ChartSpline, Library } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { get, stream } from "../api/client";
import { route } from "../api/routes";
import type { Profile } from "../api/types";
import { gameName } from "../app/names";
import { showError } from "../app/notices";
import { addressOf } from "../app/router";
import { TaskQueue } from "../app/tasks";
import { plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { formatDate, playerNames } from "./Entry";
import { searchInAddress, titleOf } from "./Filters";
import { Thumbnail } from "./Thumbnail";

const latestGames = "20";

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
                <td key={column}>{row[column]}</td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">{t("page.record.all")}</th>
            {columns.map((column) => (
              <td key={column}>
                <b>{total(column)}</b>
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </section>
  );
}

/** One player's results and costliest mistakes, in the games of the address's search. */
export function PlayerScreen() {
  const search = searchInAddress();
  const [reviewed, setReviewed] = useState({ games: 0, share: 1 });
  const { answer, errorMessage } = useFetch(route("profile", search), reviewed.games);
  const queue = useMemo(() => new TaskQueue(showError), []);
  useEffect(() => () => queue.stop(), []);
  // A game that has its review answers at once.
  const reviewLatest = () =>
    queue.start(async (abort) => {
      setReviewed({ games: 0, share: 0 });
      const { games } = await get(route("games", { ...search, limit: latestGames }), abort);
      for (const [index, { id, moveCount }] of games.entries()) {
        const isLast = (line: { type: string }) => line.type === "review" || undefined;
        if (moveCount > 0) await stream("review", { game: id, save: true }, isLast, abort);
        setReviewed({ games: index + 1, share: (index + 1) / games.length });
      }
    });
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
      <section class="shelf" aria-labelledby="mistakes">
        <h2 id="mistakes">{t("page.profile.mistakes")}</h2>
        {reviewed.share < 1 ? (
          <progress aria-label={t("page.review.working")} value={reviewed.share} />
        ) : (
          <Button
            icon={ChartSpline}
            label={t("page.profile.review")}
            disabled={answer.results.length === 0}
            onClick={reviewLatest}
          />
        )}
        {answer.mistakes.length === 0 ? (
          <p class="lead">{t("page.profile.none")}</p>
        ) : (
          <ol class="games">
            {answer.mistakes.map(({ game, number, loss, exact, moves, before }) => (
              <li key={game.id + number}>
                <Link to={addressOf(`/review/${game.id}`, { at: moves })}>
                  <Thumbnail board={before} />
                  <span class="about">
                    <b>{playerNames(game)}</b>{" "}
                    <small>
                      {gameName(game.game)} · {t("page.rewound", { move: number, moves: game.moveCount })} ·{" "}
                      {formatDate(game)}
                    </small>
                  </span>{" "}
                  <span class="outcome" data-standing="lost">
                    <b>
                      {exact ? "−" : "≈\u200a−"}
                      {loss}
                    </b>{" "}
                    <span>{plural("page.seeds", loss)}</span>
                  </span>
                </Link>
              </li>
            ))}
          </ol>
        )}
      </section>
    </main>
  );
}
