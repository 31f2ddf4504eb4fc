import { Download, Trash } from "lucide";
import { getFile } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { ListedGame } from "../api/types";
import { formatDay } from "../app/format";
import { describeConcession, describeWinner, gameName, nameOf, soleHumanSide } from "../app/names";
import { showError } from "../app/notices";
import { plural, t } from "../app/texts";
import { download } from "../files/download";
import { Button, Link } from "../ui/Button";
import { Thumbnail } from "./Thumbnail";

export const playerNames = (game: ListedGame) =>
  t("page.versus", { south: nameOf(game, "south"), north: nameOf(game, "north") });

/** The day of a game, or as much of it as its file gave. */
export const formatDate = ({ date }: ListedGame) => (date ? formatDay(date) : t("page.noDate"));

function outcomeKind(game: ListedGame): "open" | "won" | "lost" | "even" {
  const person = soleHumanSide(game);
  if (!game.ending) return "open";
  if (!person || game.winner === "draw") return "even";
  return game.winner === person ? "won" : "lost";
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
            {gameName(game.game)} · {plural("page.moveCount", game.moveCount)} ·{" "}
            {game.date ? <time dateTime={game.date}>{labelValues.when}</time> : labelValues.when}
          </small>
        </span>{" "}
        <span class="outcome" data-standing={outcomeKind(game)}>
          <b>
            {game.board.south.store}–{game.board.north.store}
          </b>{" "}
          <span>
            {study
              ? t("page.analysis")
              : game.ending
                ? (describeConcession(game, game)?.replace(/\.$/, "") ?? describeWinner(game, game))
                : t("page.resume")}
          </span>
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
