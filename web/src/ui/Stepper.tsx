import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type IconNode } from "lucide";
import { t } from "../app/texts";
import { Button } from "./Button";

/** Undefined where there is nowhere to go. */
type Way = (() => void) | undefined;

export function Stepper(props: { first: Way; back: Way; forward: Way; last: Way; lastLabel: string }) {
  const step = (label: string, icon: IconNode, way: Way) => (
    <Button look="icon" repeats icon={icon} label={label} disabled={!way} onClick={() => way?.()} />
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
