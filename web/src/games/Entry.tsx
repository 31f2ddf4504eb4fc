import { Download, Trash } from "lucide";
import { getFile } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { ListedGame } from "../api/types";
import { isFourRows } from "../app/catalogue";
import { formatDay } from "../app/format";
import { describeConcession, describeWinner, gameName, nameOf, soleHumanSide } from "../app/names";
import { showError } from "../app/notices";
import { plural, t } from "../app/texts";
import { download } from "../files/download";
import { describeMatchPlace, describeMatchWinner, formatPoints, isBetweenGames } from "../play/match";
import { Button, Link } from "../ui/Button";
import { Thumbnail } from "./Thumbnail";

export const playerNames = (game: ListedGame) =>
  t("page.versus", { south: nameOf(game, "south"), north: nameOf(game, "north") });

/** The day of a game, or as much of it as its file gave. */
export const formatDate = ({ date }: ListedGame) => (date ? formatDay(date) : t("page.noDate"));

function outcomeKind(game: ListedGame): "open" | "won" | "lost" | "even" {
  const person = soleHumanSide(game);
  const { winner } = matchOf(game) ?? game;
  if (!game.ending || isBetweenGames(game)) return "open";
  if (!person || !winner || winner === "draw") return "even";
  return winner === person ? "won" : "lost";
}

/** The match that a row stands for. A search can also find one of its earlier games, which stands for itself. */
const matchOf = ({ match }: ListedGame) => (match?.next ? undefined : match);

function scoreText(game: ListedGame): string {
  const match = matchOf(game);
  if (match) return `${formatPoints(match.south)}–${formatPoints(match.north)}`;
  if (isFourRows(game.rules)) return { south: "1–0", north: "0–1", draw: "½–½", "": "" }[game.winner];
  return `${game.board.south.store}–${game.board.north.store}`;
}

function describeOutcome(game: ListedGame): string {
  const match = matchOf(game);
  if (outcomeKind(game) === "open") return t("page.resume");
  if (match?.winner) return describeMatchWinner(game, match);
  return describeConcession(game, game)?.replace(/\.$/, "") ?? describeWinner(game, game);
}

export function Entry(props: { game: ListedGame; chosen: boolean; onChoose(): void; onDelete(): void }) {
  const { game, chosen, onChoose, onDelete } = props;
  const labelValues = { game: playerNames(game), when: formatDate(game) };
  const save = async () =>
    download(`${gameOf(game.rules)}-${game.id}.ogn`, await getFile(route("games/{id}/export", { id: game.id })));
  const study = game.origin === "analysis";
  return (
    <li>
      <label class="tick">
        <input type="checkbox" aria-label={t("page.select.game", labelValues)} checked={chosen} onChange={onChoose} />
      </label>
      <Link to={`/${study ? "analysis" : "game"}/${game.id}`}>
        <Thumbnail board={game.board} />
        <span class="about">
          <b>{playerNames(game)}</b> {game.caption && <small dir="auto">{game.caption} </small>}
          <small>
            {gameName(game.game)} ·{" "}
            {game.match ? describeMatchPlace(game.match) : plural("page.moveCount", game.moveCount)} ·{" "}
            {game.date ? <time dateTime={game.date}>{labelValues.when}</time> : labelValues.when}
          </small>
        </span>{" "}
        <span class="outcome" data-standing={outcomeKind(game)}>
          <b>{scoreText(game)}</b> <span>{study ? t("page.analysis") : describeOutcome(game)}</span>
        </span>
      </Link>
      <Button
        look="icon"
        icon={Download}
        label={t("page.export.game", labelValues)}
        onClick={() => save().catch(showError)}
      />
      <Button look="icon" icon={Trash} label={t("page.delete.game", labelValues)} onClick={onDelete} />
    </li>
  );
}
