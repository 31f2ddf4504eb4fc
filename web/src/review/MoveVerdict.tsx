import { ChevronsRight, Star } from "lucide";
import { splitMoves } from "../api/moves";
import type { JudgedMove } from "../api/study";
import type { View } from "../api/types";
import { formatPercent } from "../app/format";
import { isYou, nameOf } from "../app/names";
import { t } from "../app/texts";
import { Remark } from "../study/StudyLayout";
import type { Study } from "../study/study";
import { moveNumber } from "../table/rounds";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { describePlayed, describeReason, signs } from "./verdicts";

interface Props {
  study: Study;
  view: View;
  /** The move that led to the position, unless this is the start. */
  judged?: JudgedMove;
  verdict?: string;
  onShowLine(line: string): void;
  onNextMistake?(): void;
}

/** What the review says of a move. A reason comes before the figures, since a phone has room for only one. */
export function MoveVerdict({ study, view, judged, verdict, onShowLine, onNextMistake }: Props) {
  const reason = judged?.reason;
  const isFlagged = judged !== undefined && judged.verdict !== "best";
  // The reason's own line may be the better one.
  const hasOtherLine = isFlagged && splitMoves(reason?.line ?? "")[0] !== judged.best;
  return (
    <div class="judgement">
      {judged ? (
        <>
          <h2>
            <span class="sign" data-verdict={judged.verdict} aria-hidden="true">
              {signs[judged.verdict] || <Icon shape={Star} />}
            </span>
            <span>
              <span class="move-number">{moveNumber(study.node.value.round, judged.side)}</span>{" "}
              {describePlayed(study.seats, view, judged)}
            </span>
            {isFlagged && <small aria-hidden="true">{formatPercent(-judged.chanceLost)}</small>}
          </h2>
          {reason ? (
            <p class="reason">
              {!isYou(study.seats, judged.side) && (
                <b>{t("page.reason.to", { name: nameOf(study.seats, judged.side) })} </b>
              )}
              {describeReason(view, judged)}
            </p>
          ) : (
            <Remark study={study} otherwise={verdict} />
          )}
        </>
      ) : (
        <p class="lead">{t("page.review.lead")}</p>
      )}
      <div class="offers">
        {reason && <Button look="primary" label={t("page.reason.show")} onClick={() => onShowLine(reason.line)} />}
        {hasOtherLine && <Button label={t("page.line.show")} onClick={() => onShowLine(judged.line)} />}
        {onNextMistake && (
          <Button
            key="next"
            look={isFlagged ? "icon" : "plain"}
            repeats
            icon={ChevronsRight}
            label={t("page.nextMistake")}
            onClick={onNextMistake}
          />
        )}
      </div>
      {reason && <Remark study={study} otherwise={verdict} />}
    </div>
  );
}
