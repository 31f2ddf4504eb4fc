import type { JudgedMove, Verdict } from "../api/study";
import type { Seats, View } from "../api/types";
import { sentenceAbout } from "../app/names";
import { joinSentences, t } from "../app/texts";
import { moveLabel } from "../table/boardState";

/** The marks of chess, so that a verdict is never told by colour alone. */
export const signs: Record<Verdict, string> = { best: "", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const describeMove = (seats: Seats, view: View, { side, move }: JudgedMove) =>
  sentenceAbout(seats, side, "played", { pit: moveLabel(view, move) });

export const describeVerdict = (view: View, { text, best, move }: JudgedMove, turning: boolean) =>
  joinSentences(
    text,
    turning && t("page.turningPoint.here"),
    best !== move && t("page.better", { pit: moveLabel(view, best) }),
  );
