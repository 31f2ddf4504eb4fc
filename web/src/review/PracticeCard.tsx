import { Check } from "lucide";
import type { View } from "../api/types";
import { t } from "../app/texts";
import { Remark } from "../study/StudyLayout";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { Practice } from "./practice";

interface Props {
  view: View;
  practice: Practice;
  leaveLabel: string;
  onLeave(): void;
  onShowReason(): void;
}

export function PracticeCard({ view, practice, leaveLabel, onLeave, onShowReason }: Props) {
  const [mistake, answer] = [practice.mistake, practice.answer.value];
  // One button changes its job, so that the keyboard keeps its place.
  const [label, act] = !mistake
    ? [leaveLabel, onLeave]
    : answer
      ? [t("page.continue"), () => practice.next()]
      : [t("page.practice.reveal"), () => practice.reveal()];
  return (
    <div class="practice">
      <h2>
        {!mistake && <Icon shape={Check} />}
        {mistake
          ? t("page.practice.count", { number: practice.number.value + 1, total: practice.exercises.length })
          : t("page.practice.done")}
      </h2>
      <p class="task">{practice.describe(view)}</p>
      {mistake && !answer && <Remark study={practice.study} otherwise={view.forced} />}
      <div class="offers">
        <Button look={answer || !mistake ? "primary" : "plain"} label={label} onClick={act} />
        {answer && mistake?.reason && <Button label={t("page.reason.show")} onClick={onShowReason} />}
        {mistake && !answer && <Button look="quiet" label={t("page.practice.stop")} onClick={onLeave} />}
      </div>
    </div>
  );
}
