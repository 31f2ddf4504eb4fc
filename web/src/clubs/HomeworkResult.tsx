import { Play } from "lucide";
import type { ComponentChildren } from "preact";
import { post } from "../api/client";
import { route } from "../api/routes";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { useFetch } from "../ui/useFetch";
import { describeProgress } from "./names";

export const playForHomework = (id: string) =>
  post(route("homework/{id}/game", { id })).then((game) => navigate(`/game/${game.id}`), showError);

interface Props {
  game: string;
  review: ComponentChildren;
  /** What is offered after any other game. */
  children: ComponentChildren;
}

/** What is offered after a game of homework. A game that is begun in any other way would not count. */
export function HomeworkResult({ game, review, children }: Props) {
  const given = useFetch("homework", game).answer?.homework.find(({ games }) => games.some(({ id }) => id === game));
  if (!given) return <>{children}</>;
  const counts = given.games.some(({ id, counts }) => id === game && counts);
  return (
    <>
      <p>
        {[t("club.tab.homework"), !counts && t("club.game.void"), describeProgress(given, given)]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <div class="offers">
        {!given.finished && (
          <Button look="primary" icon={Play} label={t("club.game.next")} onClick={() => playForHomework(given.id)} />
        )}
        <Button
          label={t("club.tab.homework")}
          onClick={() => navigate(given.finished ? "/homework" : `/homework/${given.id}`)}
        />
        {review}
      </div>
    </>
  );
}
