import { Check } from "lucide";
import type { View } from "../api/types";
import { t } from "../app/texts";
import { Remark } from "../study/StudyLayout";
import type { Study } from "../study/study";
import { focusBoard } from "../table/keys";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { Practice } from "./practice";

export function PracticeCard(props: { study: Study; view: View; practice: Practice; onStop(): void }) {
  const { study, view, practice, onStop } = props;
  const [number, answer] = [practice.number.value, practice.answer.value];
  const next = () => {
    practice.showPuzzle(number + 1, view);
    if (practice.puzzle) focusBoard();
  };
  // One button changes its job, so that the keyboard keeps its place.
  const [label, act] = !practice.puzzle
    ? [t("page.practice.back"), onStop]
    : answer
      ? [t("page.continue"), next]
      : [t("page.practice.reveal"), () => practice.reveal(view)];
  return (
    <div class="practice">
      <h2>
        {!practice.puzzle && <Icon shape={Check} />}
        {practice.puzzle
          ? t("page.practice.count", { number: number + 1, total: practice.puzzles.length })
          : t("page.practice.done")}
      </h2>
      <p class="task">{answer || practice.task(view)}</p>
      {practice.puzzle && !answer && <Remark study={study} />}
      <div class="offers">
        <Button look={answer || !practice.puzzle ? "primary" : "plain"} label={label} onClick={act} />
        {practice.puzzle && <Button look="quiet" label={t("page.practice.stop")} onClick={onStop} />}
      </div>
    </div>
  );
}
