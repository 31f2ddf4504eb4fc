import { ChevronLeft, ChevronRight, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { layout } from "../app/device";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import type { HintLine } from "./hintLine";

/** The buttons that step through a hint's line, and leave it. */
export function HintSteps({ line, onLeave }: { line: HintLine; onLeave(): void }) {
  const bar = useRef<HTMLDivElement>(null);
  // The button that opened the line has gone, and had the focus.
  useLayoutEffect(() => bar.current?.querySelector<HTMLElement>(".button:last-child")?.focus(), []);
  const [shown, all] = [line.shown.value, line.moves.length];
  return (
    <div ref={bar} class="hint-steps">
      <Button
        look="icon"
        repeats
        icon={ChevronLeft}
        label={t("page.step.back")}
        disabled={shown === 0}
        onClick={() => line.show(shown - 1)}
      />
      <span>{`${shown} / ${all}`}</span>
      <Button
        look="icon"
        repeats
        icon={ChevronRight}
        label={t("page.step.forward")}
        disabled={shown === all}
        onClick={() => line.show(shown + 1)}
      />
      <Button
        look={layout.value === "desktop" ? "primary" : "icon"}
        icon={X}
        label={t("page.hint.leave")}
        onClick={onLeave}
      />
    </div>
  );
}
