import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type IconNode } from "lucide";
import { t } from "../app/texts";
import { Button } from "./Button";

/** Undefined where there is nowhere to go. */
type StepAction = (() => void) | undefined;

export function Stepper(props: {
  first: StepAction;
  back: StepAction;
  forward: StepAction;
  last: StepAction;
  lastLabel: string;
}) {
  const step = (label: string, icon: IconNode, action: StepAction) => (
    <Button look="icon" repeats icon={icon} label={label} disabled={!action} onClick={() => action?.()} />
  );
  return (
    <div class="stepper">
      {step(t("page.step.first"), ChevronFirst, props.first)}
      {step(t("page.step.back"), ChevronLeft, props.back)}
      {step(t("page.step.forward"), ChevronRight, props.forward)}
      {step(props.lastLabel, ChevronLast, props.last)}
    </div>
  );
}
