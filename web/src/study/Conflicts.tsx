import { useEffect, useState } from "preact/hooks";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { labelOfText, maxCommentLength, maxTitleLength } from "./CommentDialog";
import type { Conflict } from "./merge";
import type { EditableNotes } from "./notes";
import { normalizeComment } from "./tree";

function ConflictDialog(props: { notes: EditableNotes; conflict: Conflict & { key: string }; onClose(): void }) {
  const { notes, conflict, onClose } = props;
  const [saved] = useState(() => notes.textAt(conflict));
  const [texts, setTexts] = useState({ mine: conflict.text, saved });
  const isTitle = conflict.field === "title";
  const keep = (text: string) =>
    notes.resolve(conflict, saved, isTitle ? text.replace(/\s+/g, " ").trim() : normalizeComment(text));
  return (
    <Dialog title={labelOfText(conflict)} onClose={onClose}>
      <p>{t("page.conflict.lead")}</p>
      {(["mine", "saved"] as const).map((version) => (
        <div key={version} class="conflict" data-version={version}>
          <label class="field">
            <span>{t(`page.conflict.${version}`)}</span>
            <textarea
              rows={3}
              dir="auto"
              maxLength={isTitle ? maxTitleLength : maxCommentLength}
              value={texts[version]}
              onInput={(event) => setTexts({ ...texts, [version]: event.currentTarget.value })}
            />
          </label>
          <Button label={t(`page.conflict.${version}.keep`)} onClick={() => keep(texts[version])} />
        </div>
      ))}
    </Dialog>
  );
}

/** Asks about each text that was changed in two places. If the person puts that off, a button leads back to it. */
export function Conflicts({ notes }: { notes: EditableNotes }) {
  const [postponed, setPostponed] = useState("");
  useEffect(() => {
    const resolvedInAnotherTab = ({ key, newValue }: StorageEvent) => newValue ?? notes.forgetConflict(key);
    addEventListener("storage", resolvedInAnotherTab);
    return () => removeEventListener("storage", resolvedInAnotherTab);
  }, [notes]);
  const conflict = notes.conflicts.value.at(-1);
  if (!conflict) return null;
  if (conflict.key === postponed) return <Button label={t("page.conflict.open")} onClick={() => setPostponed("")} />;
  return (
    <ConflictDialog key={conflict.key} notes={notes} conflict={conflict} onClose={() => setPostponed(conflict.key)} />
  );
}
