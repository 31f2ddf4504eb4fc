import { ChevronRight } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Game, ListedGame } from "../api/types";
import { everydayName, isComputerOnly, nameOf, sentenceAbout, soleHumanSide } from "../app/names";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { playerNames } from "../games/Entry";
import { Thumbnail } from "../games/Thumbnail";
import { hasFriend } from "../play/newGame";
import { Link } from "../ui/Button";
import { Icon } from "../ui/Icon";

const mostShown = 4;

const isYourTurn = (game: ListedGame) => soleHumanSide(game) === game.turn && !hasFriend(game);

/** The last game, if it is with a friend and nobody has moved. The library lists no such game, though its clock may be running. */
export function useUnmovedFriendGame(version: unknown): ListedGame[] {
  const [found, setFound] = useState<ListedGame[]>([]);
  const id = settings.value.lastGame;
  useEffect(() => {
    const listed = ({ view, live, ...game }: Game): ListedGame[] =>
      live?.you && !game.moves && !view.ending
        ? [{ ...game, ...view, you: live.you, game: gameOf(game.rules), moveCount: 0, date: "", caption: "" }]
        : [];
    // It may have been withdrawn or deleted.
    if (id)
      get(route("games/{id}", { id }))
        .then(listed, () => [])
        .then(setFound);
  }, [id, version]);
  return found;
}

/** Whether a game is one to go on with, as opposed to an analysis or the record of other people's. */
export const canResume = (game: ListedGame) =>
  game.origin !== "analysis" && !isComputerOnly(game) && (game.origin !== "imported" || Boolean(soleHumanSide(game)));

/** The unfinished games, with those in which a friend is waiting first. */
export function OpenGames({ games }: { games: ListedGame[] }) {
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
        {games.length > mostShown && <Link to="/games?result=open">{t("page.showMore")}</Link>}
      </h2>
      <div class="tiles">
        {games
          .toSorted((a, b) => urgency(b) - urgency(a))
          .slice(0, mostShown)
          .map(row)}
      </div>
    </section>
  );
}
