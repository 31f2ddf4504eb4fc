import { Download, Trash } from "lucide";
import { fetchFile, gamePath } from "../api/client";
import { gameOf } from "../api/notation";
import type { ListedGame } from "../api/types";
import { gameName, nameOf, soleHuman, surrender, whoWon } from "../app/names";
import { report } from "../app/notices";
import { counted, messages, t } from "../app/texts";
import { download } from "../files/download";
import { Button, Link } from "../ui/Button";
import { Thumbnail } from "./Thumbnail";

export const pairing = (game: ListedGame) =>
  t("page.versus", { south: nameOf(game, "south"), north: nameOf(game, "north") });

/** The day of a game, or as much of it as its file gave. */
export function dayOf({ date }: ListedGame): string {
  const [, month, day] = date.split("-");
  // Chromium has no Kazakh months, and a date in digits is written as in Russian.
  const { language } = messages.value;
  const [locale, months] = language === "kk" ? (["ru", "2-digit"] as const) : ([language, "short"] as const);
  const parts = { year: "numeric", month: month ? months : undefined, day: day ? "numeric" : undefined } as const;
  return new Date(date).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
}

function standing(game: ListedGame): "open" | "won" | "lost" | "even" {
  const person = soleHuman(game);
  if (!game.ending) return "open";
  if (!person || game.winner === "draw") return "even";
  return game.winner === person ? "won" : "lost";
}

export function Entry(props: { game: ListedGame; chosen: boolean; onChoose(): void; onDelete(): void }) {
  const { game, chosen, onChoose, onDelete } = props;
  const which = { game: pairing(game), when: dayOf(game) };
  const save = async () =>
    download(`${gameOf(game.rules)}-${game.id}.ogn`, await fetchFile(`${gamePath(game.id)}/export`));
  const study = game.origin === "analysis";
  return (
    <li>
      <label class="tick">
        <input type="checkbox" aria-label={t("page.select.game", which)} checked={chosen} onChange={onChoose} />
      </label>
      <Link to={`/${study ? "analysis" : "game"}/${game.id}`}>
        <Thumbnail board={game.board} />
        <span class="about">
          <b>{pairing(game)}</b> {game.caption && <small dir="auto">{game.caption} </small>}
          <small>
            {gameName(game.rules)} · {counted("page.moveCount", game.moveCount)} ·{" "}
            <time dateTime={game.date}>{which.when}</time>
          </small>
        </span>{" "}
        <span class="outcome" data-standing={standing(game)}>
          <b>
            {game.board.south.store}–{game.board.north.store}
          </b>{" "}
          <span>
            {study
              ? t("page.analysis")
              : game.ending
                ? (surrender(game, game)?.replace(/\.$/, "") ?? whoWon(game, game))
                : t("page.resume")}
          </span>
        </span>
      </Link>
      <Button look="icon" icon={Download} label={t("page.export.game", which)} onClick={() => save().catch(report)} />
      <Button look="icon" icon={Trash} label={t("page.delete.game", which)} onClick={onDelete} />
    </li>
  );
}
