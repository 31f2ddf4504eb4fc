// A button acts once for a double click or a double tap, and the second click does not hit
// whatever has taken the button's place. Buttons that are meant for repeated clicks set `repeats`.
const doubleClickTime = 500;
const doubleClickDistance = 24;
const guarded = ".button:not([data-repeats=true]), .reading, .way, a.card, .explorer :is(.chip, a)";

let first: MouseEvent | undefined;

export function ignoreSecondClicks() {
  const listen = (event: MouseEvent) => {
    if (event.detail === 0) return; // a key
    const secondClick = first && event.detail > 1 && event.timeStamp - first.timeStamp < doubleClickTime * event.detail;
    const tapped =
      first &&
      (event as PointerEvent).pointerType === "touch" &&
      event.timeStamp - first.timeStamp < doubleClickTime / 2;
    if (first && (secondClick || tapped) && Math.hypot(event.x - first.x, event.y - first.y) < doubleClickDistance) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    first = (event.target as Element).closest(guarded) ? event : undefined;
  };
  addEventListener("click", listen, { capture: true });
}
