import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { formatNumber } from "../app/format";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { Link } from "../ui/Button";
import { useFetch } from "../ui/useFetch";
import { formatRating, userPath } from "./seeks";
import { chosenTerms, GameSelect } from "./Terms";

export function LeaderboardScreen() {
  useTitle(t("host.leaders"));
  const { answer, errorMessage } = useFetch(route("leaderboard", { game: chosenTerms().rules }));
  const players = answer?.players ?? [];
  return (
    <main class="sheet people narrow">
      <h1>{t("host.leaders")}</h1>
      <section class="box">
        <GameSelect />
        {players.length === 0 ? (
          <p role="status">{errorMessage ?? (answer && t("host.profile.none"))}</p>
        ) : (
          <table class="leaders">
            <thead>
              <tr>
                <th colSpan={2}>{t("host.leaders.player")}</th>
                <th>{t("host.leaders.rating")}</th>
                <th>{t("host.leaders.games")}</th>
              </tr>
            </thead>
            <tbody>
              {players.map((player, place) => (
                <tr key={player.name} data-own={player.name === catalogue.value.account}>
                  <td>{formatNumber(place + 1)}</td>
                  <td>
                    <Link to={userPath(player.name)}>
                      <bdi>{player.name}</bdi>
                    </Link>
                  </td>
                  <td>{formatRating(player)}</td>
                  <td>{formatNumber(player.games)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {players.some(({ provisional }) => provisional) && <small>{t("host.provisional")}</small>}
      </section>
    </main>
  );
}
