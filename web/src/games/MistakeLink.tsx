import { splitMoves } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { Profile } from "../api/types";
import { formatPercent, signed } from "../app/format";
import { gameName } from "../app/names";
import { addressOf } from "../app/router";
import { plural, t } from "../app/texts";
import { roundOf } from "../table/rounds";
import { Link } from "../ui/Button";
import { formatDate, playerNames } from "./Entry";
import { Thumbnail } from "./Thumbnail";

type Mistake = Pick<Profile["mistakes"][number], "game" | "loss" | "exact" | "moves" | "before">;

/** A row of a list of mistakes, which opens the game's review at that move. */
export function MistakeLink({ game, loss, exact, moves, before }: Mistake) {
  const isByChance = hasFourRows(before);
  return (
    <li>
      <Link to={addressOf(`/review/${game.id}`, { at: moves })}>
        <Thumbnail board={before} />
        <span class="about">
          <b>{playerNames(game)}</b>{" "}
          <small>
            {gameName(game.game)} · {t("page.moveNumber", { move: roundOf(splitMoves(moves)) })} · {formatDate(game)}
          </small>
        </span>{" "}
        <span class="outcome" data-standing="lost">
          <b>
            {!exact && "≈\u200a"}
            {isByChance ? formatPercent(-loss) : signed(-loss)}
          </b>{" "}
          <span>{isByChance ? t("page.chances.short") : plural("page.seeds", loss)}</span>
        </span>
      </Link>
    </li>
  );
}
