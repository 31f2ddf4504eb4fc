import { Cpu, MessageSquareText } from "lucide";
import type { View } from "../api/types";
import { t } from "../app/texts";
import { reasonText } from "../table/reasons";
import { Icon } from "../ui/Icon";
import type { ReviewNote } from "./comments";

/** The checksum after a review's reason, which is left over if someone has reworded the reason. */
const reasonMark = / \[%why \w+\]/g;

interface Props {
  view: View;
  /** What a person wrote. */
  comment: string;
  reviewNote?: ReviewNote;
  /** The notes are about the position on the board. */
  current: boolean;
}

/** A person's comment, and a review's words in a box of their own. */
export function MoveNotes({ view, comment, reviewNote, current }: Props) {
  if (!comment && !reviewNote) return null;
  return (
    <div class="notes" data-current={current}>
      {comment && (
        <p class="comment" dir="auto">
          <Icon shape={MessageSquareText} />
          {comment.replace(reasonMark, "")}
        </p>
      )}
      {reviewNote && (
        <p class="review-note" data-note={reviewNote.verdict}>
          <Icon shape={Cpu} />
          <span class="spoken">{t("page.review")}: </span>
          {reasonText(view, reviewNote)}
        </p>
      )}
    </div>
  );
}
