import { useState } from "preact/hooks";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { formatNumber } from "../app/format";
import { gameName, playerName } from "../app/names";
import { t } from "../app/texts";
import { Select } from "../ui/fields";
import { useFetch } from "../ui/useFetch";

const results = ["wins", "draws", "losses"] as const;

/** The record against each level. It is fetched again when `version` changes. */
export function Record({ version }: { version: string }) {
  const [game, setGame] = useState("");
  const { answer, errorMessage } = useFetch(route("results", { game }), version);
  return (
    <section class="record" aria-labelledby="record">
      <h2 id="record">{t("page.record")}</h2>
      <Select
        label={t("page.game")}
        value={game}
        values={["", ...catalogue.value.games.map(({ name }) => name)]}
        nameOf={(name) => (name ? gameName(name) : t("page.record.all"))}
        onChange={setGame}
      />
      {answer?.levels.length ? (
        <table>
          <thead>
            <tr>
              <th scope="col">{t("page.level")}</th>
              {results.map((result) => (
                <th key={result} scope="col">
                  {t(`page.record.${result}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {answer.levels.map((row) => (
              <tr key={row.level}>
                <th scope="row">
                  {playerName(row.level)}
                  <span class="shares">
                    {results.map((result) => (
                      <span key={result} class={result} style={{ flexGrow: row[result] }} />
                    ))}
                  </span>
                </th>
                {results.map((result) => (
                  <td key={result}>{formatNumber(row[result])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="lead">{errorMessage ?? (answer && t("page.record.none"))}</p>
      )}
    </section>
  );
}
