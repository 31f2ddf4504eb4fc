import { type Move, splitMoves } from "../api/moves";
import type { JudgedMove, Verdict } from "../api/study";
import type { Seats, View } from "../api/types";
import { formatPercent } from "../app/format";
import { nameOf, sentenceAbout } from "../app/names";
import { joinSentences, t } from "../app/texts";
import { moveLabel } from "../table/boardState";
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

export const describeMove = (seats: Seats, view: View, { side, move }: JudgedMove) =>
  sentenceAbout(seats, side, "played", { pit: moveLabel(view, move) });

export const describeBetter = (view: View, { best }: JudgedMove) => t("page.better", { pit: moveLabel(view, best) });

/** Why a move is a mistake, or "" if it is not one. */
export const describeReason = (view: View, { reason }: JudgedMove) => (reason ? reasonText(view, reason) : "");

/** The verdict and what the move cost, without the reason. */
export const describeVerdict = (view: View, judged: JudgedMove, turning: boolean) =>
  joinSentences(
    judged.summary,
    judged.verdict !== "best" && t("page.chanceLost", { percent: formatPercent(judged.chanceLost) }),
    turning && t("page.turningPoint.here"),
    judged.best !== judged.move && describeBetter(view, judged),
  );
