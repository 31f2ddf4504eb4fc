import { type Move, splitMoves } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { JudgedMove, Verdict } from "../api/study";
import type { Seats, View } from "../api/types";
import { formatPercent } from "../app/format";
import { nameOf } from "../app/names";
import { joinSentences, t } from "../app/texts";
import { describeMove, moveLabel } from "../table/boardState";
import { reasonText } from "../table/reasons";

/** The marks of chess, so that a verdict is never told by colour alone. */
export const signs: Record<Verdict, string> = { best: "", inaccuracy: "?!", mistake: "?", blunder: "??" };

export const isSerious = ({ verdict }: JudgedMove) => verdict === "mistake" || verdict === "blunder";

/** Whether the review would not have flagged a move that was played in place of a mistake. */
export const isGoodMove = ({ good = "", losses }: JudgedMove, move: Move) =>
  losses[move] === 0 || splitMoves(good).includes(move);

export const describeChances = (seats: Seats, southsChance: number) =>
  t("page.chances", {
    south: nameOf(seats, "south"),
    southChance: formatPercent(southsChance),
    north: nameOf(seats, "north"),
    northChance: formatPercent(100 - southsChance),
  });

export const describePlayed = (seats: Seats, view: View, { side, move }: JudgedMove) =>
  describeMove(view, seats, side, move);

/** A sentence that names a move. With four rows it has other words, since a move is more than its pit. */
export const sentenceWithMove = (view: View, key: "better" | `practice.${"right" | "good" | "why"}`, move: Move) =>
  t(hasFourRows(view.board) ? `page.${key}.move` : `page.${key}`, { pit: moveLabel(view, move) });

export const describeBetter = (view: View, { best }: JudgedMove) => sentenceWithMove(view, "better", best);

/** Why a move is a mistake, or "" if it is not one. */
export const describeReason = (view: View, { reason }: JudgedMove) => (reason ? reasonText(view, reason) : "");

/** The verdict and what the move cost, without the reason. */
export const describeVerdict = (view: View, judged: JudgedMove, turning: boolean) =>
  joinSentences(
    judged.summary,
    // The summary of a four-row move already gives the chances.
    judged.verdict !== "best" &&
      !hasFourRows(view.board) &&
      t("page.chanceLost", { percent: formatPercent(judged.chanceLost) }),
    turning && t("page.turningPoint.here"),
    judged.best !== judged.move && describeBetter(view, judged),
  );
