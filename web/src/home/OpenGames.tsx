import { ChevronRight } from "lucide";
import { useState } from "preact/hooks";
import type { ListedGame } from "../api/types";
import { everydayName, isComputerOnly, nameOf, sentenceAbout, soleHumanSide } from "../app/names";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { playerNames } from "../games/Entry";
import { Thumbnail } from "../games/Thumbnail";
import { hasFriend } from "../play/newGame";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";

const mostShown = 4;

const isYourTurn = (game: ListedGame) => soleHumanSide(game) === game.turn && !hasFriend(game) && !game.ending;

/** Whether a game is one to go on with, as opposed to an analysis or the record of other people's. */
export const canResume = (game: ListedGame) =>
  game.origin !== "analysis" && !isComputerOnly(game) && (game.origin !== "imported" || Boolean(soleHumanSide(game)));

/** The unfinished games, with those in which a friend is waiting first. */
export function OpenGames({ games, showAll }: { games: ListedGame[]; showAll?: boolean }) {
  const [all, setAll] = useState(showAll);
  const urgency = (game: ListedGame) => Number(game.origin === "friend" && isYourTurn(game));
  const row = (game: ListedGame) => {
    const you = soleHumanSide(game);
    return (
      <Link key={game.id} to={`/game/${game.id}`} class="card">
        <Thumbnail board={game.board} />
        <span>
          <b>{everydayName(game.game)}</b>{" "}
          <small>{you ? t("page.home.against", { name: nameOf(game, opponent(you)) }) : playerNames(game)}</small>{" "}
          <span class="turn" data-yours={isYourTurn(game)}>
            {hasFriend(game)
              ? t("page.friend.waiting")
              : game.match && game.ending
                ? t(`page.match.next.${game.match.kind}`)
                : isYourTurn(game)
                  ? t("page.turn.you")
                  : sentenceAbout(game, game.turn, "turn")}
          </span>
        </span>
        <Icon shape={ChevronRight} />
      </Link>
    );
  };
  return (
    <section class="open-games">
      <h2>
        {t("page.home.unfinished")}
        {!all && games.length > mostShown && (
          <Button look="quiet" label={t("page.showMore")} onClick={() => setAll(true)} />
        )}
      </h2>
      <div class="tiles">
        {games
          .toSorted((a, b) => urgency(b) - urgency(a))
          .slice(0, all ? undefined : mostShown)
          .map(row)}
      </div>
    </section>
  );
}
