import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../app/texts";
import { roundOf } from "../table/rounds";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import type { TextLocation } from "./merge";
import type { Study } from "./study";
import { normalizeComment } from "./tree";

export const maxCommentLength = 10_000;
export const maxTitleLength = 200;

const titleLocation: TextLocation = { field: "title", moves: [] };

export function labelOfText({ field, moves }: TextLocation): string {
  if (field === "title") return t("page.title");
  if (field === "comment") return t("page.comment.on", { move: roundOf(moves) });
  return moves.length > 1 ? t("page.comment.before", { move: roundOf(moves) }) : t("page.comment.first");
}

/** Edits the title, and the comment on the current move or before the first. Closing it or leaving the page keeps them. */
export function CommentDialog({ study, onClose }: { study: Study; onClose(): void }) {
  const { notes } = study;
  const [location] = useState((): TextLocation | undefined => {
    const node = study.node.peek();
    const first = node.children[0];
    return node.parent ? { field: "comment", moves: node.moves } : first && { field: "preface", moves: first.moves };
  });
  const [comment, setComment] = useState(location ? notes.textAt(location) : "");
  const [title, setTitle] = useState(notes.title);
  const applied = useRef({ comment, title });
  const typed = useRef(applied.current);
  typed.current = { comment, title };
  useLayoutEffect(() => {
    const apply = () => {
      const [before, now] = [applied.current, typed.current];
      applied.current = now;
      if (location) notes.setText(location, normalizeComment(before.comment), normalizeComment(now.comment));
      notes.setText(titleLocation, before.title.trim(), now.title.trim());
    };
    // A phone may discard a hidden page without another event.
    document.addEventListener("visibilitychange", apply);
    addEventListener("pagehide", apply);
    return () => {
      document.removeEventListener("visibilitychange", apply);
      removeEventListener("pagehide", apply);
      apply();
    };
  }, []);
  return (
    <Dialog
      title={t("page.comment")}
      footer={<Button look="primary" label={t("page.done")} onClick={onClose} />}
      onClose={onClose}
    >
      {location && (
        <label class="field">
          <span>{labelOfText(location)}</span>
          <textarea
            rows={4}
            dir="auto"
            maxLength={maxCommentLength}
            data-autofocus
            value={comment}
            onInput={(event) => setComment(event.currentTarget.value)}
          />
        </label>
      )}
      <TextField label={t("page.title")} value={title} maxLength={maxTitleLength} onChange={setTitle} />
    </Dialog>
  );
}
