import type { JudgedMove, Verdict } from "../api/study";
import type { Seats, View } from "../api/types";
import { about } from "../app/names";
import { sentences, t } from "../app/texts";
import { labelIn } from "../table/scene";

/** The marks of chess, so that a verdict is never told by colour alone. */
export const signs: Record<Verdict, string> = { best: "", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const playedInWords = (seats: Seats, view: View, { side, move }: JudgedMove) =>
  about(seats, side, "played", { pit: labelIn(view, move) });

export const verdictInWords = (view: View, { text, best, move }: JudgedMove, turning: boolean) =>
  sentences(
    text,
    turning && t("page.turningPoint.here"),
    best !== move && t("page.better", { pit: labelIn(view, best) }),
  );
