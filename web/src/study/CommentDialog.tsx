import { useState } from "preact/hooks";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import type { Study } from "./study";
import { tidied } from "./tree";

const longestComment = 10_000;
const longestTitle = 200;

/** Edits the title, and the comment on the present move or before the first. Any way of closing keeps them. */
export function CommentDialog({ study, onClose }: { study: Study; onClose(): void }) {
  const node = study.node.value;
  const [holder, field] = node.parent ? [node, "comment" as const] : [node.children[0], "preface" as const];
  const [comment, setComment] = useState(holder?.[field] ?? "");
  const [title, setTitle] = useState(study.title);
  const finish = () => {
    study.edit(() => {
      if (holder) holder[field] = tidied(comment);
      study.title = title.trim();
      return undefined;
    });
    onClose();
  };
  return (
    <Dialog
      title={t("page.comment")}
      footer={<Button look="primary" label={t("page.done")} onClick={finish} />}
      onClose={finish}
    >
      {holder && (
        <label class="field">
          <span>{node.parent ? t("page.comment.on", { move: node.depth }) : t("page.comment.first")}</span>
          <textarea
            rows={4}
            dir="auto"
            maxLength={longestComment}
            data-autofocus
            value={comment}
            onInput={(event) => setComment(event.currentTarget.value)}
          />
        </label>
      )}
      <TextField label={t("page.title")} value={title} maxLength={longestTitle} onChange={setTitle} />
    </Dialog>
  );
}
